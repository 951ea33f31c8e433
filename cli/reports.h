// The commands that write a report instead of a suite: `cover`, `diff` and `prove --relation`.
#pragma once

#include "cli/commands.h"

ExitStatus run_cover(const Options *options, Diagnostics *diagnostics);
ExitStatus run_diff(const Options *options, Diagnostics *diagnostics);

// Decides relations if there are any, and otherwise conjectures.
ExitStatus run_proofs(const Options *options, Diagnostics *diagnostics);
