// Single attempts to find a witness. Each candidate, of a reduced template, is judged against the original.
#pragma once

#include "solvers/engine.h"
#include "solvers/reduction.h"

// NULL if the evaluator does not accept it, which is noted as a cause.
const Witness *accept_candidate(Engine *engine, const Reduction *reduction, Candidate candidate);

// The answer to one bounded query. Sets `witness` to a model that was accepted, which can also follow unknown, or to
// NULL.
SolverAnswer find_by_solver(Engine *engine, const Reduction *reduction, Encoding encoding, Backend *backend,
                            Effort effort, const Witness **witness);
