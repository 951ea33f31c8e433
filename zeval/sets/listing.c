// Lists symbolic sets. The outcome is remembered, and a failure is retried only under a higher limit.
#include "support/tunables.h"
#include "template/build.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

typedef struct {
    const Value *set; // NULL after a failure
    size_t limit;
    Belief fault;
    Cause cause;
} Listing;

static const Value *too_large(Evaluator *e) {
    return cannot_tell(e, "a set is infinite or too large to list");
}

static const Carrier *finite_carrier(const Evaluator *e, const Type *given) {
    FOR_EACH (carrier, &e->carriers) {
        if (type_equal(carrier->type, given)) {
            return carrier;
        }
    }
    return NULL;
}

bool carrier_is_finite(const Evaluator *e, const Type *given) {
    return finite_carrier(e, given) != NULL;
}

size_t carrier_size(const Evaluator *e, const Type *given) {
    const Carrier *carrier = finite_carrier(e, given);
    return carrier ? carrier->size : 0;
}

const Value *carrier_of(Evaluator *e, const Type *type) {
    const Term *carrier = map_get(&e->carrier_terms, type);
    if (!carrier) {
        carrier = term_carrier(e->terms, type);
        map_put(e->arena, &e->carrier_terms, type, carrier);
    }
    return value_of(e, carrier);
}

const Value *branch_domain(Evaluator *e, const Type *free_type, size_t branch) {
    return value_of(e, terms_branch_domain(e->terms, free_type, branch));
}

static const Value *list_intervals(Evaluator *e, Intervals intervals, size_t limit) {
    const Integer size = intervals_are_finite(intervals) ? intervals_size(e->arena, intervals) : integer_of(-1);
    if (size.big || size.small < 0 || (size_t)size.small > limit) {
        return too_large(e);
    }
    if (!spend(e, (size_t)size.small)) {
        return NULL;
    }
    Values members = values_with_room(e, (size_t)size.small);
    FOR_EACH (interval, &intervals) {
        for (Integer n = interval->low; integer_compare(n, interval->high) <= 0;
             n = integer_add(e->arena, n, integer_of(1))) {
            VEC_PUSH(e->arena, &members, make_integer(e, n));
        }
    }
    return make_ordered_set(e, type_integer(), members);
}

const Value *list_product(Evaluator *e, const Type *type, const Value *const *sets, size_t count, size_t limit) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        size = (size > limit ? limit + 1 : size) * sets[i]->count;
    }
    if (size > limit) {
        return too_large(e);
    }
    if (!spend(e, size * count)) {
        return NULL;
    }
    Values tuples = values_with_room(e, size);
    for (size_t n = 0; n < size; n++) {
        const Value **parts = NEW_ARRAY(e->arena, const Value *, count);
        for (size_t i = count, rest = n; i-- > 0; rest /= sets[i]->count) {
            parts[i] = sets[i]->items[rest % sets[i]->count];
        }
        VEC_PUSH(e->arena, &tuples, make_record(e, parts, count));
    }
    return make_ordered_set(e, type, tuples);
}

static const Value *list_factors(Evaluator *e, const Value *product, size_t limit) {
    const Value **factors = NEW_ARRAY(e->arena, const Value *, product->count);
    for (size_t i = 0; i < product->count; i++) {
        factors[i] = list_set(e, product->items[i], limit);
        if (!factors[i]) {
            return NULL;
        }
    }
    return list_product(e, product->type, factors, product->count, limit);
}

static const Value *list_table(Evaluator *e, const Value *set, size_t limit) {
    const Value *domain = list_set(e, set->table->domain, limit);
    if (!domain) {
        return NULL;
    }
    const Value *const factors[] = {domain, make_singleton(e, set->type->parts[1], set->table->usual)};
    const Value *constant = list_product(e, set->type, factors, 2, domain->count);
    return constant ? operate(e, TERM_OVERRIDE, set->type, (const Value *[]){constant, set->table->exceptions}, 2)
                    : NULL;
}

static const Value *list_free_type(Evaluator *e, const Type *type, size_t limit) {
    if (type->kind != TYPE_FREE || type->free->is_recursive) {
        return too_large(e);
    }
    Values members = {0};
    for (size_t i = 0; i < type->free->branches.count; i++) {
        if (!type->free->branches.items[i].payload) {
            VEC_PUSH(e->arena, &members, make_branch(e, i, NULL));
            continue;
        }
        const Value *domain = branch_domain(e, type, i);
        domain = domain ? list_set(e, domain, limit) : NULL;
        if (!domain) {
            return fail_with(e, BELIEF_ANY);
        }
        for (size_t j = 0; j < domain->count; j++) {
            VEC_PUSH(e->arena, &members, make_branch(e, i, domain->items[j]));
        }
    }
    return make_ordered_set(e, type, members);
}

// Lists what operands it can, and tries the operator again.
static const Value *list_operation(Evaluator *e, const Value *set, size_t limit) {
    const Value *operands[2] = {0};
    bool has_changed = false;
    for (size_t i = 0; i < set->count; i++) {
        operands[i] = list_set(e, set->items[i], limit);
        if (!operands[i] && e->fault == BELIEF_UNDEFINED) {
            return NULL;
        }
        operands[i] = operands[i] ? operands[i] : set->items[i];
        has_changed = has_changed || operands[i] != set->items[i];
    }
    const Value *result = has_changed ? operate(e, set->op, set->type, operands, set->count) : set;
    return result && is_operation(result, set->op) ? too_large(e) : result ? list_set(e, result, limit) : NULL;
}

