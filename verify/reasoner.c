// A topic is one unit of work for a portfolio, in a frame over its variables. Each question is a template in that
// frame.
#include "verify/reasoner.h"

#include "campaign/constants/ranges.h"
#include "campaign/constants/settings.h"
#include "campaign/constants/vacuity.h"
#include "template/build.h"
#include "zeval/evaluate.h"

Reasoner reasoner_open(Campaign *campaign, Theory *theory) {
    Arena *arena = theory_arena(theory);
    return (Reasoner){campaign,
                      theory,
                      theory_terms(theory),
                      arena,
                      portfolio_open(campaign_solvers(campaign)),
                      .renderer = renderer_new(theory, arena)};
}

Reasoner reasoner_in(const Reasoner *reasoner, Theory *theory) {
    Reasoner other = *reasoner;
    other.theory = theory;
    return other;
}

Cut reasoner_close(Reasoner *reasoner, Diagnostics *diagnostics) {
    portfolio_close(reasoner->portfolio);
    solvers_report_troubles(campaign_solvers(reasoner->campaign), diagnostics);
    return campaign_blank_suite(reasoner->campaign, SUITE_TESTS, reasoner->arena)->cut;
}

void reasoner_begin(Reasoner *reasoner, const char *name, const Variables *variables) {
    Schema *schema = NEW(reasoner->arena, Schema);
    *schema = (Schema){.name = name, .variables = *variables, .predicate = term_truth(reasoner->terms, true)};
    reasoner->name = name;
    reasoner->frame = frame_new(reasoner->theory, schema);
    reasoner->context = (Conjuncts){0};
    portfolio_begin(reasoner->portfolio, reasoner->terms);
    renderer_begin(reasoner->renderer, reasoner->terms);
}

void reasoner_impose(Reasoner *reasoner, const Conjuncts *settings, const Term *subject, const Variables *ranged) {
    Conjuncts reached = {0};
    VEC_PUSH(reasoner->arena, &reached, (Conjunct){.term = subject});
    for (size_t before = 0; before != reached.count && settings->count;) {
        before = reached.count;
        const Template *template = frame_template(reasoner->frame, &reached, reasoner->arena);
        FOR_EACH (setting, settings) {
            const Term *name = setting->term->args[0];
            if ((name->op != TERM_CONSTANT || variables_find(&template->variables, name)) &&
                !conjuncts_hold(&reached, setting->term)) {
                VEC_PUSH(reasoner->arena, &reached, *setting);
                VEC_PUSH(reasoner->arena, &reasoner->context, *setting);
            }
        }
    }
    const Term *range = campaign_int_range(reasoner->campaign);
    if (range) {
        Terms *terms = reasoner->terms;
        range = term_binary(terms, TERM_RANGE, term_number(terms, range->args[0]->number),
                            term_number(terms, range->args[1]->number));
        const Conjuncts limits = range_conjuncts(terms, ranged, range);
        VEC_APPEND(reasoner->arena, &reasoner->context, &limits);
    }
}

void reasoner_add(Reasoner *reasoner, Conjuncts *question, const Term *predicate) {
    frame_split(reasoner->frame, predicate, (Origin){0}, reasoner->arena, question);
}

void reasoner_add_all(Reasoner *reasoner, Conjuncts *question, const TermList *predicates) {
    FOR_EACH (predicate, predicates) {
        reasoner_add(reasoner, question, *predicate);
    }
}

// Gives the request its name and its deadline.
static Verdict decide(Reasoner *reasoner, const Template *template, Request request) {
    Campaign *campaign = reasoner->campaign;
    if (campaign_must_stop(campaign)) {
        return (Verdict){.reason = campaign_reason_undecided(campaign)};
    }
    request.name = string_format(reasoner->arena, "%s_%zu", reasoner->name, ++reasoner->questions);
    request.deadline = campaign_search_deadline(campaign);
    Verdict verdict =
        verdict_without_assumptions(portfolio_decide(reasoner->portfolio, template, request), reasoner->arena);
    campaign_note_timeout(campaign, verdict.hit_deadline);
    if (verdict.status == STATUS_UNKNOWN && verdict.hit_deadline && campaign_must_stop(campaign)) {
        verdict.reason = campaign_reason_undecided(campaign);
    } else if (verdict.status == STATUS_UNKNOWN && !verdict.reason) {
        verdict.reason = "no method could decide it";
    }
    return verdict;
}

