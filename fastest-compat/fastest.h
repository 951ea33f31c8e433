// The prompt that reads Fastest's commands.
#pragma once

#include "repl/shell.h"

// Runs the commands of the console's input or script. As in Fastest, a command that fails on the input does not set
// the status. A script stops at the first that does, and its status also tells of a class left undecided.
ExitStatus fastest_run(const Console *console);
