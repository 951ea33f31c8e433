// Which results of an operation its equations fix.
#pragma once

#include "support/map.h"
#include "zeval/witness.h"

// A set of symbols: the constants, state and inputs, and each variable that the template equates with an expression
// over others in the set, given the state and inputs of `witness`. It lives in the arena of `terms`.
Map determined_variables(const Template *template, const Witness *witness, Terms *terms);
