// What could follow the start of a line.
#pragma once

#include "repl/shell.h"

typedef struct {
    const char *typed; // the word so far, without an opening quote
    bool is_quoted;
    Strings words; // that start with it, each once; a folder ends with a slash
} Continuations;

Continuations continuations_of(const Language *language, void *state, const char *line, Arena *arena);
