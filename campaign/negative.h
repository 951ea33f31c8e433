// Cases outside an operation's precondition: a valid state, and inputs in their declared sets, that allow no result.
#pragma once

#include "campaign/work.h"

// Gives each operation that can run its `outside` target, and decides that one's classes.
void negative_decide(Campaign *campaign);

// Whether some branch's guard holds in a class of such a target, so that only the results are missing.
bool negative_lacks_results(const Class *class);
