// The commands of the program: one table, which also gives their help.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

// Runs the command that the words after the program's name ask for.
ExitStatus commands_run(const Strings *words);
