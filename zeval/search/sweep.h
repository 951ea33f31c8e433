// Decides a quantifier over pairs of positions in n log n steps, where a search would take n^2. It serves "sorted",
// "no duplicates" and their kin:
//
//     \forall i, j : \dom s | i < j @ s~i \leq s~j
//     \forall i : \dom s @ \forall j : i + 1 \upto \# s @ s~i \neq s~j
#pragma once

#include "zeval/evaluator.h"

// False if the quantifier has another form, its sets are small, or some part of it has no value. Otherwise `truth` is
// what a search would give.
bool quantify_by_sweep(Evaluator *e, const Term *quantifier, Belief *truth);
