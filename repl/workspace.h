// What the prompt holds between commands: the project, and the history that `undo` uses.
#pragma once

#include "repl/project.h"
#include "repl/shell.h"

// The state before a command that changed it.
typedef struct {
    const char *command;
    Setup setup;        // without a specification if none was loaded
    Steps steps;        // shared with the project, which only appends; their sites may be stale
    Snapshot *snapshot; // NULL once it is old, or its project is closed
} UndoPoint;

typedef struct {
    Arena *arena;
    Project *project; // or NULL
    VEC(UndoPoint) undo_points;
    Map notices; // the messages that have been shown for this project
} Workspace;

static inline Workspace *workspace_of(const Call *call) {
    return call->state;
}

void workspace_close(Workspace *workspace);

// The project, with the call's deadline. NULL if an error was reported.
Project *workspace_project(Call *call);

// Takes a step that `undo` can take back. False if an error was reported: the state is then as before, though
// perhaps in a new project.
bool workspace_step(Call *call, StepKind kind, Span pattern, Span arguments);

// A project with no steps yet, which is not the workspace's. NULL if an error was reported.
Project *workspace_open(Call *call, const Setup *setup);

// Puts `project`, which may be NULL, in place of the present one, in a way that `undo` can take back.
void workspace_replace(Call *call, Project *project);

// Replaces the project with one that has another setup and the same steps, as far as they apply.
// False, with nothing changed, if an error was reported.
bool workspace_rebuild(Call *call, const Setup *setup, size_t *dropped);

void prompt_undo(Call *call);
