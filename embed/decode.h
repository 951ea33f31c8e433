// From the forms of a bounded query, and a model, to a candidate.
#pragma once

#include "embed/embedder.h"
#include "embed/formulas/script.h"

// Adds a constant to the script, and its name to `unknowns`, for each formula that the variables' values depend on.
const struct Decoder *decoder_new(Embedder *e, Script *script, Strings *unknowns);
