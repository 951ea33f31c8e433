// Renders the terms, witnesses and clashes of a unit of work as the plain text of a suite, before the unit's memory is
// freed.
//
// A renderer belongs to one thread. It keeps each distinct text once, so a case costs little more than its pointers.
#pragma once

#include "suite/suite.h"
#include "template/print.h"
#include "zeval/witness.h"

typedef struct Renderer Renderer;

// All that it writes lives in `arena`.
Renderer *renderer_new(const Theory *theory, Arena *arena);
Arena *renderer_arena(const Renderer *renderer);

// The terms that follow belong to this table or its bases.
void renderer_begin(Renderer *renderer, Terms *terms);

// NULL for NULL.
const char *renderer_string(Renderer *renderer, const char *text);

Formula renderer_formula(Renderer *renderer, const Term *term);

// Very long conjuncts are cut short.
Citations renderer_clash(Renderer *renderer, const Conjuncts *clash);

// One more than the highest element of `given` that these settings name.
size_t elements_named(const Conjuncts *settings, const Type *given);

// Each element that is a constant's value under the first such constant's name, unless the user has named it.
ElementNames constant_names(const Template *template, const Witness *witness, Arena *arena);

// `borrowed` (may be NULL) names further elements, after constants that the template lacks.
const Case *renderer_case(Renderer *renderer, const Template *template, const Witness *witness,
                          const ElementNames *borrowed);
