// Converts a Belief to the Truth that other layers use.
#pragma once

#include "zeval/belief.h"
#include "zeval/witness.h"

static inline Truth truth_of(Belief belief) {
    return belief == BELIEF_TRUE        ? TRUTH_TRUE
           : belief == BELIEF_FALSE     ? TRUTH_FALSE
           : belief == BELIEF_UNDEFINED ? TRUTH_UNDEFINED
                                        : TRUTH_UNKNOWN;
}
