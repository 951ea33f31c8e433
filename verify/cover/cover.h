// Measures a saved suite against coverage criteria, and finds cases for what it misses.
#pragma once

#include "campaign/campaign.h"
#include "export/coverage.h"

// For the campaign's operations. `suite` gets the new cases, each as a class under its operation's root.
// The result lives in the campaign's arena.
Coverage *cover_suite(Campaign *campaign, Suite *suite, const Criteria *criteria, Diagnostics *diagnostics);
