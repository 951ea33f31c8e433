// The commands of the program: one table, which also gives their help, the man page and the shells' completions.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

typedef struct {
    const char *name;
    const char *operands; // as in a usage line; empty if it takes none
    const char *summary;
    const char *description;
    const char *examples;
    unsigned groups;
    ExitStatus (*run)(const Options *options, Diagnostics *diagnostics);
} Command;

// NULL past the last.
const Command *command_at(size_t index);

// Runs the command that the words after the program's name ask for.
ExitStatus commands_run(const Strings *words);
