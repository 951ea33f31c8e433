// Fastest's fastest.conf, and where its other files are looked for.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    size_t classes;      // MAX_DNF_CLASSES
    size_t combinations; // MAX_PREDS_TO_ANALIZE: how many are looked at to find the classes
    size_t factors;      // MAX_DNF_PREDS_TO_MULTIPLY: with so many there is no DNF
    size_t milliseconds; // SETLOG_TIMEOUT, or 0 if it is not set
} Limits;

// The file of this name in the current folder, or else in lib/conf below it. NULL if there is none.
const char *configuration_path(const char *name, Arena *arena);

// Fastest's defaults, as changed by fastest.conf. A value that cannot be used is reported and changes nothing.
Limits configuration_limits(Arena *arena, Diagnostics *diagnostics);
