// A call outside its operation's precondition is an undefined term. So a relation can fail in three ways, each a region
// search:
//
//   1. Every call has a result, and the relation is not true.
//   2. Some call has none, and the relation is false all the same.
//   3. All arguments are in their declared sets, one call has a result and another has none, and it is not true.
//
// One question covers all pairs of paths. The region searches keep off unseen inputs, which leave the relation unknown.
#include "verify/prove/semiproof.h"

#include "campaign/constants/vacuity.h"
#include "support/tunables.h"
#include "tactics/criteria/decisions.h"
#include "tactics/disjuncts/conditional.h"
#include "template/build.h"
#include "verify/prove/metamorphic.h"
#include "verify/regions.h"

typedef struct {
    Reasoner *reasoner;
    Terms *terms;
    const Relation *relation;
    Map truths[2][2]; // by the arguments of `truth`
    TermList found;
    RelationResult outcome;
} RelationProof;

static const Term *truth(RelationProof *t, const Term *predicate, bool value, bool lacks_all);

// That `condition` is true and `then` has the value, or that it is false and `otherwise` has it.
static const Term *either(RelationProof *t, const Term *condition, const Term *then, const Term *otherwise, bool value,
                          bool lacks_all) {
    return term_or(t->terms, term_and(t->terms, truth(t, condition, true, lacks_all), truth(t, then, value, lacks_all)),
                   term_and(t->terms, truth(t, condition, false, lacks_all), truth(t, otherwise, value, lacks_all)));
}

static const Term *atom_truth(RelationProof *t, const Term *atom, bool value, bool lacks_all) {
    const TermList conditionals =
        term_is(atom, OP_PROPOSITION) ? conditionals_of(atom, t->reasoner->arena) : (TermList){0};
    if (conditionals.count) {
        const Term *condition = conditionals.items[0]->args[0];
        return either(t, condition, conditionals_resolve(t->terms, atom, condition, true),
                      conditionals_resolve(t->terms, atom, condition, false), value, lacks_all);
    }
    const Term *result = value ? atom : term_not(t->terms, atom);
    FOR_EACH (application, &t->relation->applications) {
        if (term_mentions(atom, application->result)) {
            const Term *has_one = lacks_all ? term_truth(t->terms, false) : term_not(t->terms, application->has_none);
            result = term_and(t->terms, has_one, result);
        }
    }
    return result;
}

// True exactly where `predicate` has `value`, given that a call without a result is undefined. With `lacks_all`, where
// it has that value whatever the calls do.
static const Term *truth(RelationProof *t, const Term *predicate, bool value, bool lacks_all) {
    Map *memo = &t->truths[value][lacks_all];
    const Term *result = map_get(memo, predicate);
    const Term *const *args = predicate->args;
    if (result) {
        return result;
    }
    if (predicate->op == TERM_NOT) {
        result = truth(t, args[0], !value, lacks_all);
    } else if (predicate->op == TERM_IMPLIES) {
        result = truth(t, term_or(t->terms, term_not(t->terms, args[0]), args[1]), value, lacks_all);
    } else if (predicate->op == TERM_IFF) {
        result = either(t, args[0], args[1], term_not(t->terms, args[1]), value, lacks_all);
    } else if (term_is(predicate, OP_JUNCTION)) {
        const Term **parts = NEW_ARRAY(t->reasoner->arena, const Term *, predicate->count);
        for (size_t i = 0; i < predicate->count; i++) {
            parts[i] = truth(t, args[i], value, lacks_all);
        }
        result =
            term_junction(t->terms, (predicate->op == TERM_AND) == value ? TERM_AND : TERM_OR, parts, predicate->count);
    } else {
        result = atom_truth(t, predicate, value, lacks_all);
    }
    map_put(t->reasoner->arena, memo, predicate, result);
    return result;
}

// A variable that is passed as an input ranges over that input's declared set, and the state keeps its invariant,
// wherever the relation needs that call.
static void begin(RelationProof *t) {
    Reasoner *reasoner = t->reasoner;
    reasoner_begin(reasoner, "relation", &t->relation->variables);
    FOR_EACH (application, &t->relation->applications) {
        FOR_EACH (declared, &application->declared) {
            const Term *term = *declared;
            const bool is_plain = term->op == TERM_MEMBER && term->args[0]->op == TERM_VARIABLE;
            bool is_of_state = true;
            FOR_EACH (symbol, &term->symbols) {
                const Variable *variable = variables_find(&t->relation->variables, *symbol);
                is_of_state &= !variable || variable->part == PART_STATE;
            }
            if ((is_plain || is_of_state) && frame_knows(reasoner->frame, term)) {
                const Term *limit = term_or(t->terms, application->is_idle, term);
                VEC_PUSH(reasoner->arena, &reasoner->context,
                         (Conjunct){limit, ROLE_GUARD, .is_declaration = is_plain && limit == term});
            }
        }
    }
}

