// (p \land q) \lor (p \land r)  <=>  p \land (q \lor r),  also where a part is undefined.
//
// Each of the `count` disjuncts, of which there is at least one, is given as the list of its conjuncts.
#pragma once

#include "support/map.h"
#include "template/term.h"

// p: the set of the conjuncts that every disjunct has.
Map disjunction_shared(const TermList *disjuncts, size_t count, Arena *arena);

// q and r: what is left of each disjunct, which is true if nothing is.
const Term **disjuncts_without(Terms *terms, const TermList *disjuncts, size_t count, const Map *shared, Arena *arena);
