// Finds a witness by changing only a few variables of an earlier one.
//
// The classes of one operation differ in a few conjuncts, so on a large state this is a much smaller query.
#pragma once

#include "solvers/inquiry.h"
#include "solvers/reduction.h"

// NULL if no witness is that close to `earlier`, which proves nothing.
const Witness *repair_witness(Inquiry *inquiry, const Reduction *reduction, const Witness *earlier, Encoding encoding,
                              Seat *seat, Effort effort);
