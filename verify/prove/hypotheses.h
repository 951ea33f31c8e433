// The hypotheses of a conjecture.
#pragma once

#include "template/theory.h"

// That some values meet the constraints of its outer universals and the antecedents under them. It is simply true if
// the conjecture has no hypotheses, or if its claim is that they cannot be met.
const Term *hypotheses_of(Theory *theory, const Schema *conjecture);
