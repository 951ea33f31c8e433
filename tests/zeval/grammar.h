// Seeded random phrases.
#pragma once

#include <stdint.h>

#include "support/text.h"

// A row is a letter and its phrases, each after a #. In a phrase, a row's letter stands for one of that row's phrases.
// The first three of a row hold no such letters.
typedef struct {
    const char *const *rows;
    size_t count;
    uint64_t seed;
} Grammar;

void grammar_write(Grammar *grammar, Text *out, char letter, size_t depth);

// `usual`, unless the environment's TTF_TEST_ROUNDS asks for a longer run.
size_t random_rounds(size_t usual);
