// The solvers have just failed on the operation, so the search asks less and less of them: first a new path through the
// first call's precondition for each test, then new values, and last the guards in place of the preconditions.
#include "verify/prove/metamorphic.h"

#include "support/tunables.h"
#include "template/build.h"
#include "verify/path.h"

typedef enum { NEW_PATH, ALL_VALUES_NEW, SOME_VALUE_NEW, NOVELTY_COUNT } Novelty;

typedef struct {
    Reasoner *reasoner;
    const Relation *relation;
    RelationResult *outcome;
    const Term *novel[NOVELTY_COUNT]; // what sets a test apart from those so far
} MetamorphicSearch;

static OperationCall part_of_call(const Reasoner *reasoner, const OperationCall *whole, bool has_inputs,
                                  bool has_results) {
    OperationCall call = {.predicate = has_results ? whole->predicate : NULL};
    for (size_t i = 0; i < whole->variables.count; i++) {
        const bool is_before = whole->variables.items[i].part <= PART_INPUT;
        if (has_results || (is_before && (has_inputs || frame_knows(reasoner->frame, whole->values.items[i])))) {
            VEC_PUSH(reasoner->arena, &call.variables, whole->variables.items[i]);
            VEC_PUSH(reasoner->arena, &call.values, whole->values.items[i]);
        }
    }
    return call;
}

RelationInstance relation_instance(Reasoner *reasoner, const Relation *relation, const Witness *witness,
                                   bool has_results) {
    const OperationCall all = call_of(&relation->variables, NULL, reasoner->arena);
    const OperationCall own = part_of_call(reasoner, &all, true, false);
    RelationInstance instance = {.values = reasoner_case(reasoner, &own, witness)};
    bool are_all_run = has_results;
    FOR_EACH (application, &relation->applications) {
        const bool has_run = has_results && reasoner_truth(reasoner, application->has_none, witness) != TRUTH_TRUE;
        const OperationCall call = part_of_call(reasoner, &application->call, are_all_run, has_run);
        are_all_run &= has_run;
        VEC_PUSH(reasoner->arena, &instance.calls,
                 (Invocation){application->operation, renderer_formula(reasoner->renderer, application->written),
                              reasoner_case(reasoner, &call, witness)});
    }
    return instance;
}

static void note_test(MetamorphicSearch *s, const Witness *witness) {
    Reasoner *reasoner = s->reasoner;
    Terms *terms = reasoner->terms;
    const Term *some = term_truth(terms, false);
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.part == PART_INPUT || bound->variable.part == PART_STATE) {
            const Term *other = term_binary(terms, TERM_NOT_EQUAL, bound->variable.symbol, bound->term);
            s->novel[ALL_VALUES_NEW] = term_and(terms, s->novel[ALL_VALUES_NEW], other);
            some = term_or(terms, some, other);
        }
    }
    s->novel[SOME_VALUE_NEW] = term_and(terms, s->novel[SOME_VALUE_NEW], some);
    const Term *precondition = term_not(terms, s->relation->applications.items[0].has_none);
    const TermList path = path_at(reasoner, precondition, witness);
    s->novel[NEW_PATH] = term_and(terms, s->novel[NEW_PATH], term_not_true(terms, reasoner_all(reasoner, &path)));
    VEC_PUSH(reasoner->arena, &s->outcome->tests, relation_instance(reasoner, s->relation, witness, false));
}

static void add_tests(MetamorphicSearch *s, const Term *wanted, Novelty first) {
    for (Novelty novelty = first; novelty < NOVELTY_COUNT && s->outcome->tests.count < TUNE_RELATION_TESTS;) {
        const Term *novel = term_and(s->reasoner->terms, s->novel[novelty], s->novel[SOME_VALUE_NEW]);
        const Verdict verdict = reasoner_try(s->reasoner, term_and(s->reasoner->terms, wanted, novel), false);
        if (verdict.status == STATUS_COVERED) {
            note_test(s, verdict.witness);
        } else if (s->outcome->tests.count) {
            novelty++;
        } else {
            return;
        }
    }
}

// That the calls' arguments differ, since two calls with the same arguments would test nothing.
static const Term *calls_differ(const MetamorphicSearch *s) {
    Terms *terms = s->reasoner->terms;
    const RelationCall *calls = s->relation->applications.items;
    const bool is_pair = s->relation->applications.count > 1 && calls[0].operation == calls[1].operation;
    const Term *differ = term_truth(terms, !is_pair);
    for (size_t i = 0; is_pair && i < calls[0].call.values.count; i++) {
        if (calls[0].call.variables.items[i].part == PART_INPUT) {
            differ = term_or(
                terms, differ,
                term_binary(terms, TERM_NOT_EQUAL, calls[0].call.values.items[i], calls[1].call.values.items[i]));
        }
    }
    return differ;
}

void add_metamorphic_tests(Reasoner *reasoner, const Relation *relation, const Term *open, RelationResult *outcome) {
    Terms *terms = reasoner->terms;
    const Term *always = term_truth(terms, true);
    MetamorphicSearch s = {reasoner, relation, outcome, {always, always, always}};
    const Term *guarded = term_and(terms, open, calls_differ(&s));
    const Term *allowed = always;
    bool is_seen = true;
    FOR_EACH (application, &relation->applications) {
        guarded = term_and(terms, guarded, reasoner_all(reasoner, &application->guards));
        allowed = term_and(terms, allowed, term_not(terms, application->has_none));
        is_seen &= application->unseen->op == TERM_FALSE;
    }
    if (is_seen) {
        add_tests(&s, term_and(terms, guarded, allowed), NEW_PATH);
    }
    if (!outcome->tests.count) {
        add_tests(&s, guarded, ALL_VALUES_NEW);
    }
}
