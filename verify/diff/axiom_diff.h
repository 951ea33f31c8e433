// Behaviours are compared where the axioms of both versions hold. This file compares the axioms themselves: it finds
// constants and given sets that one version allows, and the other does not.
#pragma once

#include "export/comparison.h"
#include "verify/diff/constants.h"
#include "verify/diff/pairing.h"

// Adds a difference for each such constant or set that the operation depends on. If it finds none, and cannot prove
// that there is none, it adds a doubt. It ends the topic of the pairing's reasoner.
void compare_axioms(const MergedVersions *merged, const Pairing *pairing, const Conjuncts *settings,
                    OperationDiff *operation_diff);
