// Union, intersection, difference and product, and the way in to the other operators on sets.
#include "support/tunables.h"
#include "zeval/sets/sets.h"

const Value *filter_set(Evaluator *e, const Value *set, size_t side, const Value *other, bool wanted) {
    if (!spend(e, set->count)) {
        return NULL;
    }
    Values kept = values_with_room(e, set->count);
    for (size_t i = 0; i < set->count; i++) {
        const Belief inside = is_member(e, side == WHOLE ? set->items[i] : set->items[i]->items[side], other);
        if (!belief_is_boolean(inside)) {
            return fail_with(e, inside);
        }
        if (inside == belief_of(wanted)) {
            VEC_PUSH(e->arena, &kept, set->items[i]);
        }
    }
    return kept.count == set->count ? set : make_ordered_set(e, set->type, kept);
}

static const Value *merge(Evaluator *e, const Value *a, const Value *b) {
    if (!spend(e, a->count + b->count)) {
        return NULL;
    }
    Values all = values_with_room(e, a->count + b->count);
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        const int sign = i == a->count ? 1 : j == b->count ? -1 : value_compare(a->items[i], b->items[j]);
        VEC_PUSH(e->arena, &all, sign <= 0 ? a->items[i] : b->items[j]);
        i += sign <= 0;
        j += sign >= 0;
    }
    return a->is_plain && b->is_plain ? make_ordered_set(e, a->type, all) : make_set(e, a->type, all);
}

static bool is_listed_empty(const Value *set) {
    return set->kind == VALUE_SET && !set->count;
}

// Adding a function on new arguments overrides.
static bool extends_table(Evaluator *e, const Value *table, const Value *pairs) {
    if (table->kind != VALUE_TABLE || pairs->kind != VALUE_SET) {
        return false;
    }
    const Value *inside = filter_set(e, pairs, 0, table->table->domain, true);
    return inside && !inside->count && is_function(e, pairs, 0) == BELIEF_TRUE;
}

static const Value *unite(Evaluator *e, const Value *a, const Value *b) {
    if (is_listed_empty(a) || is_listed_empty(b)) {
        return is_listed_empty(a) ? b : a;
    }
    if (a->kind == VALUE_SET && b->kind == VALUE_SET) {
        return merge(e, a, b);
    }
    if (is_operation(a, TERM_CARRIER) && b->kind == VALUE_SET) {
        return a;
    }
    if (extends_table(e, a, b)) {
        return operate(e, TERM_OVERRIDE, a->type, (const Value *[]){a, b}, 2);
    }
    return make_operation(e, TERM_UNION, a->type, (const Value *[]){a, b}, 2);
}

const Value *combine(Evaluator *e, Op op, const Value *a, const Value *b) {
    if (!a || !b) {
        return fail_with(e, BELIEF_ANY);
    }
    if (op != TERM_UNION && a->kind == VALUE_SET) {
        return filter_set(e, a, WHOLE, b, op == TERM_INTERSECTION);
    }
    if (op == TERM_INTERSECTION && b->kind == VALUE_SET) {
        return filter_set(e, b, WHOLE, a, true);
    }
    const Value *symbolic = op == TERM_UNION     ? unite(e, a, b)
                            : is_listed_empty(b) ? a
                                                 : make_operation(e, op, a->type, (const Value *[]){a, b}, 2);
    Intervals intervals = {0};
    if (symbolic && symbolic->kind == VALUE_OPERATION && a->type->kind == TYPE_INTEGER && a->kind <= VALUE_INTERVALS &&
        b->kind <= VALUE_INTERVALS && as_intervals(e, symbolic, 0, &intervals)) {
        return make_intervals(e, intervals);
    }
    return symbolic;
}

// Halving keeps a union of many sets at n log n, and a symbolic one shallow.
static const Value *combine_all(Evaluator *e, Op op, const Value *const *sets, size_t count) {
    if (count == 1) {
        return sets[0];
    }
    const Value *left = combine_all(e, op, sets, count / 2);
    const Value *right = left ? combine_all(e, op, sets + count / 2, count - count / 2) : NULL;
    return right ? combine(e, op, left, right) : NULL;
}

static const Value *combine_family(Evaluator *e, Op op, const Type *type, const Value *family) {
    const Value *listed = list_set(e, family, TUNE_SHORT_LIST);
    if (!listed) {
        return e->fault == BELIEF_UNDEFINED ? NULL : make_operation(e, op, type, &family, 1);
    }
    if (!listed->count) {
        return op == TERM_BIG_UNION ? make_empty(e, type) : carrier_of(e, type);
    }
    return combine_all(e, op == TERM_BIG_UNION ? TERM_UNION : TERM_INTERSECTION, listed->items, listed->count);
}

static const Value *multiply(Evaluator *e, const Type *type, const Value *const *factors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (is_listed_empty(factors[i])) {
            return make_empty(e, type);
        }
    }
    if (count == 2 && factors[0]->kind != VALUE_SET && factors[1]->kind == VALUE_SET && factors[1]->count == 1) {
        return make_table(e, type, (Table){factors[0], factors[1]->items[0], make_empty(e, type)});
    }
    return make_operation(e, TERM_PRODUCT, type, factors, count);
}

const Value *operate(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count) {
    switch (op) {
    case TERM_UNION:
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        return combine_all(e, op, operands, count);
    case TERM_BIG_UNION:
    case TERM_BIG_INTERSECTION:
        return combine_family(e, op, type, operands[0]);
    case TERM_PRODUCT:
        return multiply(e, type, operands, count);
    default:
        return space_of(op) ? make_operation(e, op, type, operands, count)
                            : operate_on_relations(e, op, type, operands, count);
    }
}
