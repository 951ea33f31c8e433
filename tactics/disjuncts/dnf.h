// Disjunctive normal form: the first split of every tree.
#pragma once

#include "support/deadline.h"
#include "tactics/tree.h"

enum { DEFAULT_MAX_CLASSES = 1000 };

// Adds Op_DNF_1, Op_DNF_2, ... under the root, which has no children yet. There is always at least one.
//
// Together they are exactly the operation. If that would take more than `max_classes` of them, it sets
// Tree.covers_branches and adds only enough to take each branch once; their numbers then have gaps.
// The last may be a remainder, for where the operation holds although a condition that it splits on is undefined.
// If the deadline passes first, it leaves the tree as it was.
void tree_add_dnf(Tree *tree, size_t max_classes, Deadline deadline);

// Notes that the DNF classes `empty` are so, and returns new ones that take the branches which this leaves without a
// class. Decide those and call it again, until it returns none: a branch that has no class by then is dead.
// It never returns any unless Tree.covers_branches is set.
Classes tree_retry_branches(Tree *tree, const Classes *empty, Arena *arena);
