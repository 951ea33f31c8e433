// A universal is the negation of a search for a counterexample. \exists_1 and \mu search for a second value.
#include "template/build.h"
#include "zeval/binders.h"
#include "zeval/search/scope.h"
#include "zeval/search/sweep.h"
#include "zeval/sets/sets.h"

// Whether the output has exactly one value, which is then in `value`.
static Belief gather_one(BinderScope *scope, const Term *output, const Value **value) {
    Evaluator *e = scope->search.e;
    const GatheredValues gathered = gather(scope, output, TWO_VALUES);
    const Value *distinct = gathered.is_endless ? NULL : make_set(e, output->type, gathered.values);
    if (gathered.is_endless || (distinct && distinct->count > 1)) {
        return BELIEF_FALSE;
    }
    if (!distinct || scope->search.is_partial) {
        return BELIEF_ANY;
    }
    if (gathered.doubt != BELIEF_TRUE) {
        e->cause = gathered.cause;
        return gathered.doubt;
    }
    *value = distinct->count ? distinct->items[0] : NULL;
    return belief_of(distinct->count == 1);
}

static const Term *tuple_of_variables(Evaluator *e, const Term *binder) {
    TermList parts = {0};
    VEC_PUSH(e->arena, &parts, term_number(e->terms, integer_of(0)));
    for (size_t i = 0; i < binder_count(binder); i++) {
        VEC_PUSH(e->arena, &parts, binder_variable(binder, i));
    }
    return parts.count <= 2 ? VEC_LAST(&parts) : term_make(e->terms, TERM_TUPLE, parts.items + 1, parts.count - 1);
}

Belief quantify(Evaluator *e, const Term *quantifier) {
    Belief swept = BELIEF_ANY;
    if (quantify_by_sweep(e, quantifier, &swept)) {
        return swept;
    }
    BinderScope scope;
    if (!open_binder(e, quantifier, &scope)) {
        return e->fault;
    }
    const Term *body = binder_body(quantifier);
    search_add_goal(&scope.search, (Goal){.term = quantifier->op == TERM_FORALL ? term_not(e->terms, body) : body});
    if (quantifier->op == TERM_EXISTS_ONE) {
        const Value *binding = NULL;
        return gather_one(&scope, tuple_of_variables(e, quantifier), &binding);
    }
    const Belief exists = run_and_close(&scope);
    return quantifier->op == TERM_FORALL ? belief_not(exists) : exists;
}

const Value *unique_value(Evaluator *e, const Term *mu) {
    BinderScope scope;
    if (!open_binder(e, mu, &scope)) {
        return NULL;
    }
    const Value *value = NULL;
    const Belief is_unique = gather_one(&scope, binder_body(mu), &value);
    if (is_unique == BELIEF_FALSE) {
        return undefined(e, "\\mu has no value, or several");
    }
    return is_unique == BELIEF_TRUE ? value : fail_with(e, is_unique);
}
