// Binds a witness's values in a new evaluator, and copies each result out before that is freed.
#include "zeval/evaluate.h"

#include "support/tunables.h"
#include "zeval/sets/sets.h"
#include "zeval/truth.h"

static Evaluation evaluate_one(Evaluator *e, const Term *term, size_t steps, Map *copies) {
    Arena *arena = terms_arena(e->terms);
    const size_t outer = limit_steps(e, steps);
    const Value *value = term->type ? value_of(e, term) : NULL;
    value = value ? settle(e, value, TUNE_LIST_LIMIT) : NULL;
    const Belief belief = !term->type ? belief_in(e, term) : value ? BELIEF_TRUE : e->fault;
    e->step_limit = outer;
    return (Evaluation){
        .truth = truth_of(belief),
        .value = value_copy(arena, value, copies, e->arena),
        .reason = belief_is_boolean(belief) ? NULL : cause_string(e->cause, arena),
    };
}

void evaluate_all(const TermList *list, const Witness *witness, Terms *terms, Deadline deadline, Evaluation *results) {
    const Witness none = {0};
    witness = witness ? witness : &none;
    Evaluator *e = evaluator_new(terms, witness->carriers, deadline);
    VEC_APPEND(e->arena, &e->roots, list);
    FOR_EACH (bound, &witness->values) {
        bind_symbol(e, bound->variable.symbol, bound->value);
        VEC_PUSH(e->arena, &e->root_values, bound->value);
    }
    Map copies = {0};
    for (size_t i = 0; i < list->count; i++) {
        results[i] = evaluate_one(e, list->items[i], TUNE_EVALUATION_STEPS, &copies);
    }
    evaluator_free(e);
}

Evaluation evaluate(const Term *term, const Witness *witness, Terms *terms, Deadline deadline) {
    Evaluation result;
    evaluate_all(&(TermList){.items = &term, .count = 1}, witness, terms, deadline, &result);
    return result;
}

Evaluation evaluate_briefly(const Term *term, Terms *terms, Deadline deadline) {
    Evaluator *e = evaluator_new(terms, (Carriers){0}, deadline);
    VEC_PUSH(e->arena, &e->roots, term);
    const Evaluation result = evaluate_one(e, term, TUNE_BRIEF_EVALUATION_STEPS, &(Map){0});
    evaluator_free(e);
    return result;
}
