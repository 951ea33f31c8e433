// What a suite's formulas need, beyond the specification, to be read as Z.
#pragma once

#include "campaign/campaign.h"

// The glossary of a suite that the campaign has reported, or that was saved for its specification.
Glossary glossary_compile(Campaign *campaign, const Suite *suite, Arena *arena);

// The next name, command or numeral in LaTeX markup, with its subscripts and strokes. It moves `*at` past the word.
// NULL if there is none.
const char *latex_next_word(const char **at, Arena *arena);
