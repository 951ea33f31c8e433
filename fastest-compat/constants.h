// Axiomatic constants and their values.
#pragma once

#include "fastest-compat/dialogue.h"

// The value that setaxdef or an equation among the axioms gives to the constant of this name, or NULL.
const Term *constant_value(const FastestModel *model, const char *name);

// Fastest's warning for each constant of an operation that is left to be chosen.
void constants_warn_of_missing(Call *call, FastestModel *model, const Global *operation);
