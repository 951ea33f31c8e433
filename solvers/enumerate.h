// The finite enumerator: looks for a witness among small values, with no solver.
#pragma once

#include "solvers/portfolio.h"

// A covered verdict has been judged. An infeasible one has exhausted finite sets, with every answer definite; its
// clash need not be minimal. The verdict lives in the arena of `terms`.
Verdict enumerate(const Template *template, size_t budget, Terms *terms, Deadline deadline);
