// Finds where two versions of one operation differ.
#pragma once

#include "export/comparison.h"
#include "tactics/labels.h"
#include "verify/diff/pairing.h"

// Adds to `contrast` the differences over the variables that the versions share. `criterion` may be NULL, for paths.
void contrast_behaviours(Pairing *pairing, const Criterion *criterion, Contrast *contrast);
