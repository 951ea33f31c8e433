// Runs a suite's cases against an implementation, through its adapter.
#pragma once

#include "campaign/campaign.h"

typedef struct {
    Strings command;      // the adapter: a path and its arguments
    Strings only;         // patterns for the classes whose cases are to run; none for all
    Strings operations;   // likewise for their operations
    double reply_timeout; // seconds for one reply
    bool is_saved;        // the suite was read from a file
} RunOptions;

// A copy of `suite` in which each chosen case has its Run, with notices of what was not tested and of an adapter that
// ended badly. It is an error if a run that was not stopped has no case. NULL after any other error.
Suite *run_suite(Campaign *campaign, const Suite *suite, const RunOptions *options, Diagnostics *diagnostics);
