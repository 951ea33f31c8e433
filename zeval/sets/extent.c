// Whether a set is empty or finite, and its size: from its structure where that tells, and otherwise by listing.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

// Whether `question` has the answer `wanted` for some operand.
static Belief any_operand(Evaluator *e, const Value *set, Belief (*question)(Evaluator *, const Value *), bool wanted) {
    Belief any = BELIEF_FALSE;
    for (size_t i = 0; i < set->count && any != BELIEF_TRUE; i++) {
        const Belief answer = question(e, set->items[i]);
        any = belief_or(any, wanted ? answer : belief_not(answer));
    }
    return any;
}

static Belief is_operation_empty(Evaluator *e, const Value *set) {
    const Space *space = space_of(set->op);
    if (space && !space->is_total && !space->is_surjective) {
        return space->is_nonempty ? is_empty(e, set->items[0]) : BELIEF_FALSE;
    }
    switch (set->op) {
    case TERM_CARRIER:
        return set->type->kind == TYPE_GIVEN ? BELIEF_FALSE : BELIEF_ANY;
    case TERM_UNION:
        return belief_not(any_operand(e, set, is_empty, false));
    case TERM_DIFFERENCE:
        return is_subset(e, set->items[0], set->items[1]);
    case TERM_PRODUCT:
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
    case TERM_IDENTITY:
    case TERM_INVERSE:
    case TERM_CLOSURE:
        return any_operand(e, set, is_empty, true);
    default:
        return BELIEF_ANY;
    }
}

Belief is_empty(Evaluator *e, const Value *set) {
    if (set->kind == VALUE_SET || set->kind == VALUE_INTERVALS) {
        return belief_of(set->count == 0);
    }
    if (set->kind == VALUE_TABLE) {
        return is_empty(e, set->table->domain);
    }
    if (!descend(e)) {
        return BELIEF_ANY;
    }
    Belief answer = set->kind == VALUE_OPERATION ? is_operation_empty(e, set) : BELIEF_ANY;
    if (!belief_is_definite(answer)) {
        const Value *nothing = make_empty(e, set->type);
        answer = set->kind == VALUE_CLOSURE ? closure_is_within(e, set, WHOLE, nothing)
                                            : has_no_member_outside(e, set, nothing);
    }
    e->depth--;
    return answer;
}

// Whether any value of `type` can be wrapped into a member of `domain`, given that the type has a value.
static bool embeds(const Term *domain, const Type *type) {
    domain = term_unfold(domain);
    const Space *space = space_of(domain->op);
    if (domain->op == TERM_PRODUCT || (space && !space->is_arrow)) {
        bool has_type = false;
        for (size_t i = 0; i < domain->count; i++) {
            const Term *factor = term_unfold(domain->args[i]);
            const bool is_basic = factor->op == TERM_NATURALS || factor->op == TERM_POSITIVES ||
                                  (factor->op == TERM_CARRIER && factor->type->element->kind != TYPE_FREE);
            if (embeds(factor, type)) {
                has_type = true;
            } else if (!is_basic) {
                return false;
            }
        }
        return has_type;
    }
    return domain->op == TERM_CARRIER && type_equal(domain->type->element, type);
}

static Belief is_free_type_finite(Evaluator *e, const Type *type) {
    Belief all = type->free->is_recursive ? BELIEF_ANY : BELIEF_TRUE;
    bool has_constant = false;
    bool has_growth = false;
    for (size_t i = 0; i < type->free->branches.count; i++) {
        if (!type->free->branches.items[i].payload) {
            has_constant = true;
        } else if (type->free->is_recursive) {
            has_growth = has_growth || embeds(terms_branch_domain(e->terms, type, i), type);
        } else {
            const Value *domain = branch_domain(e, type, i);
            all = belief_and(all, domain ? is_finite(e, domain) : BELIEF_ANY);
        }
    }
    return has_constant && has_growth ? BELIEF_FALSE : all;
}

static Belief is_product_finite(Evaluator *e, const Value *set) {
    const Belief all = belief_not(any_operand(e, set, is_finite, false));
    return all == BELIEF_TRUE ? all : belief_or(all, any_operand(e, set, is_empty, true));
}

static Belief is_space_finite(Evaluator *e, const Value *set) {
    const Space *space = space_of(set->op);
    if (space->is_sequence && !space->is_injective) {
        return is_empty(e, set->items[0]);
    }
    const Belief has_few_members = is_product_finite(e, set);
    return has_few_members == BELIEF_TRUE || !(space->is_total || space->is_surjective) ? has_few_members : BELIEF_ANY;
}

