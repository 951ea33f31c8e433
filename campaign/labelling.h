// Coverage criteria as a way of growing whole trees.
#pragma once

#include "campaign/campaign.h"

// Gives each operation a class Op_ALL_1, which is all of it, and under that a class for each label of the strategy's
// criteria. A label is so decided once for the operation, and not once for each DNF class. If the strategy has nothing
// but criteria, DNF classes that are still undecided are dropped.
void campaign_add_labels(Campaign *campaign, const Strategy *strategy);
