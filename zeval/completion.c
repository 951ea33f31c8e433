// There are two stages. The first binds the constants that constructors' domains depend on, since until then no
// value of those free types can be made. The second binds all the others.
#include "zeval/completion.h"

#include "support/tunables.h"
#include "template/build.h"
#include "zeval/extension.h"
#include "zeval/sets/sets.h"

void admit_template(Evaluator *e, const Template *template) {
    FOR_EACH (variable, &template->variables) {
        entry_of(e, variable->symbol)->definition = variable->definition;
        if (variable->definition) {
            VEC_PUSH(e->arena, &e->roots, variable->definition);
        }
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        VEC_PUSH(e->arena, &e->roots, conjunct->term);
    }
}

bool holds_by_construction(const Template *template, const Conjunct *conjunct) {
    const Variable *constant = conjunct->defines ? variables_find(&template->variables, conjunct->defines) : NULL;
    return constant && constant->definition && constant->definition->is_total;
}

static void mark_in_types(Completion *completion, const Term *term) {
    const TermEntries *inputs = entry_inputs(completion->e, entry_of(completion->e, term));
    FOR_EACH (input, inputs) {
        const Term *assigned = map_get(&completion->assigned, (*input)->term);
        if (!(*input)->is_in_types) {
            (*input)->is_in_types = true;
            if (assigned) {
                mark_in_types(completion, assigned);
            }
        }
    }
}

static bool is_of_first_stage(Evaluator *e, const Term *term) {
    const TermEntries *inputs = entry_inputs(e, entry_of(e, term));
    FOR_EACH (input, inputs) {
        if (!(*input)->is_in_types) {
            return false;
        }
    }
    return true;
}

// Binds a variable whose assigned term is ready, and leaves any other to the search. False if the term has no value.
static bool add_variable(Completion *completion, Search *search, const Variable *variable) {
    Evaluator *e = completion->e;
    const Term *assigned = map_get(&completion->assigned, variable->symbol);
    if (!assigned || !is_ready(e, assigned)) {
        search_add_variable(search, variable->symbol, variable->shape);
        if (assigned) {
            search_add_goal(search, (Goal){.term = term_binary(e->terms, TERM_EQUAL, variable->symbol, assigned)});
        }
        return true;
    }
    const Value *value = value_of(e, assigned);
    value = value ? settle(e, value, TUNE_LIST_LIMIT) : NULL;
    if (!value) {
        completion->failed = NULL;
        completion->failure = e->fault;
        completion->failure_cause = e->cause;
        return false;
    }
    bind_symbol(e, variable->symbol, value);
    return true;
}

// An axiom that defines or declares a defined constant, or mentions nothing else.
static bool is_about_definitions(Evaluator *e, const Conjunct *conjunct) {
    const Term *term = conjunct->term;
    return conjunct->role == ROLE_AXIOM &&
           (conjunct->defines || !entry_inputs(e, entry_of(e, term))->count ||
            (term->op == TERM_MEMBER && conjunct->is_declaration && entry_of(e, term->args[0])->definition));
}

static void add_goals(Completion *completion, Search *search, bool is_first) {
    Evaluator *e = completion->e;
    FOR_EACH (conjunct, &completion->template->conjuncts) {
        if ((is_first && !is_of_first_stage(e, conjunct->term)) ||
            ((is_first || completion->is_lenient) && is_ready(e, conjunct->term)) ||
            holds_by_construction(completion->template, conjunct)) {
            continue;
        }
        const bool may_be_unknown = is_first || is_about_definitions(e, conjunct) || completion->is_lenient;
        const Term *part = declaration_of_part(e, completion->template, conjunct);
        const Term *term = part                     ? term_or(e->terms, conjunct->term, part)
                           : completion->is_lenient ? claim_about_part(e, completion->template, conjunct)
                                                    : conjunct->term;
        search_add_goal(search, (Goal){.term = term, .source = conjunct, .may_be_unknown = may_be_unknown});
    }
}

static void take_results(Completion *completion, const Search *search) {
    if (search->is_partial) {
        completion->is_partial = true;
        completion->cause = search->cause;
    }
    if (search->failure) {
        completion->failed = search->failed;
        completion->failure = search->failure;
        completion->failure_cause = search->failure_cause;
    }
    FOR_EACH (culprit, &search->culprits) {
        map_add(completion->e->arena, &completion->culprits, *culprit);
    }
}

static bool run_stage(Completion *completion, bool is_first);

static bool visit_first(Search *search, Belief belief) {
    (void)belief;
    return run_stage(search->context, false);
}

static bool visit_second(Search *search, Belief belief) {
    (void)belief;
    Completion *completion = search->context;
    return completion->visit(completion);
}

static bool run_stage(Completion *completion, bool is_first) {
    Evaluator *e = completion->e;
    const size_t mark = e->trail.count;
    Search search = search_new(e, AIM_FIND);
    search.width = completion->width;
    search.samples = completion->samples;
    search.first_attempt = completion->first_attempt;
    search.goal_steps = TUNE_DOUBTFUL_GOAL_STEPS;
    search.is_chronological = is_first;
    search.visit = is_first ? visit_first : visit_second;
    search.context = completion;
    bool has_values = true;
    FOR_EACH (variable, &completion->template->variables) {
        if (has_values && !variable->definition && entry_of(e, variable->symbol)->is_in_types == is_first) {
            has_values = add_variable(completion, &search, variable);
        }
    }
    bool is_stopped = false;
    if (has_values) {
        add_goals(completion, &search, is_first);
        is_stopped = search_run(&search);
        take_results(completion, &search);
    }
    unbind(e, mark);
    return is_stopped;
}

bool complete(Completion *completion) {
    bool has_first_stage = false;
    FOR_EACH (variable, &completion->template->variables) {
        if (variable->is_in_types) {
            mark_in_types(completion, variable->symbol);
            has_first_stage = true;
        }
    }
    return run_stage(completion, has_first_stage);
}
