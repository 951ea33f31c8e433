// An operation as conjuncts over its own variables alone, so that it can be copied, renamed and negated.
#pragma once

#include "template/frame.h"

// Together they are true exactly where the operation is. What all the operands of a disjunction have in common stands
// apart from it, and an existential is gone if equations fix its variables.
Conjuncts behaviour_of(Theory *theory, const Schema *operation);