static Belief is_operation_finite(Evaluator *e, const Value *set) {
    switch (set->op) {
    case TERM_CARRIER:
        return set->type->kind == TYPE_GIVEN ? BELIEF_FALSE : is_free_type_finite(e, set->type);
    case TERM_UNION:
    case TERM_IDENTITY:
    case TERM_INVERSE:
    case TERM_CLOSURE:
        return belief_not(any_operand(e, set, is_finite, false));
    case TERM_DIFFERENCE: {
        const Belief left = is_finite(e, set->items[0]);
        return left == BELIEF_TRUE || is_finite(e, set->items[1]) == BELIEF_TRUE ? left : BELIEF_ANY;
    }
    case TERM_PRODUCT:
        return is_product_finite(e, set);
    default:
        return space_of(set->op) ? is_space_finite(e, set) : BELIEF_ANY;
    }
}

static Belief is_finite_by_structure(Evaluator *e, const Value *set) {
    Intervals intervals = {0};
    if (set->type->kind == TYPE_INTEGER && as_intervals(e, set, TUNE_SHORT_LIST, &intervals)) {
        return belief_of(intervals_are_finite(intervals));
    }
    if (set->kind == VALUE_TABLE) {
        return is_finite(e, set->table->domain);
    }
    return set->kind == VALUE_OPERATION ? is_operation_finite(e, set) : closure_is_finite(e, set);
}

Belief is_finite(Evaluator *e, const Value *set) {
    if (listed_if_known(e, set)->kind == VALUE_SET) {
        return BELIEF_TRUE;
    }
    if (!descend(e)) {
        return BELIEF_ANY;
    }
    Belief answer = is_finite_by_structure(e, set);
    if (!belief_is_definite(answer)) {
        answer = list_set(e, set, TUNE_LIST_LIMIT) ? BELIEF_TRUE : e->fault;
    }
    e->depth--;
    return answer;
}

static const Value *power(Evaluator *e, Integer base, Integer exponent, int64_t less) {
    if (exponent.big || exponent.small > TUNE_SIZE_EXPONENT || integer_bits(base) > TUNE_SIZE_EXPONENT) {
        return cannot_tell(e, "a set is too large to count");
    }
    Integer result = integer_of(1);
    for (int bit = 12; bit >= 0; bit--) {
        result = integer_multiply(e->arena, result, result);
        result = exponent.small >> bit & 1 ? integer_multiply(e->arena, result, base) : result;
    }
    return make_integer(e, integer_subtract(e->arena, result, integer_of(less)));
}

// The size of a product or space by a formula, or NULL.
static const Value *size_by_formula(Evaluator *e, const Value *set) {
    const Space *space = space_of(set->op);
    if (space ? space->is_sequence || space->is_injective || space->is_surjective : set->op != TERM_PRODUCT) {
        return NULL;
    }
    Integer product = integer_of(1);
    Integer first = {0};
    Integer last = {0};
    for (size_t i = 0; i < set->count; i++) {
        const Value *size = size_of(e, set->items[i]);
        if (!size) {
            return NULL;
        }
        first = i ? first : size->integer;
        last = size->integer;
        product = integer_multiply(e->arena, product, last);
    }
    if (!space) {
        return make_integer(e, product);
    }
    return space->is_function ? power(e, integer_add(e->arena, last, integer_of(!space->is_total)), first, 0)
                              : power(e, integer_of(2), product, space->is_nonempty);
}

const Value *size_of(Evaluator *e, const Value *set) {
    const Belief finite = is_finite(e, set);
    if (finite != BELIEF_TRUE) {
        return finite == BELIEF_FALSE ? undefined(e, "an infinite set has no size") : fail_with(e, finite);
    }
    set = listed_if_known(e, set);
    if (set->kind == VALUE_TABLE) {
        return size_of(e, set->table->domain);
    }
    Intervals intervals = {0};
    if (set->kind != VALUE_SET && set->type->kind == TYPE_INTEGER &&
        as_intervals(e, set, TUNE_SHORT_LIST, &intervals)) {
        return make_integer(e, intervals_size(e->arena, intervals));
    }
    const Value *size = set->kind == VALUE_OPERATION ? size_by_formula(e, set) : NULL;
    if (size) {
        return size;
    }
    set = list_set(e, set, TUNE_LIST_LIMIT);
    return set ? make_count(e, set->count) : NULL;
}
