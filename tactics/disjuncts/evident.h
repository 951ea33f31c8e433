// Whether a term is evidently defined, given some facts. A "no" means only that it is not evident.
#pragma once

#include "tactics/disjuncts/facts.h"

bool evidently_defined(Facts *facts, const Term *term);
bool evidently_true(Facts *facts, const Term *predicate);
