// What the verdicts say about the specification itself: its warnings and findings.
#pragma once

#include "campaign/work.h"

// Adds the notices to `suite`, and the same to `diagnostics` with the source lines that explain them.
void review_axioms(const Campaign *campaign, Suite *suite, Arena *arena, Diagnostics *diagnostics);
void review_operations(const Campaign *campaign, Suite *suite, Arena *arena, Diagnostics *diagnostics);
