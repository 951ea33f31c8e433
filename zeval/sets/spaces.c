// Power sets, sequence spaces and arrows: each asks of a member the properties in its Space.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

static Belief is_listed_function(Evaluator *e, const Value *relation, size_t side) {
    if (!side && relation->is_plain) {
        for (size_t i = 1; i < relation->count; i++) {
            if (value_compare(relation->items[i - 1]->items[0], relation->items[i]->items[0]) == 0) {
                return BELIEF_FALSE;
            }
        }
        return BELIEF_TRUE;
    }
    const Value *keys = column_of(e, relation, side);
    return keys && keys->kind == VALUE_SET ? belief_of(keys->count == relation->count) : BELIEF_ANY;
}

static bool are_disjoint_at(Evaluator *e, const Value *const *relations, size_t side) {
    const Value *common =
        combine(e, TERM_INTERSECTION, column_of(e, relations[0], side), column_of(e, relations[1], side));
    return common && is_empty(e, common) == BELIEF_TRUE;
}

static bool is_function_by_structure(Evaluator *e, const Value *relation, size_t side) {
    if (relation->kind != VALUE_OPERATION) {
        return relation->kind == VALUE_TABLE ? !side : closure_is_function(relation, side);
    }
    const Value *const *operands = relation->items;
    switch (relation->op) {
    case TERM_IDENTITY:
        return true;
    case TERM_INVERSE:
        return is_function(e, operands[0], 1 - side) == BELIEF_TRUE;
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        return is_function(e, operands[0], side) == BELIEF_TRUE;
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return is_function(e, operands[1], side) == BELIEF_TRUE;
    case TERM_UNION:
    case TERM_OVERRIDE:
    case TERM_COMPOSE:
        return is_function(e, operands[0], side) == BELIEF_TRUE && is_function(e, operands[1], side) == BELIEF_TRUE &&
               (relation->op == TERM_COMPOSE || (relation->op == TERM_OVERRIDE && !side) ||
                are_disjoint_at(e, operands, side));
    default:
        return false;
    }
}

Belief is_function(Evaluator *e, const Value *relation, size_t side) {
    relation = settle(e, relation, TUNE_SHORT_LIST);
    if (!relation || !descend(e)) {
        return e->fault;
    }
    Belief answer = BELIEF_TRUE;
    if (relation->kind == VALUE_SET) {
        answer = is_listed_function(e, relation, side);
    } else if (!is_function_by_structure(e, relation, side)) {
        const Value *listed = list_set(e, relation, TUNE_LIST_LIMIT);
        answer = listed ? is_listed_function(e, listed, side) : has_no_fork(e, relation, side);
    }
    e->depth--;
    return answer;
}

static Belief is_column_within(Evaluator *e, const Value *relation, size_t side, const Value *set) {
    if (is_everything(e, set)) {
        return BELIEF_TRUE;
    }
    const Value *column = column_of(e, relation, side);
    return column ? is_subset(e, column, set) : e->fault;
}

static Belief does_column_cover(Evaluator *e, const Value *relation, size_t side, const Value *set) {
    const Value *column = column_of(e, relation, side);
    return column ? is_subset(e, set, column) : e->fault;
}

static Belief is_sequence(Evaluator *e, const Value *value) {
    const Belief finite = is_finite(e, value);
    if (finite != BELIEF_TRUE) {
        return finite;
    }
    const Value *listed = list_set(e, value, TUNE_LIST_LIMIT);
    return listed ? belief_of(value_is_sequence(listed)) : e->fault;
}

typedef enum { FINITE, NONEMPTY, SOURCE, TARGET, FUNCTION, TOTAL, INJECTIVE, SURJECTIVE, PROPERTY_COUNT } Property;

static Belief has_property(Evaluator *e, const Value *value, const Value *set, Property property) {
    const Space *space = space_of(set->op);
    const Value *source = set->items[0];
    const Value *target = set->items[set->count - 1];
    switch (property) {
    case FINITE:
        return space->is_sequence ? is_sequence(e, value) : space->is_finite ? is_finite(e, value) : BELIEF_TRUE;
    case NONEMPTY:
        return space->is_nonempty ? belief_not(is_empty(e, value)) : BELIEF_TRUE;
    case SOURCE:
        return space->is_arrow      ? is_column_within(e, value, 0, source)
               : space->is_sequence ? BELIEF_TRUE
                                    : is_subset(e, value, source);
    case TARGET:
        return space->is_arrow || space->is_sequence ? is_column_within(e, value, 1, target) : BELIEF_TRUE;
    case FUNCTION:
        return space->is_function ? is_function(e, value, 0) : BELIEF_TRUE;
    case TOTAL:
        return space->is_total ? does_column_cover(e, value, 0, source) : BELIEF_TRUE;
    case INJECTIVE:
        return space->is_injective ? is_function(e, value, 1) : BELIEF_TRUE;
    default:
        return space->is_surjective ? does_column_cover(e, value, 1, target) : BELIEF_TRUE;
    }
}

