// The ttf> prompt.
#pragma once

#include "repl/shell.h"

// Runs the commands of the console's input or script. Away from a terminal, the status is that of their results.
ExitStatus repl_run(const Console *console);
