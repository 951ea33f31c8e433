// Turns a witness into one that is likelier to expose a fault. It needs no solver, and its work is limited by a count.
#pragma once

#include "zeval/witness.h"

typedef VEC(const Witness *) Witnesses;

typedef struct {
    uint64_t seed;     // different ones lead to different values
    bool likes_ties;   // as in merit.h
    TermList rivals;   // predicates that had better not be true
    TermList leanings; // predicates that it would be nice to have true
    Witnesses earlier; // cases that it had better differ from
    Deadline deadline;
} Ambition;

// A witness with the same constants and carriers, which the judge has accepted; or else `witness` itself.
const Witness *enrich(const Template *template, const Witness *witness, const Ambition *ambition, Terms *terms);
