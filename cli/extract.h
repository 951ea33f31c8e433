// ttf extract: writes a C function as Z, and reports the obligations that fail.
#pragma once

#include "cli/commands.h"

ExitStatus run_extract(const Options *options, Diagnostics *diagnostics);
