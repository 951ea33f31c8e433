// What an operation's own text says about the values that would test it well.
#pragma once

#include "campaign/quality/enrich.h"
#include "solvers/reduction.h"

// A predicate that a case should make true, and how many flaws it counts as if it does not.
typedef struct {
    const Term *predicate;
    int weight;
} SoftConstraint;

// All are over the variables of the reduced template.
typedef struct {
    VEC(SoftConstraint) soft_constraints;
    TermList numbers;   // its integer terms
    TermList arguments; // the terms that functions are applied to or overridden at
} Probes;

// The seed picks among soft constraints that conflict.
Probes probes_find(const Reduction *reduction, const ValueGoals *wanted, Terms *terms, Arena *arena);
