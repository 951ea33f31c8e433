// Keeps the integers in a case within a range, such as that of a machine word.
#pragma once

#include "template/template.h"

// For each variable that holds integers, at any depth: settings that keep them in `range`. The indices of a sequence
// and the arguments of a total function are left alone, since the declaration decides those.
Conjuncts range_conjuncts(Terms *terms, const Variables *variables, const Term *range);
