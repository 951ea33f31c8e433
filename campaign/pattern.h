// Patterns for names: PCRE2 expressions that must match the whole name.
#pragma once

#include "support/diagnostics.h"

typedef struct Pattern Pattern;

// NULL if an error was reported. `label`, such as "--op", says where the text came from.
const Pattern *pattern_new(const char *text, const char *label, Arena *arena, Diagnostics *diagnostics);

// A pattern also matches the name that is its own text, such as Ready?. One thread at a time may ask.
bool pattern_matches(const Pattern *pattern, const char *name);
