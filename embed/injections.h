// Constants that are total injections from a set too large to list into an infinite one, such as a hash that never
// collides. No default with exceptions is one. A bounded query seeks only the finite part that the template uses,
// which the evaluator accepts, since it extends.
#pragma once

#include "embed/embedder.h"

// The template with each such constant declared as a finite injection.
const Template *with_finite_injections(Embedder *e);
