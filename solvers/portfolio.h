// From template to verdict, by the value analysis, SMT solvers and finite enumeration in turn.
#pragma once

#include "zeval/witness.h"

typedef enum { STATUS_UNKNOWN, STATUS_COVERED, STATUS_INFEASIBLE, STATUS_PRUNED } Status;

// The verdict on one test template.
//
// A covered verdict always carries a binding that the evaluator has accepted.
// An infeasible one always names what proved it. The portfolio never answers STATUS_PRUNED.
typedef struct {
    Status status;
    const Witness *witness; // covered only
    Conjuncts clash;        // infeasible only: conjuncts of the template that cannot all be true
    const char *method;     // what decided it: a solver's name, "analysis" or "enumeration"
    const char *reason;     // unknown only: which limit, or which construct at which line
    bool hit_deadline;      // a wall-clock limit fired, so another run may differ
} Verdict;

// One thread's solvers. Its processes end when it is closed, or when its thread does.
typedef struct Portfolio Portfolio;

// Starts a unit of work: resets the solvers and forgets all that was learnt. From here on, verdicts depend only on
// the templates of this unit and their order. They live in the arena of `terms`, which must outlast the unit.
void portfolio_begin(Portfolio *portfolio, Terms *terms);

Verdict portfolio_decide(Portfolio *portfolio, const Template *template, Deadline deadline);
