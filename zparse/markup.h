// Names and symbols, in each way that they are written.
//
// Inside the program a name has one *canonical* spelling, whatever markup it was read from:
//   - a word has a plain _, then its subscripts, then its strokes: Withdraw_SP_3, amount?, x_1' (also written x'_1)
//   - a symbol is its usual LaTeX command: \cup, \nat_1, \alpha, \#; one that has no command stays as written
//   - an operator is its words with a lone _ for each operand, separated by spaces: "_ \cup _", "\seq _";
//     its strokes come last: "_ + _'"
//   - the user's own Δ and Ξ schemas are "\Delta S" and "\Xi S"
#pragma once

#include "support/text.h"

typedef enum { MARKUP_LATEX, MARKUP_UNICODE } Markup;

// Writes a canonical name, keyword or bracket (\forall, @, \{, \lblot, \negate) so that it reads back as itself.
void markup_put(Text *out, const char *canonical, Markup markup);
const char *markup_string(Arena *arena, const char *canonical, Markup markup);

// The length of a canonical name without its trailing ' ? and ! marks.
size_t name_stem_length(const char *name);

// `name` with the canonical `decoration`, which may be empty: x' with _1 is x_1'.
const char *name_decorated(Arena *arena, const char *name, const char *decoration);
