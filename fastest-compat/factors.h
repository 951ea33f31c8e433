// Fastest's precondition of an operation: what is left of its text without the atoms that mention results.
//
// It is a list of factors. A factor is a TERM_OR of TERM_ANDs of atoms, even of one operand, and keeps their order and
// repeats. An atom has no marks, unless it is a *labelled* one or the negation of that.
#pragma once

#include "fastest-compat/model.h"

typedef struct {
    TermList factors;
    Globals inclusions; // the selected schemas that were not unfolded
    Map places;         // from an atom to the Mark of where it was first written
    bool is_truncated;  // a factor had more disjuncts than are looked at
    bool loses_branch;  // one that asks nothing, or less than another, was left out
    bool is_too_large;  // there are too many factors, and those listed mean nothing
} Precondition;

// `known` are the variables of the valid input space. The result lives in `arena`, and its terms in the theory.
Precondition precondition_of(FastestModel *model, const Schema *operation, const Variables *known, Arena *arena);

// An atom that prints as `label`, and says that some values of the variables that are not `known` make `predicate`
// true. It is a MARK_SCHEMA whose name is the label.
const Term *labelled_atom(FastestModel *model, const char *label, const Term *predicate, const Variables *known);
