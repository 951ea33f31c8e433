// Writes down what a unit of work has found, as the plain text of a suite, before the unit's memory goes.
//
// A scribe belongs to one thread. It keeps each distinct text once, so a case costs little more than its pointers.
#pragma once

#include "suite/suite.h"
#include "template/print.h"
#include "zeval/witness.h"

typedef struct Scribe Scribe;

// All that it writes lives in `arena`.
Scribe *scribe_new(const Theory *theory, Arena *arena);
Arena *scribe_arena(const Scribe *scribe);

// The terms that follow belong to this table or its bases.
void scribe_begin(Scribe *scribe, Terms *terms);

// NULL for NULL.
const char *scribe_string(Scribe *scribe, const char *text);

Formula scribe_formula(Scribe *scribe, const Term *term);

// Very long conjuncts are cut short.
Citations scribe_clash(Scribe *scribe, const Conjuncts *clash);

// One more than the highest element of `given` that these settings name.
size_t elements_named(const Conjuncts *settings, const Type *given);

// Each element that is a constant's value under the first such constant's name, unless the user has named it.
ElementNames constant_names(const Template *template, const Witness *witness, Arena *arena);

// `borrowed` (may be NULL) names further elements, after constants that the template lacks.
const Case *scribe_case(Scribe *scribe, const Template *template, const Witness *witness, const ElementNames *borrowed);
