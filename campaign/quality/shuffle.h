// Witnesses number their elements in order of appearance, so each sequence is sorted, and the first account has the
// first customer. Code that compares elements by order, or mixes up two kinds, would pass on those.
#pragma once

#include "zeval/witness.h"

// The same witness with its elements exchanged, apart from those of the constants and of the template itself.
const Witness *shuffle_elements(const Template *template, const Witness *witness, uint64_t seed, Terms *terms,
                                Deadline deadline);
