// Holds a command to --time-limit, Ctrl-C and SIGTERM.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

typedef ExitStatus LimitedCommand(const Options *options, void *context, Diagnostics *diagnostics);

// Calls `command` with options whose campaign.deadline starts now. One that has to be abandoned is reported as an
// error, and gives EXIT_UNKNOWN.
ExitStatus run_limited(LimitedCommand *command, const Options *options, void *context, Diagnostics *diagnostics);
