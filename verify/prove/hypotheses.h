// What a conjecture takes for granted.
#pragma once

#include "template/theory.h"

// That some values meet the constraints of its outer universals and the antecedents under them. It is true where the
// conjecture has none, and where their emptiness is its very claim.
const Term *hypotheses_of(Theory *theory, const Schema *conjecture);
