// The plain form of a value: JSON that a program can read without knowing Z.
#pragma once

#include "template/print.h"
#include "zeval/value.h"
#include "zeval/witness.h"

// NULL if the value has no plain form.
const char *plain_text(const Bound *bound, const Notation *notation, const Terms *terms, Arena *arena);
