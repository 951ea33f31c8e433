// The commands of the program: one table, which also gives their help.
#pragma once

#include "cli/options.h"

typedef enum {
    EXIT_DECIDED = 0,
    EXIT_FINDING = 1,
    EXIT_UNUSABLE = 2, // the input, the options or the environment
    EXIT_UNKNOWN = 3,
} ExitStatus;

// Runs the command that the words after the program's name ask for.
ExitStatus commands_run(const Strings *words);
