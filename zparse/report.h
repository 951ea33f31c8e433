// The reader's diagnostics, which its stages find in no useful order.
#pragma once

#include "support/diagnostics.h"

// Adds `found` to `diagnostics` file by file and from top to bottom, each with its notes, up to the limit on errors.
void report_in_order(Diagnostics *diagnostics, const Diagnostics *found);
