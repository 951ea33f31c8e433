// Decides which constants of one name are one constant in two versions, and which are two.
//
// A constant is two if its axioms differ and each version fixes it. A function is also two if the versions give it
// different values at some arguments, and the two then agree at all others. Any other stays one, so that the versions
// are compared at each value that both allow.
#pragma once

#include "campaign/state.h"
#include "template/joint.h"

typedef struct {
    Joint *joint;

    // For each function that is two and loose: one version's, as an expression over the other's.
    Assignments links[VERSION_COUNT];

    // The same for a fixed function that is given point by point. It is only likely to meet its version's axioms.
    Assignments guesses[VERSION_COUNT];
} Merged;

// Flatten the schemas that are wanted first. The result lives in `arena`.
Merged constants_merge(Campaign *const campaigns[VERSION_COUNT], Arena *arena);
