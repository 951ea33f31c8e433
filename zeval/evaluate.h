// The truth of one predicate, or the value of one expression.
#pragma once

#include "zeval/witness.h"

typedef struct {
    Truth truth;        // for an expression, TRUTH_TRUE says that it has a value
    const Value *value; // of an expression that has one
    const char *reason; // TRUTH_UNDEFINED and TRUTH_UNKNOWN only
} Evaluation;

// Evaluates `term` with the values and carriers of `witness`, which may be NULL: given sets are then infinite. A
// symbol without a value cannot be told. The result lives in the arena of `terms`. Work is limited by a count.
Evaluation evaluate(const Term *term, const Witness *witness, Terms *terms, Deadline deadline);

// The same without a witness, giving up after a small part of that work.
Evaluation evaluate_briefly(const Term *term, Terms *terms, Deadline deadline);

// `evaluate` for several terms, sharing the work on their common parts. `results` has room for one each.
void evaluate_all(const TermList *list, const Witness *witness, Terms *terms, Deadline deadline, Evaluation *results);
