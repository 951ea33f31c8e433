// Undo restores a snapshot where it can. Otherwise it takes the earlier steps again, on the specification as it was
// read then, so it never depends on what a file holds now.
#include "repl/workspace.h"

#include "repl/carry.h"
#include "repl/command_io.h"
#include "repl/steps.h"
#include "tactics/arguments.h"

enum { SNAPSHOTS_KEPT = 20 };

Project *workspace_project(Call *call) {
    Project *project = workspace_of(call)->project;
    if (project) {
        campaign_set_deadline(project->campaign, call->deadline);
    } else {
        report_error(call->diagnostics, (Span){0}, "no specification is loaded");
        report_note(call->diagnostics, (Span){0}, "`loadspec FILE` loads one");
    }
    return project;
}

static UndoPoint undo_point_of(const Call *call) {
    Workspace *workspace = call->state;
    const Span line = call->arguments.length ? span_join(call->name, call->arguments) : call->name;
    UndoPoint undo_point = {.command = span_text(line, workspace->arena)};
    if (workspace->project) {
        undo_point.setup = workspace->project->setup;
        undo_point.steps = workspace->project->steps;
    }
    return undo_point;
}

static void drop_snapshots(Workspace *workspace, size_t spared) {
    for (size_t i = 0; i + spared < workspace->undo_points.count; i++) {
        snapshot_free(workspace->undo_points.items[i].snapshot);
        workspace->undo_points.items[i].snapshot = NULL;
    }
}

void workspace_close(Workspace *workspace) {
    drop_snapshots(workspace, 0);
    project_close(workspace->project);
    arena_free(workspace->arena);
}

Project *workspace_open(Call *call, const Setup *setup) {
    CampaignOptions options = call->console->options;
    options.deadline = call->deadline;
    return project_open(setup, options, workspace_of(call)->arena, call->diagnostics);
}

// Diagnostics may point into the project that ends.
static void install(Call *call, Project *project) {
    Workspace *workspace = call->state;
    shell_flush(call);
    project_close(workspace->project);
    workspace->project = project;
    workspace->notices = (Map){0};
    drop_snapshots(workspace, 0);
}

void workspace_replace(Call *call, Project *project) {
    UNSTOPPABLE;
    Workspace *workspace = call->state;
    VEC_PUSH(workspace->arena, &workspace->undo_points, undo_point_of(call));
    install(call, project);
}

// Closes a project whose steps the deadline cut short.
static bool is_finished(Call *call, Project *project) {
    if (!campaign_is_cut_short(project->campaign)) {
        return true;
    }
    diagnostics_truncate(call->diagnostics, 0);
    report_error(call->diagnostics, (Span){0}, "%s, so nothing was changed",
                 campaign_reason_undecided(project->campaign));
    project_close(project);
    return false;
}

bool workspace_rebuild(Call *call, const Setup *setup, size_t *dropped) {
    Project *fresh = workspace_open(call, setup);
    if (!fresh) {
        return false;
    }
    UNSTOPPABLE;
    *dropped = carry_steps(workspace_of(call)->project, fresh, call->diagnostics);
    if (!is_finished(call, fresh)) {
        return false;
    }
    workspace_replace(call, fresh);
    return true;
}

static bool rebuild_as(Call *call, const UndoPoint *undo_point) {
    Project *project = NULL;
    if (undo_point->setup.specification) {
        project = workspace_open(call, &undo_point->setup);
        if (!project) {
            return false;
        }
        FOR_EACH (step, &undo_point->steps) {
            // The same solvers find the same leaves, unless a search was cut short.
            const bool needs_names = step->leaves && step->follows_unknowns;
            step_retake(project, step, needs_names ? step->leaves : step->pattern, call->diagnostics);
        }
        if (!is_finished(call, project)) {
            return false;
        }
    }
    install(call, project);
    return true;
}

bool workspace_step(Call *call, StepKind kind, Span pattern, Span arguments) {
    UNSTOPPABLE;
    Workspace *workspace = call->state;
    Project *project = workspace_project(call);
    if (!project) {
        return false;
    }
    UndoPoint undo_point = undo_point_of(call);
    undo_point.snapshot = project_snapshot(project);
    if (step_take(project, kind, pattern, arguments, call->diagnostics)) {
        VEC_PUSH(workspace->arena, &workspace->undo_points, undo_point);
        drop_snapshots(workspace, SNAPSHOTS_KEPT);
        return true;
    }
    project_restore(project, undo_point.snapshot);
    if (!project_can_restore(project, undo_point.snapshot) && !deadline_passed(call->deadline)) {
        shell_flush(call);
        rebuild_as(call, &undo_point);
    }
    snapshot_free(undo_point.snapshot);
    return false;
}

void prompt_undo(Call *call) {
    UNSTOPPABLE;
    Workspace *workspace = call->state;
    if (!workspace->undo_points.count) {
        report_error(call->diagnostics, (Span){0}, "there is nothing to undo");
        return;
    }
    const UndoPoint *last = &VEC_LAST(&workspace->undo_points);
    if (last->snapshot && project_can_restore(workspace->project, last->snapshot)) {
        project_restore(workspace->project, last->snapshot);
        workspace->notices = (Map){0};
    } else if (!rebuild_as(call, last)) {
        return;
    }
    snapshot_free(last->snapshot);
    workspace->undo_points.count--;
    answer(call, "Undid `%s`.", last->command);
}
