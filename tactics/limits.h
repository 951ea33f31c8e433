// The part of an operation's precondition that is written as limits on its results.
#pragma once

#include "tactics/tree.h"

// What the limits on numeric results ask of the before-state and inputs: n + 1 \leq 9, from n' = n + 1 and n' \leq 9.
// Those that are among the conjuncts anyway are left out.
TermList implicit_limits(const Tree *tree, const Conjuncts *conjuncts, Arena *arena);
