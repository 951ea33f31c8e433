// The commands that change a project, apart from what they print.
#pragma once

#include "repl/project.h"

// Takes a step and adds it to the project's. False if an error was reported; restore a snapshot then.
// A search that the campaign's deadline cuts short is a step like any other.
bool step_take(Project *project, StepKind kind, Span pattern, Span arguments, Diagnostics *diagnostics);

// The same for a recorded step, on the classes or operations of `pattern`.
bool step_retake(Project *project, const Step *step, const char *pattern, Diagnostics *diagnostics);

// The step's command, for the classes or operations of `pattern`.
const char *step_line(const Step *step, const char *pattern, Arena *arena);

// The task's class, without const.
Class *task_class(Task task);
