// Finds where two versions of one operation differ.
#pragma once

#include "export/comparison.h"
#include "tactics/criteria/labels.h"
#include "verify/diff/pairing.h"

// Adds to `operation_diff` the differences over the variables that the versions share. `criterion` may be NULL, for
// paths.
void diff_behaviours(Pairing *pairing, const Criterion *criterion, OperationDiff *operation_diff);
