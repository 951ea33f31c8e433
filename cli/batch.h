// The commands that open a campaign, run it to its end and write its suite.
#pragma once

#include "cli/commands.h"

ExitStatus run_gen(const Options *options, Diagnostics *diagnostics);
ExitStatus run_solve(const Options *options, Diagnostics *diagnostics);
ExitStatus run_prove(const Options *options, Diagnostics *diagnostics);
