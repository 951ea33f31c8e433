// The commands that list operations, tactics and constants.
#include <strings.h>

#include "campaign/constants/settings.h"
#include "repl/command_io.h"
#include "repl/commands.h"
#include "tactics/arguments.h"
#include "template/operations.h"

static void put_item(Flow *flow, Emphasis emphasis, const char *name, const char *remark) {
    flow_begin(flow, "", "    ");
    flow_put(flow, 0, emphasis, name);
    if (remark) {
        flow_put(flow, 2, EMPHASIS_FAINT, remark);
    }
    flow_end(flow);
}

void prompt_showloadedops(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    Flow flow = answer_flow(call);
    const Operations operations = theory_operations(campaign_theory(project->campaign), call->arena);
    FOR_EACH (operation, &operations) {
        Strings remarks = {0};
        if (operation->part_of) {
            VEC_PUSH(call->arena, &remarks, string_format(call->arena, "part of %s", operation->part_of->name));
        }
        if (campaign_target(project->campaign, operation->name)) {
            VEC_PUSH(call->arena, &remarks, "selected");
        }
        put_item(&flow, operation->part_of ? EMPHASIS_PLAIN : EMPHASIS_BOLD, operation->name->name,
                 remarks.count ? string_format(call->arena, "(%s)", string_join(call->arena, &remarks, "; ")) : NULL);
    }
    if (!operations.count) {
        answer(call, "There is no operation: no schema has a primed or ! component, other than an initialisation.");
    }
}

void prompt_showselops(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    FOR_EACH (target, campaign_targets(project->campaign)) {
        answer(call, "%s", (*target)->name->name);
    }
    if (!campaign_targets(project->campaign)->count) {
        answer(call, "No operation is selected.");
    }
}

static void put_tactic(Flow *flow, const Tactic *tactic) {
    flow_begin(flow, "", "    ");
    flow_put(flow, 0, EMPHASIS_BOLD, tactic->name);
    flow_put(flow, 1, EMPHASIS_PLAIN, tactic->usage);
    flow_end(flow);
    flow_put_paragraph(flow, "    ", "    ", tactic->summary);
}

void prompt_showtactics(Call *call) {
    Flow flow = answer_flow(call);
    for (size_t i = 0; tactic_at(i); i++) {
        put_tactic(&flow, tactic_at(i));
    }
    answer(call, "`suggest OPERATION` writes lines that use them.");
}

void prompt_help(Call *call) {
    if (strcasecmp("DNF", span_text(call->arguments, call->arena)) == 0) {
        answer(call, "DNF, disjunctive normal form: one class for each way through the operation's disjunctions and "
                     "implications. `selop` applies it.");
        return;
    }
    for (size_t i = 0; tactic_at(i); i++) {
        const Tactic *tactic = tactic_at(i);
        if (strcasecmp(tactic->name, span_text(call->arguments, call->arena)) == 0) {
            Flow flow = answer_flow(call);
            put_tactic(&flow, tactic);
            fprintf(flow.out, "\nFor example:\n  addtactic CLASS %s %s\n\n", tactic->name, tactic->example);
            answer(call, "`suggest OPERATION %s` writes such lines for your specification.", tactic->name);
            return;
        }
    }
    if (call->arguments.length && !language_find(shell_language(call), span_text(call->arguments, call->arena))) {
        report_no_command(call, call->arguments);
    } else {
        shell_help(call);
    }
}

// The right side of the equation among `equations` that gives `constant` its value, or NULL.
static const Term *value_among(const Conjuncts *equations, const Term *constant) {
    FOR_EACH (equation, equations) {
        if (equation->term->args[0] == constant) {
            return equation->term->args[1];
        }
    }
    return NULL;
}

void prompt_showaxdefs(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    const Campaign *campaign = project->campaign;
    const Notation notation = {campaign_theory(campaign), MARKUP_UNICODE, .elements = campaign_choice(campaign)->names};
    const Variables *constants = &theory_axioms(campaign_theory(campaign))->variables;
    Flow flow = answer_flow(call);
    FOR_EACH (constant, constants) {
        const Term *set = value_among(campaign_settings(campaign), constant->symbol);
        const Term *chosen = value_among(&campaign_choice(campaign)->values, constant->symbol);
        const Term *value = set ? set : constant->definition ? constant->definition : chosen;
        put_item(&flow, EMPHASIS_PLAIN,
                 string_format(call->arena, "%s %s %s", term_string(call->arena, constant->symbol, &notation),
                               value ? "=" : ":", term_string(call->arena, value ? value : constant->shape, &notation)),
                 set                    ? "(from setaxdef)"
                 : constant->definition ? "(from the axioms)"
                 : chosen               ? "(chosen for the suite)"
                                        : "(no value yet)");
    }
    if (!constants->count) {
        answer(call, "There is no axiomatic constant.");
    }
}
