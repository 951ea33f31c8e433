// The files that a command's options name, for the guard (support/guard.h).
#pragma once

#include "cli/options.h"

// Gives the diagnostics a guard. It knows the inputs that the options name, some of which only other programs read.
void outputs_guard(const Options *options, Diagnostics *diagnostics);

// Whether all the outputs can be written, each to a file of its own. Ask once the inputs are read, and before the long
// work. False if an error was reported.
bool outputs_check(const Options *options, Diagnostics *diagnostics);
