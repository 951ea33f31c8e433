// A topic is one unit of work for a portfolio, in a frame over its variables. Each question is a template in that
// frame.
#include "verify/inquirer.h"

#include "campaign/constants/ranges.h"
#include "campaign/constants/settings.h"
#include "campaign/constants/vacuity.h"
#include "template/build.h"
#include "zeval/evaluate.h"

Inquirer inquirer_open(Campaign *campaign, Theory *theory) {
    Arena *arena = theory_arena(theory);
    return (Inquirer){campaign,
                      theory,
                      theory_terms(theory),
                      arena,
                      portfolio_open(campaign_solvers(campaign)),
                      .scribe = scribe_new(theory, arena)};
}

Inquirer inquirer_in(const Inquirer *inquirer, Theory *theory) {
    Inquirer other = *inquirer;
    other.theory = theory;
    return other;
}

Cut inquirer_close(Inquirer *inquirer, Diagnostics *diagnostics) {
    portfolio_close(inquirer->portfolio);
    solvers_report_troubles(campaign_solvers(inquirer->campaign), diagnostics);
    return campaign_blank_suite(inquirer->campaign, SUITE_TESTS, inquirer->arena)->cut;
}

void inquirer_begin(Inquirer *inquirer, const char *name, const Variables *variables) {
    Schema *schema = NEW(inquirer->arena, Schema);
    *schema = (Schema){.name = name, .variables = *variables, .predicate = term_truth(inquirer->terms, true)};
    inquirer->name = name;
    inquirer->frame = frame_new(inquirer->theory, schema);
    inquirer->context = (Conjuncts){0};
    portfolio_begin(inquirer->portfolio, inquirer->terms);
    scribe_begin(inquirer->scribe, inquirer->terms);
}

void inquirer_impose(Inquirer *inquirer, const Conjuncts *settings, const Term *subject, const Variables *ranged) {
    Conjuncts reached = {0};
    VEC_PUSH(inquirer->arena, &reached, (Conjunct){.term = subject});
    for (size_t before = 0; before != reached.count && settings->count;) {
        before = reached.count;
        const Template *template = frame_template(inquirer->frame, &reached, inquirer->arena);
        FOR_EACH (setting, settings) {
            const Term *name = setting->term->args[0];
            if ((name->op != TERM_CONSTANT || variables_find(&template->variables, name)) &&
                !conjuncts_hold(&reached, setting->term)) {
                VEC_PUSH(inquirer->arena, &reached, *setting);
                VEC_PUSH(inquirer->arena, &inquirer->context, *setting);
            }
        }
    }
    const Term *range = campaign_int_range(inquirer->campaign);
    if (range) {
        Terms *terms = inquirer->terms;
        range = term_binary(terms, TERM_RANGE, term_number(terms, range->args[0]->number),
                            term_number(terms, range->args[1]->number));
        const Conjuncts limits = range_conjuncts(terms, ranged, range);
        VEC_APPEND(inquirer->arena, &inquirer->context, &limits);
    }
}

void inquirer_add(Inquirer *inquirer, Conjuncts *question, const Term *predicate) {
    frame_split(inquirer->frame, predicate, (Origin){0}, inquirer->arena, question);
}

void inquirer_add_all(Inquirer *inquirer, Conjuncts *question, const TermList *predicates) {
    FOR_EACH (predicate, predicates) {
        inquirer_add(inquirer, question, *predicate);
    }
}

// Gives the request its name and its deadline.
static Verdict decide(Inquirer *inquirer, const Template *template, Request request) {
    Campaign *campaign = inquirer->campaign;
    if (campaign_must_stop(campaign)) {
        return (Verdict){.reason = campaign_reason_undecided(campaign)};
    }
    request.name = string_format(inquirer->arena, "%s_%zu", inquirer->name, ++inquirer->questions);
    request.deadline = campaign_search_deadline(campaign);
    Verdict verdict =
        verdict_without_assumptions(portfolio_decide(inquirer->portfolio, template, request), inquirer->arena);
    campaign_note_timeout(campaign, verdict.hit_deadline);
    if (verdict.status == STATUS_UNKNOWN && verdict.hit_deadline && campaign_must_stop(campaign)) {
        verdict.reason = campaign_reason_undecided(campaign);
    } else if (verdict.status == STATUS_UNKNOWN && !verdict.reason) {
        verdict.reason = "no method could decide it";
    }
    return verdict;
}

