// Z as Fastest prints it: LaTeX with a space between any two tokens.
#pragma once

#include "template/theory.h"

// A canonical name, with a space after each \_.
const char *layout_name(const char *name, Arena *arena);

// An expression, an atom or a factor, as in a class.
const char *layout_term(const Theory *theory, const Term *term, Arena *arena);

// An equation of a case. `value` is LaTeX.
const char *layout_equation(const char *name, const char *value, Arena *arena);
