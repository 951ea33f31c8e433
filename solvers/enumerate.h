// The finite enumerator: looks for a witness among small values, with no solver.
#pragma once

#include "solvers/portfolio.h"

// Steps of the evaluator. The usual budget is a few tenths of a second's work; the quick one, a few milliseconds'.
enum { ENUMERATION_BUDGET = 4000000, ENUMERATION_QUICK_BUDGET = 40000 };

// A covered verdict has been judged. An infeasible one has exhausted finite sets, with every answer definite; its
// clash need not be minimal. The verdict lives in the arena of `terms`.
Verdict enumerate(const Template *template, size_t budget, Terms *terms, Deadline deadline);
