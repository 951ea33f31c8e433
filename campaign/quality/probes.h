// What an operation's own text says about the values that would test it well.
#pragma once

#include "campaign/quality/enrich.h"
#include "solvers/reduction.h"

// A predicate that a case had better make true, and the flaws that it has if it does not.
typedef struct {
    const Term *predicate;
    int weight;
} Hope;

// All are over the variables of the reduced template.
typedef struct {
    VEC(Hope) hopes;
    TermList numbers;   // its integer terms
    TermList arguments; // the terms that functions are applied to or overridden at
} Probes;

// The seed picks among the hopes that pull different ways.
Probes probes_find(const Reduction *reduction, const Ambition *ambition, Terms *terms, Arena *arena);
