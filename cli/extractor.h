// Finds and runs ttf-extract, the optional program that reads C.
#pragma once

#include "cli/options.h"

// What to tell a user who lacks it.
extern const char extractor_advice[];

// Beside ttf's own executable, in ../libexec/ttf from there, or on PATH. NULL if it is in none.
const char *extractor_find(Arena *arena);

// What it writes about `function` of the C file, given the options' flags and bound and further `words`, which
// extract/main.c describes. Its diagnostics go to standard error. NULL if it failed, which counts as an error.
const char *extractor_run(const Options *options, const char *file, const char *function, const Strings *words,
                          Diagnostics *diagnostics);

void words_add(Arena *arena, Strings *words, const char *key, const char *value);
