// Proves of a witness's constants what the evaluator cannot tell, such as an axiom over all numbers.
#pragma once

#include "solvers/engine.h"
#include "template/constants/parts.h"

// The claims that a unit of work has tried to prove. A zeroed one knows none. It grows in the arena of the terms.
typedef struct {
    Map outcomes;
} Confirmations;

// A witness of the template of finite parts, as one of `template`. It assumes the axioms about each part that is not
// shown to extend. NULL if more than axioms depend on such a part.
const Witness *confirm_parts(Engine *engine, Confirmations *known, const Template *template, const FiniteParts *parts,
                             const Witness *witness);

// The witness, without those of its assumed axioms that are proved true of it.
const Witness *confirm_axioms(Engine *engine, Confirmations *known, const Template *template, const Witness *witness);
