// The guard of a conjunction: what it asks of the before-state and inputs.
//
// It follows from the conjunction, and may ask less, since it leaves out whether results exist. So it names and groups
// classes, and never stands for one in a search.
#pragma once

#include "tactics/disjuncts/facts.h"
#include "tactics/disjuncts/formula.h"
#include "tactics/limits.h"

// The operation's own literals that are known before it runs, once each result that an equation gives has been
// replaced with its value. `blank` holds no assumptions, here and below.
TermList guard_of(const Tree *tree, const Literals *literals, Facts *blank, Arena *arena);

// One term for all the guards that have the same members, in any order.
const Term *guard_identity(Terms *terms, const TermList *guard, Arena *arena);

// The guard without the members that its equations make needless: x = 2, not x \neq 1 \land x = 2.
TermList guard_shortened(const TermList *guard, Facts *blank, Arena *arena);
