// The guard of a conjunction: what it asks of the before-state and inputs.
#pragma once

#include "tactics/facts.h"
#include "tactics/formula.h"

// The operation's own literals that are known before it runs, once each result that an equation gives has been
// replaced with its value. `blank` holds no assumptions, here and below.
TermList guard_of(const Tree *tree, const Literals *literals, Facts *blank, Arena *arena);

// One term for all the guards that have the same members, in any order.
const Term *guard_identity(Terms *terms, const TermList *guard, Arena *arena);

// The guard without the members that its equations make needless: x = 2, not x \neq 1 \land x = 2.
TermList guard_shortened(const TermList *guard, Facts *blank, Arena *arena);

// What the limits on numeric results ask of the before-state and inputs: n + 1 \leq 9, from n' = n + 1 and n' \leq 9.
// Those that are among the conjuncts anyway are left out.
TermList implicit_limits(const Tree *tree, const Conjuncts *conjuncts, Arena *arena);
