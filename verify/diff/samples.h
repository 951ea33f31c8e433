// Test cases of one version of an operation, for one group of its results, to try on the other version.
#pragma once

#include "tactics/criteria/labels.h"
#include "verify/diff/pairing.h"

typedef VEC(const Witness *) Samples;

// A limit on the cases for a criterion that the user did not ask for: whether it applies, and whether it left any out.
typedef struct {
    bool applies;
    bool was_reached;
} SampleLimit;

// One case for each path. Where `*criterion` is given, or there are more paths than --max-classes allows, one for each
// label instead; it then gets the criterion that was used. The cases bind the inputs of both versions, and the results
// under their own names.
Samples samples_of(const Pairing *pairing, Version version, const ResultGroup *group, const Criterion **criterion,
                   SampleLimit *sample_limit);
