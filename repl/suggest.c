// Offers what a strategy of each tactic would do to a class, which it learns by doing that and taking it back.
#include "repl/commands.h"
#include "repl/names.h"
#include "repl/speech.h"
#include "repl/steps.h"
#include "tactics/arguments.h"

// Whether one of the classes was made by this tactic on this term.
static bool is_among(const Split *split, const Tasks *classes) {
    FOR_EACH (task, classes) {
        if (task->class->subject == split->subject && string_equal(task->class->tactic, split->tactic)) {
            return true;
        }
    }
    return false;
}

static void add_lines(Call *call, Campaign *campaign, Task site, const Tactic *tactic, Strings *lines) {
    Tree *tree = site.target->tree;
    const Workbench bench = campaign_workbench(campaign, tree);
    Tasks applied = classes_from(site, call->arena);
    for (const Class *above = site.class->parent; above; above = above->parent) {
        VEC_PUSH(call->arena, &applied, (Task){site.target, above});
    }
    const Checkpoint checkpoint = tree_checkpoint(tree);
    const size_t mark = frame_mark(tree->frame);
    strategy_apply(&(Strategy){.tactics = {&tactic, 1, 1}}, &bench, task_class(site));
    const Tasks tried = classes_from(site, call->arena);
    tree_rewind(tree, checkpoint);
    Splits splits = {0};
    tactic->suggest(&bench, site.class, call->arena, &splits);
    frame_rewind(tree->frame, mark);
    Map seen = {0};
    FOR_EACH (split, &splits) {
        if (is_among(split, &tried) && !is_among(split, &applied) && !map_get_name(&seen, split->arguments)) {
            map_put_name(call->arena, &seen, split->arguments, split);
            VEC_PUSH(
                call->arena, lines,
                string_format(call->arena, "addtactic %s %s %s", site.class->name, tactic->name, split->arguments));
        }
    }
}

static void suggest_for(Call *call, const Project *project, Task site, const Strategy *strategy, Strings *lines) {
    if (!site.class->parent) {
        FOR_EACH (disjunct, &site.class->children) {
            suggest_for(call, project, (Task){site.target, *disjunct}, strategy, lines);
        }
        return;
    }
    const Status status = class_status(project, site);
    FOR_EACH (tactic, &strategy->tactics) {
        if ((status == STATUS_COVERED || status == STATUS_UNKNOWN) && !deadline_passed(call->deadline)) {
            add_lines(call, project->campaign, site, *tactic, lines);
        }
    }
}

// An operation that is not selected gets a tree for the moment, and the line that selects it.
static void select_for_now(Call *call, Project *project, Span pattern, Strings *lines) {
    const Globals operations = operations_named(project, pattern, &(Diagnostics){.arena = call->arena});
    FOR_EACH (operation, &operations) {
        if (!project_target(project, *operation)) {
            campaign_add_operation(project->campaign, *operation);
            VEC_PUSH(call->arena, lines, string_format(call->arena, "selop %s", (*operation)->name));
        }
    }
}

static bool read_tactics(Call *call, Span names, Strategy *strategy) {
    if (names.length) {
        return strategy_read(span_text(names, call->arena), call->arena, strategy, call->diagnostics);
    }
    for (size_t i = 0; tactic_at(i); i++) {
        VEC_PUSH(call->arena, &strategy->tactics, tactic_at(i));
    }
    return true;
}

void prompt_suggest(Call *call) {
    Project *project = workspace_project(call);
    Span rest = call->arguments;
    const Span pattern = span_take_word(&rest);
    Strategy strategy = {0};
    if (project && !pattern.length) {
        report_usage(call, (Span){0}, "an operation or class is missing");
    }
    if (!project || !pattern.length || !read_tactics(call, rest, &strategy)) {
        return;
    }
    Strings lines = {0};
    const Targets *targets = &project->campaign->targets;
    const size_t selected = targets->count;
    if (!classes_named(project, pattern, &(Diagnostics){.arena = call->arena}).count) {
        select_for_now(call, project, pattern, &lines);
    }
    const Tasks named = classes_named(project, pattern, call->diagnostics);
    const Tasks sites = classes_topmost(&named, call->arena);
    const size_t selections = lines.count;
    FOR_EACH (site, &sites) {
        suggest_for(call, project, *site, &strategy, &lines);
    }
    while (targets->count > selected) {
        project_unselect(project, VEC_LAST(targets));
    }
    FOR_EACH (line, &lines) {
        fprintf(call->console->out, "%s\n", *line);
    }
    if (deadline_passed(call->deadline)) {
        answer(call, "# The list was cut short.");
    } else if (sites.count && lines.count == selections) {
        answer(call, "# There is nothing more to suggest.");
    }
}
