// The witness of an existential, or the counterexample to a universal, is a pair with
//
//     P(x) \land Q(y) \land x ~ y \land f(x) ~ g(y)      where each ~ is a comparison.
//
// All x that pass P and all y that pass Q are sorted by f or g. Going up that list, it is enough to know the least and
// the greatest x and y so far.
#include "zeval/search/sweep.h"

#include <stdlib.h>

#include "support/tunables.h"
#include "zeval/search/search.h"
#include "zeval/sets/sets.h"

// Each array has x and then y.
typedef struct {
    const Term *variables[2];
    const Term *sets[2];
    const Term *keys[2]; // f(x) and g(y)
    TermList filters[2];
    unsigned by_position; // what is allowed of x against y
    unsigned by_key;
    bool starts_at_x, ends_at_x; // the set of y is a range with x for that end
} PairQuery;

typedef struct {
    size_t side;
    Integer position;
    const Value *key;
} KeyOccurrence;

typedef VEC(KeyOccurrence) KeyOccurrences;

typedef struct {
    bool is_inhabited;
    Integer least, greatest;
} Spread;

// Exactly when a comparison is true, or 0 for another predicate.
static unsigned orders_of(const Term *predicate) {
    const unsigned orders = op_table[predicate->op].orders;
    const bool is_equality = predicate->op == TERM_EQUAL || predicate->op == TERM_NOT_EQUAL;
    return orders && (is_equality || predicate->args[0]->type->kind == TYPE_INTEGER) ? orders : 0;
}

// Whether `end` is x, or x op 1. The former leaves y = x allowed.
static bool read_end(PairQuery *q, const Term *end, Op op, unsigned beyond) {
    const bool is_next = end->op == op && end->args[0] == q->variables[0] && end->args[1]->op == TERM_NUMBER &&
                         integer_is(end->args[1]->number, 1);
    if (is_next || end == q->variables[0]) {
        q->by_position = is_next ? beyond : beyond | SAME;
    }
    return is_next || end == q->variables[0];
}

static bool read_inner_set(PairQuery *q) {
    const Term *set = q->sets[1];
    const Term *x = q->variables[0];
    if (!term_mentions(set, x)) {
        return true;
    }
    if (set->op == TERM_RANGE) {
        q->starts_at_x = !term_mentions(set->args[1], x) && read_end(q, set->args[0], TERM_ADD, BELOW);
        q->ends_at_x = !term_mentions(set->args[0], x) && read_end(q, set->args[1], TERM_SUBTRACT, ABOVE);
    }
    return q->starts_at_x || q->ends_at_x;
}

static bool read_goal(Evaluator *e, PairQuery *q, const Term *goal) {
    const Term *const *variables = q->variables;
    if (!term_mentions(goal, variables[0]) || !term_mentions(goal, variables[1])) {
        VEC_PUSH(e->arena, &q->filters[term_mentions(goal, variables[1])], goal);
        return true;
    }
    if (!orders_of(goal)) {
        return false;
    }
    const bool is_reversed = term_mentions(goal->args[0], variables[1]);
    const Term *const keys[] = {goal->args[is_reversed], goal->args[!is_reversed]};
    const unsigned orders = is_reversed ? orders_mirrored(orders_of(goal)) : orders_of(goal);
    if (keys[0] == variables[0] && keys[1] == variables[1]) {
        q->by_position &= orders;
        return true;
    }
    if (q->keys[0] || term_mentions(keys[0], variables[1]) || term_mentions(keys[1], variables[0])) {
        return false;
    }
    q->keys[0] = keys[0];
    q->keys[1] = keys[1];
    q->by_key = orders;
    return true;
}

// Its two variables may have a binder each.
static bool read_query(Evaluator *e, const Term *outer, PairQuery *q) {
    const Term *inner = binder_count(outer) == 1 ? binder_body(outer) : outer;
    if (inner->op != outer->op || binder_count(inner) != (inner == outer ? 2 : 1)) {
        return false;
    }
    const size_t last = binder_count(inner) - 1;
    *q = (PairQuery){{binder_variable(outer, 0), binder_variable(inner, last)},
                     {binder_set(outer, 0), binder_set(inner, last)},
                     .by_position = ANY_ORDER};
    if (q->variables[0]->type->kind != TYPE_INTEGER || q->variables[1]->type->kind != TYPE_INTEGER ||
        (inner != outer && (q->variables[0] == q->variables[1] ||
                            term_mentions(binder_constraint(outer), q->variables[1]) || !read_inner_set(q)))) {
        return false;
    }
    TermList goals = {0};
    split_conjunction(e, binder_constraint(outer), false, &goals);
    if (inner != outer) {
        split_conjunction(e, binder_constraint(inner), false, &goals);
    }
    split_conjunction(e, binder_body(inner), outer->op == TERM_FORALL, &goals);
    FOR_EACH (goal, &goals) {
        if (!read_goal(e, q, *goal)) {
            return false;
        }
    }
    return q->keys[0] && q->by_position != SAME;
}

