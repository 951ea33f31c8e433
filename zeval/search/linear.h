// Atoms that are linear in the unbound integer variables, and what they say about those.
#pragma once

#include "zeval/evaluator.h"
#include "zeval/sets/intervals.h"

typedef struct {
    const Term *unknown;
    Integer factor; // not 0
} Summand;

// The atom is true if the sum of the summands and the offset is in `allowed`, and otherwise false.
typedef struct {
    VEC(Summand) summands;
    Integer offset;
    Intervals allowed;
} LinearConstraint;

// False if the atom is not of that form. An unknown is an unbound variable, or `extra` (may be NULL).
bool read_constraint(Evaluator *e, const Term *atom, const Term *extra, LinearConstraint *constraint);

// The values that a constraint with one summand allows.
Intervals constraint_solutions(Evaluator *e, const LinearConstraint *constraint);

// Adds to `points` some integers such that `term` has one value for all values of the unbound `variable` between
// two neighbouring points, and likewise beyond the last ones. False if it finds no such set.
bool add_critical_points(Evaluator *e, const Term *term, const Term *variable, Values *points);
