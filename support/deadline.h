// When long work must stop: at a wall-clock time, or when the user interrupts.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// A zeroed Deadline never passes.
typedef struct {
    double at;                      // by clock_seconds; 0 for no time limit
    const atomic_bool *interrupted; // may be NULL
} Deadline;

// Seconds on a clock that never goes back.
double clock_seconds(void);

// `outer`, or `seconds` from now if that is sooner. 0 seconds adds no limit.
Deadline deadline_within(Deadline outer, double seconds);
bool deadline_passed(Deadline deadline);
bool deadline_was_interrupted(Deadline deadline);

// Why it has passed, as a clause.
const char *deadline_cause(Deadline deadline);
