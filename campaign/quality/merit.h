// Scores values by how likely they are to hide a fault. A *flaw* is a zero, a one, a repeat, a large number or a
// missing bystander.
#pragma once

#include "campaign/quality/sites.h"

// What one case is to be like. Cases differ in this, since no one kind shows every fault.
typedef struct {
    uint64_t seed;     // picks the size of each collection
    bool likes_ties;   // one value should occur twice in a function or sequence
    Values taken;      // the constants' integers
    VEC(uint64_t) old; // the outlines of the variables in earlier cases, one case after another
} ValueStyle;

// The sum of the flaws, which it also notes in each site.
int merit_flaws(Sites *sites, const ValueStyle *style);
