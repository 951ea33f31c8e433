// From one markup to the other, without a specification.
#pragma once

#include "support/text.h"

// A formula in LaTeX, symbol by symbol in Unicode. For what template/print.h wrote, that is nearly always what it
// would have written in Unicode.
const char *transcribe(const char *latex, Arena *arena);
