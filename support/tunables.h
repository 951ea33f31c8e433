// The rows of support/tunables.def, as integer constants.
//
// A tunable says how hard to try, or what to prefer. Within its range it may change the time, the classes, the values
// in cases and what stays unknown, but it never makes a verdict wrong.
//
// Include this from sources only, since a change to the table recompiles all that includes it.
#pragma once

enum {
#define TUNABLE(name, value, least, greatest, meaning) name = (value),
#include "support/tunables.def"
#undef TUNABLE
};

// Macros that hide the rows which the build overrides. See cmake/Tunables.cmake.
#ifdef TTF_TUNED_ROWS
#include TTF_TUNED_ROWS
#endif
