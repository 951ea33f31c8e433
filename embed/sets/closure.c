// Iteration and transitive closure. Over points the closure is computed; otherwise only its main properties are known.
#include "embed/sets/sets.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

// path[i][j]: a path starts with edge i and ends with edge j. Warshall's algorithm, on edges.
static const Form *closure_of_edges(Embedder *e, const Type *type, Generators edges) {
    SmtTable *f = e->f;
    const size_t n = edges.count;
    if (n == 0) {
        return form_empty(e, type);
    }
    Smt *path = NEW_ARRAY(e->arena, Smt, n * n);
    for (size_t i = 0; i < n * n; i++) {
        const Generator from = edges.items[i / n];
        const Generator to = edges.items[i % n];
        Smt meet = i / n == i % n ? f->yes : form_equal(e, form_part(from.element, 1), form_part(to.element, 0));
        path[i] = smt_all(f, LEAVES(from.guard, to.guard, meet));
    }
    for (size_t k = 0; k < n; k++) {
        for (size_t i = 0; i < n * n; i++) {
            if (i / n != k && i % n != k) {
                path[i] = smt_or(f, path[i], smt_and(f, path[i / n * n + k], path[k * n + i % n]));
            }
        }
    }
    Forms pairs = {0};
    Smts guards = {0};
    Map places = {0};
    for (size_t i = 0; i < n * n; i++) {
        const Form *pair =
            form_pair(e, form_part(edges.items[i / n].element, 0), form_part(edges.items[i % n].element, 1));
        Smt *earlier = map_get(&places, pair);
        if (earlier) {
            *earlier = smt_or(f, *earlier, path[i]);
        } else {
            map_put(e->arena, &places, pair, &path[i]);
            VEC_PUSH(e->arena, &pairs, pair);
        }
    }
    FOR_EACH (pair, &pairs) {
        VEC_PUSH(e->arena, &guards, *(Smt *)map_get(&places, *pair));
    }
    return form_listed(e, type, guards, pairs);
}

// R <= C,  C ; C <= C,  C <= R \cup (R ; C),  C <= R \cup (C ; R)
// The closure meets these, but so may larger relations: they serve a proof, and give only a candidate.
static const Form *closure_by_lemmas(Embedder *e, const Form *relation) {
    const Form *closure = form_unknown(e, type_set(e->arena, relation->type), relation->variables);
    embedder_gap(e, "a transitive closure");
    embedder_lemma(e, form_subset(e, relation, closure));
    embedder_lemma(e, form_subset(e, form_composition(e, closure, closure), closure));
    embedder_lemma(e, form_subset(e, closure, form_union(e, relation, form_composition(e, relation, closure))));
    embedder_lemma(e, form_subset(e, closure, form_union(e, relation, form_composition(e, closure, relation))));
    return closure;
}

const Form *form_closure(Embedder *e, const Form *relation) {
    static const char key = 0;
    const Form *closure = memo_get(e, MEMO_DERIVED, relation, &key);
    if (!closure) {
        Generators edges;
        closure = form_points(e, relation, &edges) && edges.count <= TUNE_CLOSURE_PAIRS
                      ? closure_of_edges(e, relation->type, edges)
                      : closure_by_lemmas(e, relation);
        memo_put(e, MEMO_DERIVED, relation, &key, closure);
    }
    return closure;
}

// The relation as a list with one point for each end of a path, so that a chain of compositions stays small.
static const Form *compacted(Embedder *e, const Form *relation) {
    if (form_supply(e, relation) != SUPPLY_POINTS) {
        return relation;
    }
    const Generators pairs = form_members(e, relation);
    Forms distinct = {0};
    Smts guards = {0};
    FOR_EACH (pair, &pairs) {
        size_t place = 0;
        while (place < distinct.count && distinct.items[place] != pair->element) {
            place++;
        }
        if (place == distinct.count) {
            VEC_PUSH(e->arena, &distinct, pair->element);
            VEC_PUSH(e->arena, &guards, pair->guard);
        }
        guards.items[place] = smt_or(e->f, guards.items[place], pair->guard);
    }
    return generators_are_points(pairs) ? form_listed(e, relation->type, guards, distinct) : relation;
}

// The powers 1 to `last` of a relation, where `count` is that number, and else `others`.
static const Form *choose_power(Embedder *e, const Form *relation, Smt count, int64_t last, const Form *others) {
    const Form *power = relation;
    for (int64_t n = 1; n <= last; n++) {
        power = n == 1 ? power : compacted(e, form_composition(e, power, relation));
        others = form_if(e, smt_equal(e->f, count, smt_number(e->f, n)), power, others);
    }
    return others;
}

// For a count that may be large, an exact query leaves the result unknown. A bounded one takes the count to be small,
// which would not do for a proof.
const Form *form_iterate(Embedder *e, const Form *relation, Smt count) {
    SmtTable *f = e->f;
    SmtBounds reach = count->bounds;
    const Form *result = NULL;
    if (reach.low < -TUNE_ITERATION_STEPS || reach.high > TUNE_ITERATION_STEPS) {
        const int64_t most =
            e->encoding.slots + 2 < TUNE_ITERATION_STEPS ? e->encoding.slots + 2 : TUNE_ITERATION_STEPS;
        reach = (SmtBounds){reach.low > -most ? reach.low : -most, reach.high < most ? reach.high : most};
        if (e->encoding.is_exact || reach.low > reach.high) {
            embedder_gap(e, "the iteration of a relation");
            const Smts parameters = smts_merge(f, relation->variables, count->variables);
            result = form_unknown(e, type_set(e->arena, relation->type), parameters);
        } else if (count->variables.count == 0) {
            embedder_lemma(e, smt_between(f, smt_number(f, reach.low), count, smt_number(f, reach.high)));
        }
    }
    if (reach.low <= 0 && reach.high >= 0) {
        const Form *identity = form_identity(e, form_carrier(e, relation->type->parts[0]));
        result = form_if(e, smt_equal(f, count, smt_number(f, 0)), identity, result);
    }
    result = choose_power(e, relation, count, reach.high, result);
    return choose_power(e, form_inverse(e, relation), smt_negate(f, count), -reach.low, result);
}
