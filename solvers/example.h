// Single attempts to find a witness. Each candidate, of a reduced template, is judged against the original.
#pragma once

#include "solvers/inquiry.h"
#include "solvers/reduction.h"

// NULL if the evaluator does not accept it, which is noted as a cause.
const Witness *accept_candidate(Inquiry *inquiry, const Reduction *reduction, Candidate candidate);

// The answer to one bounded query. Sets `witness` to a model that was accepted, which can also follow unknown, or to
// NULL.
Answer find_by_solver(Inquiry *inquiry, const Reduction *reduction, Encoding encoding, Seat *seat, Effort effort,
                      const Witness **witness);