static void find_violations(RelationProof *t, const RegionSearch *sought, Answer answer) {
    Reasoner *reasoner = t->reasoner;
    while (t->outcome.violations.count < TUNE_RELATION_FAILURES) {
        const Region region = region_search_next(reasoner, sought, NULL);
        if (region.status != STATUS_COVERED) {
            t->outcome.reason = t->outcome.reason ? t->outcome.reason : region.reason;
            return;
        }
        const bool is_undefined = reasoner_truth(reasoner, t->relation->claim, region.witness) == TRUTH_UNDEFINED;
        VEC_PUSH(reasoner->arena, &t->outcome.violations,
                 (Violation){is_undefined ? ANSWER_UNDEFINED : answer, reasoner_formulas(reasoner, &region.condition),
                             relation_instance(reasoner, t->relation, region.witness, true)});
    }
    t->outcome.reason = string_format(reasoner->arena, "the search ends after %d conditions", TUNE_RELATION_FAILURES);
}

// The call has given its results, if it has any.
static const Term *has_ended(const RelationProof *t, const RelationCall *application) {
    return term_or(t->terms, application->has_none, reasoner_all(t->reasoner, &application->runs));
}

static void search_total(RelationProof *t) {
    Arena *arena = t->reasoner->arena;
    RegionSearch sought = {.found = &t->found, .is_coarse = true};
    FOR_EACH (application, &t->relation->applications) {
        VEC_APPEND(arena, &sought.main, &application->runs);
        VEC_PUSH(arena, &sought.main, term_not_true(t->terms, application->unseen));
    }
    VEC_PUSH(arena, &sought.aside, term_not_true(t->terms, t->relation->claim));
    find_violations(t, &sought, ANSWER_REFUTED);
}

static void search_partial(RelationProof *t) {
    Terms *terms = t->terms;
    Arena *arena = t->reasoner->arena;
    const Term *some_lack = term_truth(terms, false);
    const Term *all_lack = term_truth(terms, true);
    const Term *declared = term_truth(terms, true);
    RegionSearch sought = {.found = &t->found, .is_coarse = true};
    FOR_EACH (application, &t->relation->applications) {
        some_lack = term_or(terms, some_lack, application->has_none);
        all_lack = term_and(terms, all_lack, application->has_none);
        declared = term_and(terms, declared,
                            term_or(terms, application->is_idle, reasoner_all(t->reasoner, &application->declared)));
        VEC_PUSH(arena, &sought.main, has_ended(t, application));
        VEC_PUSH(arena, &sought.main, term_not_true(terms, application->unseen));
    }
    VEC_PUSH(arena, &sought.main, some_lack);
    if (reasoner_try(t->reasoner, reasoner_all(t->reasoner, &sought.main), true).status == STATUS_INFEASIBLE) {
        return;
    }
    const Term *untrue = term_not_true(terms, truth(t, t->relation->claim, true, false));
    const Term *passed_over = term_and(terms, term_and(terms, reasoner_all(t->reasoner, &sought.main), untrue),
                                       term_or(terms, all_lack, term_not_true(terms, declared)));
    VEC_PUSH(arena, &sought.aside, truth(t, t->relation->claim, false, false));
    find_violations(t, &sought, ANSWER_REFUTED);
    VEC_PUSH(arena, &sought.main, term_and(terms, declared, term_not(terms, all_lack)));
    VEC_LAST(&sought.aside) = untrue;
    find_violations(t, &sought, ANSWER_UNDEFINED);
    if (reasoner_try(t->reasoner, passed_over, true).status != STATUS_INFEASIBLE) {
        t->outcome.note =
            "this leaves out values for which no call has a result, or an argument is outside its declared set";
    }
}

// Where some call is unseen, after those before it.
static const Term *unseen_anywhere(const RelationProof *t) {
    const Term *unseen = term_truth(t->terms, false);
    const Term *before = term_truth(t->terms, true);
    FOR_EACH (application, &t->relation->applications) {
        const bool is_nested = !frame_knows(t->reasoner->frame, application->unseen);
        unseen = term_or(t->terms, unseen,
                         is_nested ? term_and(t->terms, before, application->unseen) : application->unseen);
        before = term_and(t->terms, before, has_ended(t, application));
    }
    return unseen;
}

