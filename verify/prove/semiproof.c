// A call outside its operation's precondition is an undefined term. So a relation can fail in three ways, each a hunt:
//
//   1. Every call has a result, and the relation is not true.
//   2. Some call has none, and the relation is false all the same.
//   3. All arguments are in their declared sets, one call has a result and another has none, and it is not true.
//
// One question covers all pairs of paths. The hunts keep off unseen inputs, which leave the relation unknown.
#include "verify/prove/semiproof.h"

#include "campaign/constants/vacuity.h"
#include "support/tunables.h"
#include "tactics/conditional.h"
#include "tactics/decisions.h"
#include "template/build.h"
#include "verify/prove/metamorphic.h"
#include "verify/regions.h"

typedef struct {
    Inquirer *inquirer;
    Terms *terms;
    const Relation *relation;
    Map truths[2][2]; // by the arguments of `truth`
    TermList found;
    Ruling ruling;
} Trial;

static const Term *truth(Trial *t, const Term *predicate, bool value, bool lacks_all);

// That `condition` is true and `then` has the value, or that it is false and `otherwise` has it.
static const Term *either(Trial *t, const Term *condition, const Term *then, const Term *otherwise, bool value,
                          bool lacks_all) {
    return term_or(t->terms, term_and(t->terms, truth(t, condition, true, lacks_all), truth(t, then, value, lacks_all)),
                   term_and(t->terms, truth(t, condition, false, lacks_all), truth(t, otherwise, value, lacks_all)));
}

static const Term *atom_truth(Trial *t, const Term *atom, bool value, bool lacks_all) {
    const TermList conditionals =
        term_is(atom, OP_PROPOSITION) ? conditionals_of(atom, t->inquirer->arena) : (TermList){0};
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
static const Term *truth(Trial *t, const Term *predicate, bool value, bool lacks_all) {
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
        const Term **parts = NEW_ARRAY(t->inquirer->arena, const Term *, predicate->count);
        for (size_t i = 0; i < predicate->count; i++) {
            parts[i] = truth(t, args[i], value, lacks_all);
        }
        result =
            term_junction(t->terms, (predicate->op == TERM_AND) == value ? TERM_AND : TERM_OR, parts, predicate->count);
    } else {
        result = atom_truth(t, predicate, value, lacks_all);
    }
    map_put(t->inquirer->arena, memo, predicate, result);
    return result;
}

// A variable that is passed as an input ranges over that input's declared set, and the state keeps its invariant,
// wherever the relation needs that call.
static void begin(Trial *t) {
    Inquirer *inquirer = t->inquirer;
    inquirer_begin(inquirer, "relation", &t->relation->variables);
    FOR_EACH (application, &t->relation->applications) {
        FOR_EACH (declared, &application->declared) {
            const Term *term = *declared;
            const bool is_plain = term->op == TERM_MEMBER && term->args[0]->op == TERM_VARIABLE;
            bool is_of_state = true;
            FOR_EACH (symbol, &term->symbols) {
                const Variable *variable = variables_find(&t->relation->variables, *symbol);
                is_of_state &= !variable || variable->part == PART_STATE;
            }
            if ((is_plain || is_of_state) && frame_knows(inquirer->frame, term)) {
                const Term *limit = term_or(t->terms, application->is_idle, term);
                VEC_PUSH(inquirer->arena, &inquirer->context,
                         (Conjunct){limit, ROLE_GUARD, .is_declaration = is_plain && limit == term});
            }
        }
    }
}

static void hunt_down(Trial *t, const Hunt *hunt, Answer answer) {
    Inquirer *inquirer = t->inquirer;
    while (t->ruling.breaches.count < TUNE_RELATION_FAILURES) {
        const Region region = hunt_next(inquirer, hunt, NULL);
        if (region.status != STATUS_COVERED) {
            t->ruling.reason = t->ruling.reason ? t->ruling.reason : region.reason;
            return;
        }
        const bool is_undefined = inquirer_truth(inquirer, t->relation->claim, region.witness) == TRUTH_UNDEFINED;
        VEC_PUSH(inquirer->arena, &t->ruling.breaches,
                 (Breach){is_undefined ? ANSWER_UNDEFINED : answer, inquirer_formulas(inquirer, &region.condition),
                          relation_instance(inquirer, t->relation, region.witness, true)});
    }
    t->ruling.reason = string_format(inquirer->arena, "the search ends after %d conditions", TUNE_RELATION_FAILURES);
}