// NULL if the quantifier has another form.
static const PairQuery *query_of(Evaluator *e, const Term *quantifier) {
    static const PairQuery none = {0};
    const PairQuery *query = map_get_pair(&e->plans, quantifier, &none);
    if (!query) {
        PairQuery read;
        query = read_query(e, quantifier, &read) ? arena_copy(e->arena, &read, 1, sizeof read) : &none;
        map_put_pair(e->arena, &e->plans, quantifier, &none, query);
    }
    return query == &none ? NULL : query;
}

// In ascending order. NULL if it is undefined, infinite or too large.
static const Value *members_of(Evaluator *e, const Term *set) {
    const Value *value = value_of(e, set);
    return value ? list_set(e, value, TUNE_SWEEP_MOST_MEMBERS) : NULL;
}

// Where the set of y depends on x, this is the widest that it gets.
static const Value *widest_members(Evaluator *e, const PairQuery *q, const Value *xs) {
    const size_t mark = e->trail.count;
    if (q->starts_at_x || q->ends_at_x) {
        bind_symbol(e, q->variables[0], xs->items[q->starts_at_x ? 0 : xs->count - 1]);
    }
    const Value *members = members_of(e, q->sets[1]);
    unbind(e, mark);
    return members;
}

// False if a filter or the key has no plain value.
static bool sight(Evaluator *e, const PairQuery *q, size_t side, const Value *member, KeyOccurrences *occurrences) {
    const size_t mark = e->trail.count;
    bind_symbol(e, q->variables[side], member);
    Belief passes = BELIEF_TRUE;
    for (size_t i = 0; i < q->filters[side].count && passes == BELIEF_TRUE; i++) {
        passes = belief_in(e, q->filters[side].items[i]);
    }
    const Value *key = passes == BELIEF_TRUE ? value_of(e, q->keys[side]) : NULL;
    unbind(e, mark);
    if (key && key->is_plain) {
        VEC_PUSH(e->arena, occurrences, (KeyOccurrence){side, member->integer, key});
    }
    return passes == BELIEF_FALSE || (key && key->is_plain);
}

static int compare_keys(const void *a, const void *b) {
    return value_compare(((const KeyOccurrence *)a)->key, ((const KeyOccurrence *)b)->key);
}

static void widen(Spread *spread, Integer position) {
    const bool is_first = !spread->is_inhabited;
    spread->is_inhabited = true;
    spread->least = is_first || integer_compare(position, spread->least) < 0 ? position : spread->least;
    spread->greatest = is_first || integer_compare(position, spread->greatest) > 0 ? position : spread->greatest;
}

// Whether some position in the spread compares with `position` as allowed. `orders` is not SAME alone.
static bool has_position(Spread spread, unsigned orders, Integer position) {
    const int slack = orders & SAME ? 1 : 0;
    return spread.is_inhabited && ((orders & BELOW && integer_compare(spread.least, position) < slack) ||
                                   (orders & ABOVE && integer_compare(spread.greatest, position) > -slack));
}

static bool has_pair(const PairQuery *q, const KeyOccurrences *sorted) {
    Spread lower[2] = {0}; // of the keys below the present one
    for (size_t start = 0, end = 0; start < sorted->count; start = end) {
        Spread level = {0}; // of the x with the present key
        for (; end < sorted->count && compare_keys(&sorted->items[start], &sorted->items[end]) == 0; end++) {
            if (sorted->items[end].side == 0) {
                widen(&level, sorted->items[end].position);
            }
        }
        for (const KeyOccurrence *s = sorted->items + start; s < sorted->items + end; s++) {
            if (s->side == 0 ? q->by_key & ABOVE && has_position(lower[1], orders_mirrored(q->by_position), s->position)
                             : (q->by_key & BELOW && has_position(lower[0], q->by_position, s->position)) ||
                                   (q->by_key & SAME && has_position(level, q->by_position, s->position))) {
                return true;
            }
        }
        for (const KeyOccurrence *s = sorted->items + start; s < sorted->items + end; s++) {
            widen(&lower[s->side], s->position);
        }
    }
    return false;
}

bool quantify_by_sweep(Evaluator *e, const Term *quantifier, Belief *truth) {
    const PairQuery *q = quantifier->op != TERM_EXISTS_ONE && is_ready(e, quantifier) ? query_of(e, quantifier) : NULL;
    const Value *members[2] = {q ? members_of(e, q->sets[0]) : NULL};
    if (!members[0] || members[0]->count < TUNE_SWEEP_FEWEST_MEMBERS) {
        return false;
    }
    members[1] = widest_members(e, q, members[0]);
    if (!members[1]) {
        return false;
    }
    KeyOccurrences occurrences = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < members[side]->count; i++) {
            if (!sight(e, q, side, members[side]->items[i], &occurrences)) {
                return false;
            }
        }
    }
    if (occurrences.count) {
        qsort(occurrences.items, occurrences.count, sizeof *occurrences.items, compare_keys);
    }
    *truth = belief_of(has_pair(q, &occurrences) == (quantifier->op == TERM_EXISTS));
    return true;
}
