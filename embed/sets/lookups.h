// Long displays of numbers, and long tables with numbers for keys. Solvers are slow on many equations for one unknown,
// so membership and application become a binary search.
#pragma once

#include "embed/sets/sets.h"

// NULL for any other set, or a value with bound variables.
Smt lookup_member(Embedder *e, const Form *set, const Form *value);

// Its form is NULL likewise.
Partial lookup_result(Embedder *e, const Form *table, const Form *argument);
