// Decides classes.
#pragma once

#include "campaign/state.h"

// Decides these classes on the crew, in this order, and fills in their records. A class that already has a case loses
// it only to another.
void trial_run(Campaign *campaign, const Tasks *tasks);