Verdict reasoner_ask_in(Reasoner *reasoner, const Frame *frame, const Conjuncts *question, bool is_quick) {
    Conjuncts all = {0};
    VEC_APPEND(reasoner->arena, &all, &reasoner->context);
    VEC_APPEND(reasoner->arena, &all, question);
    return decide(reasoner, frame_template(frame, &all, reasoner->arena), (Request){.is_quick = is_quick});
}

Verdict reasoner_ask(Reasoner *reasoner, const Conjuncts *question, bool is_quick) {
    return reasoner_ask_in(reasoner, reasoner->frame, question, is_quick);
}

Verdict reasoner_try(Reasoner *reasoner, const Term *predicate, bool is_quick) {
    Conjuncts question = {0};
    reasoner_add(reasoner, &question, predicate);
    return reasoner_ask(reasoner, &question, is_quick);
}

const char *reasoner_vacuity(Reasoner *reasoner, const Term *hypotheses, const Term *claim, const char *unmet) {
    Conjuncts all = {0};
    VEC_APPEND(reasoner->arena, &all, &reasoner->context);
    reasoner_add(reasoner, &all, hypotheses);
    const Template *template = vacuity_template(reasoner->frame, &all, claim, reasoner->arena);
    const Verdict verdict = decide(reasoner, template, (Request){.is_quick = true, .is_brief = true});
    return vacuity_reason(&verdict, unmet, reasoner->arena);
}

Truth reasoner_truth(const Reasoner *reasoner, const Term *predicate, const Witness *witness) {
    return evaluate(predicate, witness, reasoner->terms, campaign_search_deadline(reasoner->campaign)).truth;
}

TermList reasoner_pins(const Reasoner *reasoner, const Witness *witness) {
    TermList pins = {0};
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.part <= PART_INPUT && !bound->variable.definition) {
            VEC_PUSH(reasoner->arena, &pins,
                     term_binary(reasoner->terms, TERM_EQUAL, bound->variable.symbol, bound->term));
        }
    }
    return pins;
}

// Its value is NULL if it has none.
static Bound bound_of(const Reasoner *reasoner, Variable variable, const Term *expression, const Witness *witness) {
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.symbol == expression && !bound->variable.definition) {
            return (Bound){variable, bound->value, bound->term, bound->is_part};
        }
    }
    const Value *value =
        evaluate(expression, witness, reasoner->terms, campaign_search_deadline(reasoner->campaign)).value;
    return (Bound){variable, value, value ? value_term(reasoner->terms, value, expression->type, variable.shape) : NULL,
                   .is_part = false};
}

const Case *reasoner_case(Reasoner *reasoner, const OperationCall *call, const Witness *witness) {
    Arena *arena = reasoner->arena;
    Witness own = {.carriers = witness->carriers, .assumed = witness->assumed};
    Template template = {0};
    FOR_EACH (bound, &witness->values) {
        if (bound->variable.part == PART_CONSTANT) {
            VEC_PUSH(arena, &own.values, *bound);
        }
    }
    for (size_t i = 0; i < call->variables.count; i++) {
        const Bound bound = bound_of(reasoner, call->variables.items[i], call->values.items[i], witness);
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
    return renderer_case(reasoner->renderer, &template, &own, NULL);
}

OperationCall call_of(const Variables *variables, const Term *predicate, Arena *arena) {
    OperationCall call = {.predicate = predicate};
    FOR_EACH (variable, variables) {
        VEC_PUSH(arena, &call.variables, *variable);
        VEC_PUSH(arena, &call.values, variable->symbol);
    }
    return call;
}

Formulas reasoner_formulas(Reasoner *reasoner, const TermList *predicates) {
    Formulas formulas = {0};
    FOR_EACH (predicate, predicates) {
        VEC_PUSH(reasoner->arena, &formulas, renderer_formula(reasoner->renderer, *predicate));
    }
    return formulas;
}

const Term *reasoner_all(const Reasoner *reasoner, const TermList *predicates) {
    return term_junction(reasoner->terms, TERM_AND, predicates->items, predicates->count);
}

void reasoner_report_progress(const Reasoner *reasoner, const char *stage, size_t done, size_t total) {
    const Observer observer = campaign_options(reasoner->campaign)->observer;
    if (observer.tell) {
        observer.tell(observer.context, stage, done, total);
    }
}
