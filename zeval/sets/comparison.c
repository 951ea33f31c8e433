// Equality and inclusion. A symbolic set is included in another by a law of its structure, by listing it, or by a
// search for a member that lies outside.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/elements.h"
#include "zeval/search/draw.h"
#include "zeval/sets/sets.h"

static Belief are_parts_equal(Evaluator *e, const Value *a, const Value *b) {
    Belief all = BELIEF_TRUE;
    for (size_t i = 0; i < a->count && all != BELIEF_FALSE; i++) {
        all = belief_and(all, is_equal(e, a->items[i], b->items[i]));
    }
    return all;
}

static Belief are_sets_equal(Evaluator *e, const Value *a, const Value *b) {
    a = settle(e, a, TUNE_SHORT_LIST);
    b = a ? settle(e, b, TUNE_SHORT_LIST) : NULL;
    if (!b) {
        return e->fault;
    }
    if (value_compare(a, b) == 0) {
        return BELIEF_TRUE;
    }
    if (a->kind == VALUE_SET && b->kind == VALUE_SET && ((a->is_plain && b->is_plain) || a->count != b->count)) {
        return BELIEF_FALSE;
    }
    const Value *simpler = b->kind < a->kind ? b : a;
    const Value *other = simpler == a ? b : a;
    const Belief forwards = is_subset(e, simpler, other);
    return forwards == BELIEF_FALSE ? forwards : belief_and(forwards, is_subset(e, other, simpler));
}

Belief is_equal(Evaluator *e, const Value *a, const Value *b) {
    if (a->is_plain && b->is_plain) {
        e->steps += a->kind == VALUE_SET && a != b ? a->count / 4 : 0;
        return belief_of(value_compare(a, b) == 0);
    }
    if (a->kind == VALUE_BRANCH) {
        return a->index == b->index ? is_equal(e, a->payload, b->payload) : BELIEF_FALSE;
    }
    return a->kind == VALUE_RECORD ? are_parts_equal(e, a, b) : are_sets_equal(e, a, b);
}

static Belief are_all_members(Evaluator *e, const Value *listed, const Value *set) {
    Belief all = BELIEF_TRUE;
    for (size_t i = 0; i < listed->count && all != BELIEF_FALSE; i++) {
        if (!spend(e, 1)) {
            return belief_and(all, BELIEF_ANY);
        }
        all = belief_and(all, is_member(e, listed->items[i], set));
    }
    return all;
}

// D x {c} in T  <=>  D in the inverse image of c under T
static Belief is_table_included(Evaluator *e, const Table *table, const Value *set) {
    const Belief exceptions = are_all_members(e, table->exceptions, set);
    if (exceptions == BELIEF_FALSE) {
        return exceptions;
    }
    const Value *usual = usual_arguments(e, table);
    const Value *allowed = usual ? images(e, set, table->usual, 1) : NULL;
    return belief_and(exceptions, allowed ? is_subset(e, usual, allowed) : BELIEF_ANY);
}

// The set that all members of a space lie within.
static const Value *base_of(Evaluator *e, const Value *set) {
    const Space *space = space_of(set->op);
    const Value *indices = make_intervals(e, intervals_of_comparison(e->arena, TERM_GREATER));
    const Value *const factors[] = {space->is_arrow ? set->items[0] : indices, set->items[set->count - 1]};
    return space->is_arrow || space->is_sequence ? operate(e, TERM_PRODUCT, set->type->element, factors, 2)
                                                 : set->items[0];
}

// Whether a space asks of its members all that another asks, apart from their bounds.
static bool is_stricter(const Space *a, const Space *b) {
    return !b->is_total && !b->is_surjective && a->is_sequence >= b->is_sequence && a->is_function >= b->is_function &&
           a->is_injective >= b->is_injective && a->is_finite >= b->is_finite && a->is_nonempty >= b->is_nonempty;
}

