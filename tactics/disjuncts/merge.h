// One DNF class from conjunctions that have the same guard.
#pragma once

#include "tactics/disjuncts/facts.h"
#include "tactics/disjuncts/formula.h"

// A prototype for tree_add: the disjunction of `count` members, at least one. `blank` holds no assumptions.
Class class_of_members(Tree *tree, Facts *blank, const Literals *members, size_t count, Arena *scratch);
