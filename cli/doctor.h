// `ttf doctor`: which of the programs that ttf starts are there and work.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

ExitStatus run_doctor(const Options *options, Diagnostics *diagnostics);
