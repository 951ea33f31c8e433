// The commands that hand over to a prompt.
#pragma once

#include "cli/commands.h"

// Reads commands from the one file that the options name, or else from standard input.
ExitStatus run_prompt(const Options *options, Diagnostics *diagnostics);