// The call has given its results, if it has any.
static const Term *has_ended(const Trial *t, const Application *application) {
    return term_or(t->terms, application->has_none, inquirer_all(t->inquirer, &application->runs));
}

static void hunt_total(Trial *t) {
    Arena *arena = t->inquirer->arena;
    Hunt hunt = {.found = &t->found, .is_coarse = true};
    FOR_EACH (application, &t->relation->applications) {
        VEC_APPEND(arena, &hunt.main, &application->runs);
        VEC_PUSH(arena, &hunt.main, term_not_true(t->terms, application->unseen));
    }
    VEC_PUSH(arena, &hunt.aside, term_not_true(t->terms, t->relation->claim));
    hunt_down(t, &hunt, ANSWER_REFUTED);
}

static void hunt_partial(Trial *t) {
    Terms *terms = t->terms;
    Arena *arena = t->inquirer->arena;
    const Term *some_lack = term_truth(terms, false);
    const Term *all_lack = term_truth(terms, true);
    const Term *declared = term_truth(terms, true);
    Hunt hunt = {.found = &t->found, .is_coarse = true};
    FOR_EACH (application, &t->relation->applications) {
        some_lack = term_or(terms, some_lack, application->has_none);
        all_lack = term_and(terms, all_lack, application->has_none);
        declared = term_and(terms, declared,
                            term_or(terms, application->is_idle, inquirer_all(t->inquirer, &application->declared)));
        VEC_PUSH(arena, &hunt.main, has_ended(t, application));
        VEC_PUSH(arena, &hunt.main, term_not_true(terms, application->unseen));
    }
    VEC_PUSH(arena, &hunt.main, some_lack);
    if (inquirer_try(t->inquirer, inquirer_all(t->inquirer, &hunt.main), true).status == STATUS_INFEASIBLE) {
        return;
    }
    const Term *untrue = term_not_true(terms, truth(t, t->relation->claim, true, false));
    const Term *passed_over = term_and(terms, term_and(terms, inquirer_all(t->inquirer, &hunt.main), untrue),
                                       term_or(terms, all_lack, term_not_true(terms, declared)));
    VEC_PUSH(arena, &hunt.aside, truth(t, t->relation->claim, false, false));
    hunt_down(t, &hunt, ANSWER_REFUTED);
    VEC_PUSH(arena, &hunt.main, term_and(terms, declared, term_not(terms, all_lack)));
    VEC_LAST(&hunt.aside) = untrue;
    hunt_down(t, &hunt, ANSWER_UNDEFINED);
    if (inquirer_try(t->inquirer, passed_over, true).status != STATUS_INFEASIBLE) {
        t->ruling.note =
            "this leaves out values for which no call has a result, or an argument is outside its declared set";
    }
}

// Where some call is unseen, after those before it.
static const Term *unseen_anywhere(const Trial *t) {
    const Term *unseen = term_truth(t->terms, false);
    const Term *before = term_truth(t->terms, true);
    FOR_EACH (application, &t->relation->applications) {
        const bool is_nested = !frame_knows(t->inquirer->frame, application->unseen);
        unseen = term_or(t->terms, unseen,
                         is_nested ? term_and(t->terms, before, application->unseen) : application->unseen);
        before = term_and(t->terms, before, has_ended(t, application));
    }
    return unseen;
}

