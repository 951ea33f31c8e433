// Local search: changes the values of a template's variables until its conjuncts are true. Failure proves nothing.
#pragma once

#include "machine/machine.h"

// Starts from the values that the slots hold, and draws typical ones for the others. Conjuncts without variables are
// left to the caller. It gives up at the evaluator's step limit, or on a conjunct that it has mended `patience` times.
// Returns whether the slots now hold a solution.
bool local_search(Machine *machine, size_t patience);
