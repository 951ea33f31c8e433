// The path that one binding takes through a predicate.
#pragma once

#include "verify/reasoner.h"

// For a predicate that is true at `witness`: literals that are true there too, and that together make it true for any
// binding. Each disjunction and each \IF has gone the way that it goes at the witness, where the evaluator can tell.
TermList path_at(const Reasoner *reasoner, const Term *predicate, const Witness *witness);
