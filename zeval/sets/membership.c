// Membership, by the definition of each kind of set. It lists a symbolic set only where it has no pointwise rule.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

size_t lower_bound(const Value *set, const Value *value, bool by_key) {
    size_t low = 0;
    size_t high = set->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (value_compare(by_key ? set->items[middle]->items[0] : set->items[middle], value) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool is_everything(const Evaluator *e, const Value *set) {
    switch (set->kind) {
    case VALUE_SET:
        if (set->type->kind == TYPE_FREE) {
            return set->type->free->is_enumeration && set->count == set->type->free->branches.count;
        }
        return set->type->kind == TYPE_GIVEN && set->count && set->count == carrier_size(e, set->type);
    case VALUE_INTERVALS:
        return set->count == 1 && !set->intervals[0].has_low && !set->intervals[0].has_high;
    case VALUE_CLOSURE:
        return term_is_carrier(set->closure.term);
    case VALUE_OPERATION:
        if (set->op != TERM_CARRIER && set->op != TERM_POWER && set->op != TERM_PRODUCT && set->op != TERM_REL) {
            return false;
        }
        for (size_t i = 0; i < set->count; i++) {
            if (!is_everything(e, set->items[i])) {
                return false;
            }
        }
        return true;
    default:
        return false;
    }
}

static Belief is_listed(Evaluator *e, const Value *value, const Value *set) {
    value = settle(e, value, TUNE_SHORT_LIST);
    if (!value) {
        return e->fault;
    }
    const size_t position = lower_bound(set, value, false);
    if (position < set->count && value_compare(set->items[position], value) == 0) {
        return BELIEF_TRUE;
    }
    if (value->is_plain && set->is_plain) {
        return BELIEF_FALSE;
    }
    Belief found = spend(e, set->count) ? BELIEF_FALSE : BELIEF_ANY;
    for (size_t i = 0; i < set->count && found != BELIEF_TRUE && !is_spent(e); i++) {
        found = belief_or(found, is_equal(e, value, set->items[i]));
    }
    return is_spent(e) && found != BELIEF_TRUE ? BELIEF_ANY : found;
}

static Belief is_member_if_any(Evaluator *e, const Value *value, const Value *set) {
    return set ? is_member(e, value, set) : e->fault;
}

// `first`, and that `value` is in `set` or is not, as `wanted` says.
static Belief both(Evaluator *e, Belief first, const Value *value, const Value *set, bool wanted) {
    if (first == BELIEF_FALSE) {
        return first;
    }
    const Belief second = is_member(e, value, set);
    return belief_and(first, wanted ? second : belief_not(second));
}

static Belief is_in_column(Evaluator *e, const Value *key, const Value *relation, size_t side) {
    const Value *partners = images(e, relation, key, side);
    if (!partners && e->fault != BELIEF_UNDEFINED && relation->kind == VALUE_CLOSURE) {
        return closure_has(e, relation, side, key);
    }
    return partners ? belief_not(is_empty(e, partners)) : e->fault;
}

// y in R (| S |)  <=>  S meets the inverse image of y
static Belief is_in_image(Evaluator *e, const Value *value, const Value *image) {
    const Value *sources = combine(e, TERM_INTERSECTION, images(e, image->items[0], value, 1), image->items[1]);
    return sources ? belief_not(is_empty(e, sources)) : e->fault;
}

static Belief is_in_operation(Evaluator *e, const Value *value, const Value *set) {
    const Value *const *operands = set->items;
    switch (set->op) {
    case TERM_CARRIER:
        return BELIEF_TRUE;
    case TERM_UNION:
        return belief_not(both(e, belief_not(is_member(e, value, operands[0])), value, operands[1], false));
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        return both(e, is_member(e, value, operands[0]), value, operands[1], set->op == TERM_INTERSECTION);
    case TERM_PRODUCT: {
        Belief all = BELIEF_TRUE;
        for (size_t i = 0; i < set->count; i++) {
            all = both(e, all, value->items[i], operands[i], true);
        }
        return all;
    }
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
        return is_in_column(e, value, operands[0], set->op == TERM_CODOMAIN);
    case TERM_IMAGE:
        return is_in_image(e, value, set);
    case TERM_INVERSE:
        return is_member(e, make_pair(e, value->items[1], value->items[0]), operands[0]);
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return both(e, is_member(e, value, operands[1]), value->items[0], operands[0], set->op == TERM_DOMAIN_RESTRICT);
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        return both(e, is_member(e, value, operands[0]), value->items[1], operands[1], set->op == TERM_RANGE_RESTRICT);
    case TERM_BIG_UNION:
    case TERM_BIG_INTERSECTION:
        return is_in_family(e, value, operands[0], set->op == TERM_BIG_INTERSECTION);
    default:
        return space_of(set->op) ? is_in_space(e, value, set)
                                 : is_member_if_any(e, value->items[1], images(e, set, value->items[0], 0));
    }
}

static Belief is_in_closure(Evaluator *e, const Value *value, const Value *closure) {
    static const Belief answers[] = {
        [BELIEF_FALSE] = BELIEF_FALSE,
        [BELIEF_TRUE] = BELIEF_TRUE,
    };
    const Belief *known = map_get_pair(&e->memberships, value, closure);
    if (known) {
        return *known;
    }
    const Belief answer = closure_has(e, closure, WHOLE, value);
    if (belief_is_boolean(answer) && value->kind != VALUE_INTEGER) {
        map_put_pair(e->arena, &e->memberships, value, closure, &answers[answer]);
    }
    return answer;
}

static Belief is_in_symbolic(Evaluator *e, const Value *value, const Value *set) {
    if (set->kind == VALUE_TABLE) {
        return is_member_if_any(e, value->items[1], images(e, set, value->items[0], 0));
    }
    const Belief pointwise = set->kind == VALUE_CLOSURE ? is_in_closure(e, value, set) : is_in_operation(e, value, set);
    if (belief_is_definite(pointwise)) {
        return pointwise;
    }
    const Cause cause = e->cause;
    const Value *listed = list_set(e, set, TUNE_SHORT_LIST);
    e->cause = cause;
    return listed ? is_listed(e, value, listed) : pointwise;
}

Belief is_member(Evaluator *e, const Value *value, const Value *set) {
    if (set->kind == VALUE_INTERVALS) {
        return belief_of(intervals_contain(intervals_in(set), value->integer));
    }
    set = listed_if_known(e, set);
    if (set->kind == VALUE_SET) {
        return is_listed(e, value, set);
    }
    if (!descend(e)) {
        return BELIEF_ANY;
    }
    const Belief answer = is_in_symbolic(e, value, set);
    e->depth--;
    return answer;
}
