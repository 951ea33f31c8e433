// A user's table of partitions.
#pragma once

#include "campaign/work.h"

// Reads the table that the options name, and warns of rows that overlap or leave a gap. A partition that is not
// proved complete gets a remainder class wherever it is used. False if an error was reported.
bool table_load(Campaign *campaign, Diagnostics *diagnostics);
