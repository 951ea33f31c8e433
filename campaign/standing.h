// The status of a class in its tree: its own verdict, with what follows from those of its ancestors and descendants.
#pragma once

#include "campaign/work.h"

// Whether the user pruned it or a class above it.
bool standing_is_pruned(Target *target, const Class *class);

// Whether a class strictly below it has a case.
bool standing_has_case_below(Target *target, const Class *class);

// Its outcome as a suite shows it. Its status is unknown if nothing is known.
Outcome standing_outcome(const Campaign *campaign, Target *target, const Class *class);
