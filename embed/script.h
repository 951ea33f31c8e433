// From formulas to the text of a query.
#pragma once

#include "embed/smt.h"
#include "support/text.h"

// What becomes of the quantifiers that have to hold for all values.
typedef struct {
    size_t rounds;          // of instantiation
    size_t of_each;         // instances
    size_t in_all;          // instances, and a few more for each quantifier
    bool keeps_quantifiers; // otherwise only the instances are stated, which says less
} Thoroughness;

typedef struct {
    Smts assertions;
    Smts constants; // declared even if no assertion mentions them
    Map named;      // the quantified formulas that are written as Boolean constants
    size_t serial;  // keeps the names of sorts apart
} Script;

// Names quantified formulas, and asserts what ties each name to its meaning: a witness where the existential is to be
// true, and instances where it is to be false. Every model of the script before extends to a model of the script after.
// The afterthoughts are asserted too, but only once the others have had their instances.
void script_instantiate(Formulas *f, Script *script, Smts afterthoughts, Thoroughness effort);

const char *script_text(Formulas *f, const Script *script, bool *has_quantifiers);
const char *script_constant_name(Formulas *f, Smt constant);
