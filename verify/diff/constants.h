// Decides whether a constant that both versions declare is *shared*, or is kept *apart* as one constant for each
// version.
//
// A constant is kept apart if its axioms differ and each version fixes it. A function is also kept apart if the
// versions give it different domains, or different values at some arguments. The two then agree at all the other
// arguments of both.
// Any other constant is shared, so that the versions are compared at each value that both allow.
#pragma once

#include "campaign/work.h"
#include "template/joint.h"

typedef struct {
    Joint *joint;

    // For each loose function that is kept apart: that the two agree, as an equation for the old one.
    Conjuncts agreements;

    // For each of those: one version's, as an expression over the other's that keeps the agreement. At an argument that
    // the other lacks, it has the value of a variable among the `fillers`.
    Assignments links[VERSION_COUNT];
    TermList fillers;

    // For a fixed function that is given point by point: those points. They are only likely to meet its version's
    // axioms.
    Assignments guesses[VERSION_COUNT];
} MergedVersions;

// Flatten the schemas that are wanted first. The result lives in `arena`.
MergedVersions constants_merge(Campaign *const campaigns[VERSION_COUNT], Arena *arena);
