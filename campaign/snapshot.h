// The way back to an earlier state of a campaign's trees and verdicts.
#pragma once

#include "campaign/campaign.h"

typedef struct CampaignSnapshot CampaignSnapshot;

CampaignSnapshot *campaign_snapshot(const Campaign *campaign, Arena *arena);

// False once the campaign has changed in a way that cannot be taken back, such as by reaching further constants.
bool campaign_can_restore(const Campaign *campaign, const CampaignSnapshot *snapshot);

void campaign_restore(Campaign *campaign, const CampaignSnapshot *snapshot);
