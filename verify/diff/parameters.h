// Gives two extracted C functions the same signature, so that they can be compared.
#pragma once

#include "template/joint.h"
#include "template/substitute.h"

// Gives the old function the new one's names for its parameters, if those are alike in number and types. Each must
// be an input. `renaming` is empty, and gets what was renamed. False if nothing was.
bool parameters_match(const Schema *functions[VERSION_COUNT], Substitution *renaming);

// Says in each function that it leaves unchanged a global, or what a parameter points to, that only the other may set.
void parameters_complete(const Schema *functions[VERSION_COUNT], Terms *terms, Arena *arena);