// Some values must meet the premises, let a call run that is needed, and give the conclusion the results that it takes
// to be true.
static const char *vacuity_of(Trial *t) {
    Terms *terms = t->terms;
    const Term *some_runs = term_truth(terms, false);
    const Term *met = term_truth(terms, true);
    FOR_EACH (application, &t->relation->applications) {
        const Term *runs = inquirer_all(t->inquirer, &application->runs);
        some_runs = term_or(terms, some_runs, term_and(terms, term_not_true(terms, application->is_idle), runs));
        met = term_and(terms, met, has_ended(t, application));
    }
    const Term *conclusion = t->relation->claim;
    for (; conclusion->op == TERM_IMPLIES && conclusion->args[1]->op != TERM_FALSE; conclusion = conclusion->args[1]) {
        met = term_and(terms, met, truth(t, conclusion->args[0], true, false));
    }
    met = term_and(terms, term_and(terms, met, some_runs), truth(t, conclusion, true, false));
    return inquirer_vacuity(t->inquirer, met, t->relation->claim,
                            "no values meet its premises and give its calls results");
}

static Ruling decide(Inquirer *inquirer, const Relation *relation) {
    Trial t = {inquirer, inquirer->terms, relation, .ruling = {.name = relation->text}};
    begin(&t);
    hunt_total(&t);
    hunt_partial(&t);
    const Term *open = term_not_true(t.terms, truth(&t, relation->claim, true, true));
    const Term *unseen = term_and(t.terms, unseen_anywhere(&t), open);
    const bool has_unseen =
        unseen->op != TERM_FALSE && inquirer_try(inquirer, unseen, true).status != STATUS_INFEASIBLE;
    if (has_unseen && !t.ruling.reason) {
        t.ruling.reason = code_unseen_reason;
        t.ruling.note = t.ruling.breaches.count ? t.ruling.note : "it fails for none of the other inputs";
        open = unseen;
    }
    const char *vacuity = t.ruling.breaches.count || t.ruling.reason ? NULL : vacuity_of(&t);
    if (vacuity) {
        return (Ruling){relation->text, ANSWER_UNKNOWN, .reason = vacuity};
    }
    t.ruling.answer = t.ruling.reason ? ANSWER_UNKNOWN : ANSWER_PROVED;
    FOR_EACH (breach, &t.ruling.breaches) {
        t.ruling.answer = t.ruling.answer == ANSWER_REFUTED ? ANSWER_REFUTED : breach->answer;
    }
    if (t.ruling.answer == ANSWER_UNKNOWN) {
        add_metamorphic_tests(inquirer, relation, open, &t.ruling);
    }
    return t.ruling;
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
    Inquirer *inquirer;
    const Relation *relation;
    Ruling ruling;
} Deciding;

static void give_ruling(void *context) {
    Deciding *deciding = context;
    deciding->ruling = decide(deciding->inquirer, deciding->relation);
}

const Rulings *prove_relations(Campaign *campaign, const Strings *relations, Diagnostics *diagnostics) {
    const Relation **read = NEW_ARRAY(campaign_arena(campaign), const Relation *, relations->count);
    for (size_t i = 0; i < relations->count; i++) {
        read[i] = relation_read(campaign_theory(campaign), relations->items[i], diagnostics);
        if (!read[i]) {
            return NULL;
        }
    }
    Rulings *rulings = NEW(campaign_arena(campaign), Rulings);
    for (size_t i = 0; i < relations->count; i++) {
        vacuity_check_axioms_of(campaign,
                                schema_of(read[i], theory_terms(campaign_theory(campaign)), campaign_arena(campaign)));
    }
    rulings->has_inconsistent_axioms = campaign_report_axioms(campaign, diagnostics);
    Inquirer inquirer = inquirer_open(campaign, campaign_theory(campaign));
    for (size_t i = 0; i < relations->count; i++) {
        inquirer_tell(&inquirer, "relations", i, relations->count);
        Deciding deciding = {&inquirer, read[i], {read[i]->text, ANSWER_UNKNOWN, .reason = vacuity_of_specification}};
        if (!rulings->has_inconsistent_axioms && !campaign_attempt(campaign, give_ruling, &deciding)) {
            deciding.ruling.reason = campaign_reason_undecided(campaign);
        }
        VEC_PUSH(campaign_arena(campaign), &rulings->relations, deciding.ruling);
    }
    rulings->files = campaign_options(campaign)->files;
    rulings->cut = inquirer_close(&inquirer, diagnostics);
    return rulings;
}
