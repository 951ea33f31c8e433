// Finds a witness by changing only a few variables of an earlier one.
//
// The classes of one operation differ in a few conjuncts, so on a large state this is a much smaller query.
#pragma once

#include "solvers/engine.h"
#include "solvers/reduction.h"

// NULL if no witness is that close to `earlier`, which proves nothing.
const Witness *repair_witness(Engine *engine, const Reduction *reduction, const Witness *earlier, Encoding encoding,
                              Backend *backend, Effort effort);
