// The plain form of a value: JSON that a program can read without knowing Z.
#pragma once

#include <jansson.h>

#include "template/print.h"
#include "zeval/value.h"
#include "zeval/witness.h"

// The levels of lists and objects in a plain form. Jansson reads 2048, which leaves room for the suite around it.
enum { DEEPEST_PLAIN = 2040 };

// A number, or a string of digits if it is large.
json_t *plain_integer(Integer integer, Arena *arena);

// NULL if the value has no plain form.
const char *plain_text(const Bound *bound, const Notation *notation, const Terms *terms, Arena *arena);