// Some values must meet the premises, let a call run that is needed, and give the conclusion the results that it takes
// to be true.
static const char *vacuity_of(RelationProof *t) {
    Terms *terms = t->terms;
    const Term *some_runs = term_truth(terms, false);
    const Term *met = term_truth(terms, true);
    FOR_EACH (application, &t->relation->applications) {
        const Term *runs = reasoner_all(t->reasoner, &application->runs);
        some_runs = term_or(terms, some_runs, term_and(terms, term_not_true(terms, application->is_idle), runs));
        met = term_and(terms, met, has_ended(t, application));
    }
    const Term *conclusion = t->relation->claim;
    for (; conclusion->op == TERM_IMPLIES && conclusion->args[1]->op != TERM_FALSE; conclusion = conclusion->args[1]) {
        met = term_and(terms, met, truth(t, conclusion->args[0], true, false));
    }
    met = term_and(terms, term_and(terms, met, some_runs), truth(t, conclusion, true, false));
    return reasoner_vacuity(t->reasoner, met, t->relation->claim,
                            "no values meet its premises and give its calls results");
}

static RelationResult decide(Reasoner *reasoner, const Relation *relation) {
    RelationProof t = {reasoner, reasoner->terms, relation, .outcome = {.name = relation->text}};
    begin(&t);
    search_total(&t);
    search_partial(&t);
    const Term *open = term_not_true(t.terms, truth(&t, relation->claim, true, true));
    const Term *unseen = term_and(t.terms, unseen_anywhere(&t), open);
    const bool has_unseen =
        unseen->op != TERM_FALSE && reasoner_try(reasoner, unseen, true).status != STATUS_INFEASIBLE;
    if (has_unseen && !t.outcome.reason) {
        t.outcome.reason = code_unseen_reason;
        t.outcome.note = t.outcome.violations.count ? t.outcome.note : "it fails for none of the other inputs";
        open = unseen;
    }
    const char *vacuity = t.outcome.violations.count || t.outcome.reason ? NULL : vacuity_of(&t);
    if (vacuity) {
        return (RelationResult){relation->text, ANSWER_UNKNOWN, .reason = vacuity};
    }
    t.outcome.answer = t.outcome.reason ? ANSWER_UNKNOWN : ANSWER_PROVED;
    FOR_EACH (violation, &t.outcome.violations) {
        t.outcome.answer = t.outcome.answer == ANSWER_REFUTED ? ANSWER_REFUTED : violation->answer;
    }
    if (t.outcome.answer == ANSWER_UNKNOWN) {
        add_metamorphic_tests(reasoner, relation, open, &t.outcome);
    }
    return t.outcome;
}

// All that the relation mentions.
static const Schema *schema_of(const Relation *relation, Terms *terms, Arena *arena) {
    Schema *schema = NEW(arena, Schema);
    *schema = (Schema){"relation", .variables = relation->variables, .predicate = relation->claim};
    FOR_EACH (application, &relation->applications) {
        const Term *runs = term_junction(terms, TERM_AND, application->runs.items, application->runs.count);
        schema->predicate = term_binary(terms, TERM_IFF, schema->predicate, runs);
    }
    return schema;
}

typedef struct {
    Reasoner *reasoner;
    const Relation *relation;
    RelationResult outcome;
} RelationTask;

static void decide_relation(void *context) {
    RelationTask *deciding = context;
    deciding->outcome = decide(deciding->reasoner, deciding->relation);
}

const RelationResults *prove_relations(Campaign *campaign, const Strings *relations, Diagnostics *diagnostics) {
    const Relation **read = NEW_ARRAY(campaign_arena(campaign), const Relation *, relations->count);
    for (size_t i = 0; i < relations->count; i++) {
        read[i] = relation_read(campaign_theory(campaign), relations->items[i], diagnostics);
        if (!read[i]) {
            return NULL;
        }
    }
    RelationResults *decided = NEW(campaign_arena(campaign), RelationResults);
    for (size_t i = 0; i < relations->count; i++) {
        vacuity_check_axioms_of(campaign,
                                schema_of(read[i], theory_terms(campaign_theory(campaign)), campaign_arena(campaign)));
    }
    decided->has_inconsistent_axioms = campaign_report_axioms(campaign, diagnostics);
    Reasoner reasoner = reasoner_open(campaign, campaign_theory(campaign));
    for (size_t i = 0; i < relations->count; i++) {
        reasoner_report_progress(&reasoner, "relations", i, relations->count);
        RelationTask deciding = {
            &reasoner, read[i], {read[i]->text, ANSWER_UNKNOWN, .reason = vacuity_of_specification}};
        if (!decided->has_inconsistent_axioms && !campaign_attempt(campaign, decide_relation, &deciding)) {
            deciding.outcome.reason = campaign_reason_undecided(campaign);
        }
        VEC_PUSH(campaign_arena(campaign), &decided->relations, deciding.outcome);
    }
    decided->files = campaign_options(campaign)->files;
    decided->cut = reasoner_close(&reasoner, diagnostics);
    return decided;
}
