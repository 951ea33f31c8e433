// Behaviours are compared where the axioms of both versions hold. This looks at the rest: constants and given sets that
// one version allows, and the other does not.
#pragma once

#include "export/comparison.h"
#include "verify/diff/constants.h"
#include "verify/diff/pairing.h"

// Adds a difference for each way in which that happens to what the operation depends on, or else a doubt unless it is
// proved that the comparison misses nothing. It ends the topic of the pairing's inquirer.
void allowance_compare(const Merged *merged, const Pairing *pairing, const Conjuncts *settings, Contrast *contrast);
