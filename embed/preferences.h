// What makes one witness a better test than another.
#pragma once

#include "embed/embedder.h"

// Formulas over the constants, the state and the inputs of a bounded query, the most wanted first.
Smts embed_preferences(Embedder *e);
