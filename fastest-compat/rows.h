// Fastest's tactics: the rows that each makes, in Fastest's order and with no remainder.
#pragma once

#include "fastest-compat/dialogue.h"

// Reads a tactic's name and arguments, for one operation. False if an error was reported.
bool rows_read(const Fastest *fastest, const Design *design, Span text, Split *split, Diagnostics *diagnostics);