Belief is_in_space(Evaluator *e, const Value *value, const Value *space) {
    value = settle(e, value, TUNE_SHORT_LIST);
    if (!value) {
        return e->fault;
    }
    Belief all = BELIEF_TRUE;
    Cause cause = e->cause;
    for (Property property = 0; property < PROPERTY_COUNT && all != BELIEF_FALSE; property++) {
        const Belief next = has_property(e, value, space, property);
        cause = all == BELIEF_TRUE ? e->cause : cause;
        all = belief_and(all, next);
    }
    e->cause = cause;
    return all;
}

// The candidates for a space are numbers with one digit for each key. A digit below the number of targets picks
// that one for the key; the digit after leaves the key out. Without targets, 0 takes the key itself.
typedef struct {
    const Value *keys;
    const Value *targets;
    size_t radix;
} Odometer;

static const Value *candidate_at(Evaluator *e, const Type *type, const Odometer *odometer, size_t number) {
    Values members = values_with_room(e, odometer->keys->count);
    for (size_t i = 0; i < odometer->keys->count; i++, number /= odometer->radix) {
        const size_t digit = number % odometer->radix;
        const Value *key = odometer->keys->items[i];
        if (digit < (odometer->targets ? odometer->targets->count : 1)) {
            VEC_PUSH(e->arena, &members, odometer->targets ? make_pair(e, key, odometer->targets->items[digit]) : key);
        }
    }
    return make_ordered_set(e, type, members);
}

static bool set_odometer(Evaluator *e, const Value *set, size_t limit, Odometer *odometer) {
    const Space *space = space_of(set->op);
    const Value *keys = set->items[0];
    *odometer = (Odometer){.radix = 2};
    if (space->is_function) {
        odometer->targets = list_set(e, set->items[set->count - 1], limit);
        if (!odometer->targets) {
            return false;
        }
        odometer->radix = odometer->targets->count + !space->is_total;
    } else if (space->is_arrow) {
        keys = operate(e, TERM_PRODUCT, set->type->element, set->items, 2);
    }
    if (space->is_sequence && odometer->targets) {
        const Interval indices = interval_between(integer_of(1), integer_of((int64_t)odometer->targets->count));
        keys = space->is_injective || !odometer->targets->count ? make_intervals(e, intervals_of(e->arena, indices))
                                                                : carrier_of(e, type_integer());
    }
    odometer->keys = keys ? list_set(e, keys, limit < TUNE_SHORT_LIST ? limit : TUNE_SHORT_LIST) : NULL;
    return odometer->keys;
}

const Value *list_space(Evaluator *e, const Value *space, size_t limit) {
    Odometer odometer;
    if (!set_odometer(e, space, limit, &odometer)) {
        return NULL;
    }
    size_t count = 1;
    for (size_t i = 0; i < odometer.keys->count; i++) {
        count *= odometer.radix;
        if (count > limit) {
            return cannot_tell(e, "a set is too large to list");
        }
    }
    const Space *properties = space_of(space->op);
    const bool needs_check = properties->is_sequence || properties->is_injective || properties->is_surjective;
    Values members = values_with_room(e, count);
    for (size_t n = 0; n < count; n++) {
        const Value *candidate = candidate_at(e, space->type->element, &odometer, n);
        const Belief inside = !spend(e, 1 + candidate->count) ? BELIEF_ANY
                              : needs_check                   ? is_in_space(e, candidate, space)
                                                              : belief_of(candidate->count || !properties->is_nonempty);
        if (!belief_is_boolean(inside)) {
            return fail_with(e, inside);
        }
        if (inside == BELIEF_TRUE) {
            VEC_PUSH(e->arena, &members, candidate);
        }
    }
    return make_set(e, space->type, members);
}