Verdict inquirer_ask_in(Inquirer *inquirer, const Frame *frame, const Conjuncts *question, bool is_quick) {
    Conjuncts all = {0};
    VEC_APPEND(inquirer->arena, &all, &inquirer->context);
    VEC_APPEND(inquirer->arena, &all, question);
    return decide(inquirer, frame_template(frame, &all, inquirer->arena), (Request){.is_quick = is_quick});
}

Verdict inquirer_ask(Inquirer *inquirer, const Conjuncts *question, bool is_quick) {
    return inquirer_ask_in(inquirer, inquirer->frame, question, is_quick);
}

Verdict inquirer_try(Inquirer *inquirer, const Term *predicate, bool is_quick) {
    Conjuncts question = {0};
    inquirer_add(inquirer, &question, predicate);
    return inquirer_ask(inquirer, &question, is_quick);
}

const char *inquirer_vacuity(Inquirer *inquirer, const Term *hypotheses, const Term *claim, const char *unmet) {
    Conjuncts all = {0};
    VEC_APPEND(inquirer->arena, &all, &inquirer->context);
    inquirer_add(inquirer, &all, hypotheses);
    const Template *template = vacuity_template(inquirer->frame, &all, claim, inquirer->arena);
    const Verdict verdict = decide(inquirer, template, (Request){.is_quick = true, .is_brief = true});
    return vacuity_reason(&verdict, unmet, inquirer->arena);
}

Truth inquirer_truth(const Inquirer *inquirer, const Term *predicate, const Witness *witness) {
    return evaluate(predicate, witness, inquirer->terms, campaign_search_deadline(inquirer->campaign)).truth;
}

TermList inquirer_pins(const Inquirer *inquirer, const Witness *witness) {
    TermList pins = {0};
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.part <= PART_INPUT && !bound->variable.definition) {
            VEC_PUSH(inquirer->arena, &pins,
                     term_binary(inquirer->terms, TERM_EQUAL, bound->variable.symbol, bound->term));
        }
    }
    return pins;
}

// Its value is NULL if it has none.
static Bound bound_of(const Inquirer *inquirer, Variable variable, const Term *expression, const Witness *witness) {
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.symbol == expression && !bound->variable.definition) {
            return (Bound){variable, bound->value, bound->term, bound->is_part};
        }
    }
    const Value *value =
        evaluate(expression, witness, inquirer->terms, campaign_search_deadline(inquirer->campaign)).value;
    return (Bound){variable, value, value ? value_term(inquirer->terms, value, expression->type, variable.shape) : NULL,
                   .is_part = false};
}

const Case *inquirer_case(Inquirer *inquirer, const Call *call, const Witness *witness) {
    Arena *arena = inquirer->arena;
    Witness own = {.carriers = witness->carriers, .assumed = witness->assumed};
    Template template = {0};
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.part == PART_CONSTANT) {
            VEC_PUSH(arena, &own.values, *bound);
        }
    }
    for (size_t i = 0; i < call->variables.count; i++) {
        const Bound bound = bound_of(inquirer, call->variables.items[i], call->values.items[i], witness);
        if (bound.value) {
            VEC_PUSH(arena, &own.values, bound);
        }
    }
    FOR_EACH (bound, &own.values) {
        VEC_PUSH(arena, &template.variables, bound->variable);
    }
    if (call->predicate) {
        VEC_PUSH(arena, &template.conjuncts, (Conjunct){.term = call->predicate, .role = ROLE_EFFECT});
    }
    return scribe_case(inquirer->scribe, &template, &own, NULL);
}

Call call_of(const Variables *variables, const Term *predicate, Arena *arena) {
    Call call = {.predicate = predicate};
    FOR_EACH (variable, variables) {
        VEC_PUSH(arena, &call.variables, *variable);
        VEC_PUSH(arena, &call.values, variable->symbol);
    }
    return call;
}

Formulas inquirer_formulas(Inquirer *inquirer, const TermList *predicates) {
    Formulas formulas = {0};
    FOR_EACH (predicate, predicates) {
        VEC_PUSH(inquirer->arena, &formulas, scribe_formula(inquirer->scribe, *predicate));
    }
    return formulas;
}

const Term *inquirer_all(const Inquirer *inquirer, const TermList *predicates) {
    return term_junction(inquirer->terms, TERM_AND, predicates->items, predicates->count);
}

void inquirer_tell(const Inquirer *inquirer, const char *stage, size_t done, size_t total) {
    const Observer observer = campaign_options(inquirer->campaign)->observer;
    if (observer.tell) {
        observer.tell(observer.context, stage, done, total);
    }
}
