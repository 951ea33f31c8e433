// Disjuncts that the user wrote and that no run of their operation takes.
#pragma once

#include "campaign/work.h"

typedef VEC(const WrittenDisjunct *) WrittenDisjuncts;

// Those that lie only in infeasible classes. One within another is left out, unless that has a case.
// Extracted code has none, since it is no fault that some of its paths are infeasible.
WrittenDisjuncts branches_dead(const Campaign *campaign, Target *target, Arena *arena);

// Decides, for each dead branch that is a named schema, whether it can run by itself. They become Campaign.branches.
void branches_try_alone(Campaign *campaign);

// The target of that trial, or NULL.
Target *branches_alone(const Campaign *campaign, const WrittenDisjunct *branch);
