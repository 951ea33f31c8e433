// Undo restores a snapshot where it can. Otherwise it takes the earlier steps again, on the specification as it was
// read then, so it never depends on what a file holds now.
#include "repl/workspace.h"

#include "repl/carry.h"
#include "repl/speech.h"
#include "repl/steps.h"
#include "tactics/arguments.h"

Project *workspace_project(Call *call) {
    Project *project = ((Workspace *)call->state)->project;
    if (project) {
        campaign_set_deadline(project->campaign, call->deadline);
    } else {
        report_error(call->diagnostics, (Span){0}, "no specification is loaded");
        report_note(call->diagnostics, (Span){0}, "`loadspec FILE` loads one");
    }
    return project;
}

static Milestone milestone_of(const Call *call) {
    Workspace *workspace = call->state;
    Project *project = workspace->project;
    const Span line = call->arguments.length ? span_join(call->name, call->arguments) : call->name;
    Milestone milestone = {.command = span_text(line, workspace->arena)};
    if (project) {
        milestone.setup = project->setup;
        milestone.snapshot =
            project_snapshot(project, workspace->milestones.count ? VEC_LAST(&workspace->milestones).snapshot : NULL);
        VEC_APPEND(workspace->arena, &milestone.steps, &project->steps);
    }
    return milestone;
}

bool workspace_step(Call *call, StepKind kind, Span pattern, Span arguments) {
    Workspace *workspace = call->state;
    Project *project = workspace_project(call);
    if (!project) {
        return false;
    }
    const Milestone milestone = milestone_of(call);
    if (!step_take(project, kind, pattern, arguments, call->diagnostics)) {
        project_restore(project, milestone.snapshot);
        return false;
    }
    VEC_PUSH(workspace->arena, &workspace->milestones, milestone);
    return true;
}

Project *workspace_open(Call *call, const Setup *setup) {
    CampaignOptions options = call->console->options;
    options.deadline = call->deadline;
    return project_open(setup, options, ((Workspace *)call->state)->arena, call->diagnostics);
}

// Diagnostics may point into the project that ends.
static void install(Call *call, Project *project) {
    Workspace *workspace = call->state;
    shell_flush(call);
    project_close(workspace->project);
    workspace->project = project;
    workspace->notices = (Map){0};
    FOR_EACH (milestone, &workspace->milestones) {
        milestone->snapshot = NULL;
    }
}

void workspace_replace(Call *call, Project *project) {
    Workspace *workspace = call->state;
    VEC_PUSH(workspace->arena, &workspace->milestones, milestone_of(call));
    install(call, project);
}

// Closes a project whose steps the deadline cut short.
static bool is_finished(Call *call, Project *project) {
    if (!project->campaign->is_cut_short) {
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
    *dropped = carry_steps(((Workspace *)call->state)->project, fresh, call->diagnostics);
    if (!is_finished(call, fresh)) {
        return false;
    }
    workspace_replace(call, fresh);
    return true;
}

static bool rebuild_as(Call *call, const Milestone *milestone) {
    Project *project = NULL;
    if (milestone->setup.specification) {
        project = workspace_open(call, &milestone->setup);
        if (!project) {
            return false;
        }
        FOR_EACH (step, &milestone->steps) {
            step_retake(project, step, step->leaves ? step->leaves : step->pattern, call->diagnostics);
        }
        if (!is_finished(call, project)) {
            return false;
        }
    }
    install(call, project);
    return true;
}

void prompt_undo(Call *call) {
    Workspace *workspace = call->state;
    if (!workspace->milestones.count) {
        report_error(call->diagnostics, (Span){0}, "there is nothing to undo");
        return;
    }
    const Milestone last = VEC_LAST(&workspace->milestones);
    if ((last.snapshot && project_restore(workspace->project, last.snapshot)) || rebuild_as(call, &last)) {
        workspace->milestones.count--;
        workspace->notices = (Map){0};
        answer(call, "Undid `%s`.", last.command);
    }
}
