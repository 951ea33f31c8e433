// Constants that are total injections on a set too large to list, such as a hash that never collides. No default
// with exceptions is one. A bounded query takes only the finite part that the template uses, and the candidate leaves
// the rest open, so that the evaluator lists the declaration as assumed. The rest exists, as the target is infinite.
#pragma once

#include "embed/embedder.h"

// The template with each such constant declared as a finite injection. They are noted in `e->opened`.
const Template *open_injections(Embedder *e);

// The whole of an injection on `source`, given a finite part.
const Term *injection_around(Terms *terms, const Term *source, const Term *part);
