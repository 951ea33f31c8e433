// Finds the name that a misspelt one was probably meant to be.
//
//     Suggestion suggestion = {.written = "balanse"};
//     suggestion_consider(&suggestion, "balance"); ...
//     if (suggestion.best) { ... }
#pragma once

#include <stddef.h>

typedef struct {
    const char *written;
    const char *best; // the first of the closest candidates, or NULL while none is close
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
