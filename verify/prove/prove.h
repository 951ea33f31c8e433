// Decides a specification's conjectures.
#pragma once

#include "campaign/campaign.h"

// A conjecture is proved if it is true for all values of the constants that the axioms allow, and for given sets of
// every size. The suite lives as campaign_report's does. NULL if an error was reported: there is no conjecture.
const Suite *prove_conjectures(Campaign *campaign, Arena *arena, Diagnostics *diagnostics);
