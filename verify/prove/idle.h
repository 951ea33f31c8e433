// Where a relation does not need a call, as x < 0 \lor f(x) = x does not for a negative x.
#pragma once

#include "verify/prove/relation.h"

// Fills in each RelationCall.is_idle.
void find_idle_calls(Relation *relation, Terms *terms, Arena *arena);
