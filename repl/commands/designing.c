// The commands that grow and prune trees. Each takes effect at once, and says what it did.
#include <strings.h>

#include "campaign/standing.h"
#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/names.h"
#include "tactics/arguments.h"

static const Project *project_of(const Call *call) {
    return workspace_of(call)->project;
}

static void say_size(Call *call, const Target *target) {
    const Tree *tree = target->tree;
    const size_t disjuncts = tree->root->children.count;
    const size_t others = tree->classes.count - 1 - disjuncts;
    answer(call, "%s: %s%s%s.", target->name->name, counted(call->arena, disjuncts, "DNF class"),
           tree->covers_branches ? ", which take each branch but not each combination" : "",
           others ? string_format(call->arena, ", and %zu below", others) : "");
}

static bool select_some(Call *call, StepKind kind, Span pattern) {
    const size_t before = project_of(call) ? campaign_targets(project_of(call)->campaign)->count : 0;
    if (!workspace_step(call, kind, pattern, (Span){0})) {
        return false;
    }
    const Targets *targets = campaign_targets(project_of(call)->campaign);
    for (size_t i = before; i < targets->count; i++) {
        say_size(call, targets->items[i]);
    }
    if (before == targets->count) {
        answer(call, "Already selected.");
    }
    return true;
}

void prompt_selop(Call *call) {
    const Span pattern = expect_one(call, "an operation");
    if (pattern.length) {
        select_some(call, STEP_SELECT, pattern);
    }
}

void prompt_selopall(Call *call) {
    select_some(call, STEP_SELECT_ALL, (Span){0});
}

static void unselect_some(Call *call, StepKind kind, Span pattern) {
    const size_t before = project_of(call) ? campaign_targets(project_of(call)->campaign)->count : 0;
    if (workspace_step(call, kind, pattern, (Span){0})) {
        answer(call, "Dropped %s.",
               counted(call->arena, before - campaign_targets(project_of(call)->campaign)->count, "tree"));
    }
}

void prompt_unselop(Call *call) {
    const Span pattern = expect_one(call, "an operation");
    if (pattern.length) {
        unselect_some(call, STEP_UNSELECT, pattern);
    }
}

void prompt_unselallops(Call *call) {
    unselect_some(call, STEP_UNSELECT_ALL, (Span){0});
}

static void grow(Call *call, StepKind kind, Span pattern, Span arguments) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    Indices sizes = {0};
    FOR_EACH (target, campaign_targets(project->campaign)) {
        VEC_PUSH(call->arena, &sizes, (*target)->tree->classes.count);
    }
    if (!workspace_step(call, kind, pattern, arguments)) {
        return;
    }
    bool has_grown = false;
    for (size_t i = 0; i < sizes.count; i++) {
        const Classes *classes = &campaign_targets(project->campaign)->items[i]->tree->classes;
        const size_t added = classes->count - sizes.items[i];
        if (added) {
            answer(call, "Added %s: %s%s%s.", counted(call->arena, added, "class"),
                   classes->items[sizes.items[i]]->name, added > 1 ? " to " : "",
                   added > 1 ? VEC_LAST(classes)->name : "");
            has_grown = true;
        }
    }
    if (!has_grown) {
        answer(call, "Nothing there is split by that.");
    }
}

static bool is_misplaced_tactic(const Call *call, Span word) {
    Diagnostics ignored = {.arena = call->arena};
    return project_of(call) && tactic_named(span_text(word, call->arena), word, &ignored) &&
           !operations_named(project_of(call), word, &ignored).count;
}

void prompt_addtactic(Call *call) {
    Span rest = call->arguments;
    const Span pattern = pattern_take(&rest, call->arena);
    if (!rest.length || is_misplaced_tactic(call, pattern)) {
        report_usage(call, (Span){0}, "an operation or class comes first, and then a tactic");
    } else if (strcasecmp(span_text(rest, call->arena), "DNF") == 0) {
        answer(call, "DNF is applied when an operation is selected.");
    } else {
        grow(call, STEP_TACTIC, pattern, rest);
    }
}

void prompt_applystrategy(Call *call) {
    Span rest = call->arguments;
    const Span strategy = span_take_word(&rest);
    const Span pattern = pattern_take(&rest, call->arena);
    if (!pattern.length) {
        report_usage(call, (Span){0}, "a strategy comes first, and then an operation or class");
    } else if (expect_end(call, rest)) {
        grow(call, STEP_STRATEGY, pattern, strategy);
    }
}

void prompt_genalltt(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    FOR_EACH (target, campaign_targets(project->campaign)) {
        say_size(call, *target);
    }
    if (!campaign_targets(project->campaign)->count) {
        answer(call, "No operation is selected.");
    }
}

static size_t count_pruned(const Project *project) {
    size_t count = 0;
    FOR_EACH (target, campaign_targets(project->campaign)) {
        FOR_EACH (class, &(*target)->tree->classes) {
            count += standing_is_pruned(*target, *class);
        }
    }
    return count;
}

static void change_pruning(Call *call, StepKind kind) {
    const Project *project = workspace_project(call);
    const Span pattern = project ? expect_one(call, "a class") : (Span){0};
    if (!pattern.length) {
        return;
    }
    const size_t before = count_pruned(project);
    if (workspace_step(call, kind, pattern, (Span){0})) {
        const size_t after = count_pruned(project);
        answer(call, "%s %s.", kind == STEP_UNPRUNE ? "Restored" : "Pruned",
               counted(call->arena, after > before ? after - before : before - after, "class"));
    }
}

void prompt_prunefrom(Call *call) {
    change_pruning(call, STEP_PRUNE_FROM);
}

void prompt_prunebelow(Call *call) {
    change_pruning(call, STEP_PRUNE_BELOW);
}

void prompt_unprune(Call *call) {
    change_pruning(call, STEP_UNPRUNE);
}