static const Value *list_symbolic(Evaluator *e, const Value *set, size_t limit) {
    const Value *listed = NULL;
    if (set->kind == VALUE_TABLE) {
        return list_table(e, set, limit);
    }
    if (set->kind == VALUE_CLOSURE) {
        listed = closure_list(e, set, limit);
    } else if (set->op == TERM_CARRIER) {
        listed = list_free_type(e, set->type, limit);
    } else if (set->op == TERM_PRODUCT) {
        listed = list_factors(e, set, limit);
    } else if (set->kind == VALUE_OPERATION) {
        listed = space_of(set->op) ? list_space(e, set, limit) : list_operation(e, set, limit);
    }
    if (listed || (set->kind != VALUE_INTERVALS && (e->fault == BELIEF_UNDEFINED || set->type->kind != TYPE_INTEGER))) {
        return listed;
    }
    // With no room for members, as_intervals does not come back here.
    Intervals intervals = {0};
    return as_intervals(e, set, 0, &intervals) ? list_intervals(e, intervals, limit) : too_large(e);
}

const Value *listed_if_known(const Evaluator *e, const Value *set) {
    const Listing *known = set->kind == VALUE_SET ? NULL : map_get(&e->listings, set);
    return known && known->set ? known->set : set;
}

const Value *list_set(Evaluator *e, const Value *set, size_t limit) {
    if (set->kind == VALUE_SET) {
        return set;
    }
    const Listing *known = map_get(&e->listings, set);
    if (known && (known->set || known->fault == BELIEF_UNDEFINED || known->limit >= limit)) {
        e->fault = known->fault;
        e->cause = known->cause;
        return known->set;
    }
    if (!descend(e)) {
        return NULL;
    }
    // A recursive definition may ask for this listing again before it is done.
    Listing *listing = NEW(e->arena, Listing);
    *listing = (Listing){.limit = SIZE_MAX, .fault = BELIEF_ANY, .cause = {.what = "a definition is circular"}};
    map_put(e->arena, &e->listings, set, listing);
    const size_t interruptions = e->interruptions;
    const size_t outer = limit_steps(e, TUNE_LISTING_STEPS + TUNE_LISTING_STEPS_PER_MEMBER * limit);
    const Value *listed = list_symbolic(e, set, limit);
    e->step_limit = outer;
    e->depth--;
    const bool is_lasting = interruptions == e->interruptions && !is_spent(e);
    *listing = (Listing){listed, is_lasting ? limit : 0, e->fault, e->cause};
    return listed;
}

static const Value *settle_parts(Evaluator *e, const Value *value, size_t limit) {
    Values parts = values_with_room(e, value->count);
    bool has_changed = false;
    for (size_t i = 0; i < value->count; i++) {
        VEC_PUSH(e->arena, &parts, settle(e, value->items[i], limit));
        if (!parts.items[i]) {
            return NULL;
        }
        has_changed = has_changed || parts.items[i] != value->items[i];
    }
    if (!has_changed) {
        return value;
    }
    return value->kind == VALUE_RECORD ? make_record(e, parts.items, parts.count) : make_set(e, value->type, parts);
}

const Value *settle(Evaluator *e, const Value *value, size_t limit) {
    if (value->is_plain) {
        return value;
    }
    if (value->kind == VALUE_BRANCH) {
        const Value *payload = settle(e, value->payload, limit);
        return payload == value->payload ? value : payload ? make_branch(e, value->index, payload) : NULL;
    }
    if (value->kind == VALUE_RECORD || value->kind == VALUE_SET) {
        return spend(e, value->count) ? settle_parts(e, value, limit) : NULL;
    }
    const Value *listed = list_set(e, value, limit);
    return listed ? settle(e, listed, limit) : e->fault == BELIEF_UNDEFINED ? NULL : value;
}

static bool operation_as_intervals(Evaluator *e, const Value *set, size_t limit, Intervals *intervals) {
    Intervals a = {0};
    Intervals b = {0};
    if (!op_is(set->op, OP_SET_ALGEBRA) || !as_intervals(e, set->items[0], limit, &a) ||
        !as_intervals(e, set->items[1], limit, &b)) {
        return false;
    }
    *intervals = set->op == TERM_UNION          ? intervals_unite(e->arena, a, b)
                 : set->op == TERM_INTERSECTION ? intervals_intersect(e->arena, a, b)
                                                : intervals_subtract(e->arena, a, b);
    return true;
}

bool as_intervals(Evaluator *e, const Value *set, size_t limit, Intervals *intervals) {
    if (set->kind == VALUE_INTERVALS) {
        *intervals = intervals_in(set);
        return true;
    }
    set = listed_if_known(e, set);
    if (set->kind != VALUE_SET) {
        if (!descend(e)) {
            return false;
        }
        const bool is_done = set->kind == VALUE_CLOSURE ? closure_as_intervals(e, set, intervals)
                                                        : operation_as_intervals(e, set, limit, intervals);
        e->depth--;
        if (is_done) {
            return true;
        }
        set = limit ? list_set(e, set, limit) : too_large(e);
    }
    if (!set || !spend(e, set->count)) {
        return false;
    }
    *intervals = (Intervals){0};
    for (size_t i = 0; i < set->count; i++) {
        intervals_append(e->arena, intervals, interval_between(set->items[i]->integer, set->items[i]->integer));
    }
    return true;
}