// Products, and spaces that only bound their members, grow with their operands.
static bool grows_into(Evaluator *e, const Value *a, const Value *b) {
    if (b->kind == VALUE_OPERATION && space_of(a->op) && space_of(b->op)) {
        return is_stricter(space_of(a->op), space_of(b->op)) &&
               is_subset(e, base_of(e, a), base_of(e, b)) == BELIEF_TRUE;
    }
    bool holds = a->op == TERM_PRODUCT && is_operation(b, TERM_PRODUCT);
    for (size_t i = 0; holds && i < a->count; i++) {
        holds = is_subset(e, a->items[i], b->items[i]) == BELIEF_TRUE;
    }
    return holds;
}

static Belief is_operation_included(Evaluator *e, const Value *a, const Value *b) {
    bool is_included = false;
    switch (a->op) {
    case TERM_UNION: {
        const Belief left = is_subset(e, a->items[0], b);
        return left == BELIEF_FALSE ? left : belief_and(left, is_subset(e, a->items[1], b));
    }
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
        return a->items[0]->kind == VALUE_CLOSURE ? closure_is_within(e, a->items[0], a->op == TERM_CODOMAIN, b)
                                                  : BELIEF_ANY;
    case TERM_INTERSECTION:
        is_included = is_subset(e, a->items[0], b) == BELIEF_TRUE || is_subset(e, a->items[1], b) == BELIEF_TRUE;
        break;
    case TERM_DIFFERENCE:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        is_included = is_subset(e, a->items[0], b) == BELIEF_TRUE;
        break;
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        is_included = is_subset(e, a->items[1], b) == BELIEF_TRUE;
        break;
    default:
        is_included = grows_into(e, a, b);
    }
    return is_included ? BELIEF_TRUE : BELIEF_ANY;
}

static Belief is_included_by_structure(Evaluator *e, const Value *a, const Value *b) {
    Intervals left = {0};
    Intervals right = {0};
    if (value_compare(a, b) == 0 || is_everything(e, b)) {
        return BELIEF_TRUE;
    }
    if (a->type->kind == TYPE_INTEGER && as_intervals(e, a, TUNE_SHORT_LIST, &left) &&
        as_intervals(e, b, TUNE_SHORT_LIST, &right)) {
        return belief_of(intervals_subtract(e->arena, left, right).count == 0);
    }
    if (a->kind == VALUE_TABLE) {
        return is_table_included(e, a->table, b);
    }
    return a->kind == VALUE_OPERATION ? is_operation_included(e, a, b) : BELIEF_ANY;
}

// A few draws often settle what would take a long search.
static bool has_evident_outsider(Evaluator *e, const Value *a, const Value *b) {
    bool is_found = false;
    for (size_t attempt = 0; attempt < TUNE_INCLUSION_DRAWS && !is_found; attempt++) {
        const size_t elements = take_inventory(e);
        const Value *value = draw(e, a, &(DrawRequest){0}, attempt);
        if (value) {
            note_elements(e, value);
            is_found = is_member(e, value, b) == BELIEF_FALSE && is_member(e, value, a) == BELIEF_TRUE;
        }
        e->elements.count = elements;
    }
    return is_found;
}

static Belief is_symbolic_included(Evaluator *e, const Value *a, const Value *b) {
    const Belief by_structure = is_included_by_structure(e, a, b);
    if (belief_is_definite(by_structure)) {
        return by_structure;
    }
    if (b->kind == VALUE_SET && (has_evident_outsider(e, a, b) || is_finite(e, a) == BELIEF_FALSE)) {
        return BELIEF_FALSE;
    }
    return a->kind == VALUE_CLOSURE ? closure_is_within(e, a, WHOLE, b) : has_no_member_outside(e, a, b);
}

Belief is_subset(Evaluator *e, const Value *a, const Value *b) {
    a = a->kind == VALUE_INTERVALS ? a : settle(e, a, TUNE_SHORT_LIST);
    if (!a) {
        return e->fault;
    }
    if (a->kind == VALUE_SET) {
        return a == b || is_everything(e, b) ? BELIEF_TRUE : are_all_members(e, a, b);
    }
    if (!descend(e)) {
        return BELIEF_ANY;
    }
    const Belief answer = is_symbolic_included(e, a, b);
    e->depth--;
    return answer;
}
