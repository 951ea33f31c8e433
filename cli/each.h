// --each: one command on many specifications, one after the other, with a table at the end.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

// Runs the command on one specification. It fills in `summary` if there are results.
typedef ExitStatus SingleCommand(const Options *options, Summary *summary, Diagnostics *diagnostics);

// What the table counts.
typedef enum { COLUMNS_NONE, COLUMNS_CASES, COLUMNS_BINDINGS, COLUMNS_ANSWERS } Columns;

// Runs `single` once, or with --each for each specification that the operands name.
ExitStatus run_once_or_each(SingleCommand *single, Columns columns, const Options *options, Diagnostics *diagnostics);
