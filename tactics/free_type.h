// What FT shares with CE, which splits results in the same way.
#pragma once

#include "tactics/split.h"

// Appends a row for each branch of the free type of `subject`.
void split_by_branch(Split *split, const Term *subject, Terms *terms, Arena *arena);
