// Decides relations between calls of operations, after Chen, Tse and Zhou's semi-proving.
#pragma once

#include "campaign/campaign.h"
#include "export/relations.h"

// The result lives in the campaign's arena. NULL if an error was reported.
const RelationResults *prove_relations(Campaign *campaign, const Strings *relations, Diagnostics *diagnostics);
