// What evidently follows from some predicates, found without a solver.
//
// It is sound and far from complete: when facts_assume says that there is a contradiction, no binding gives all the
// assumed predicates their assumed truth values. "Undefined" is not a value that can be assumed.
#pragma once

#include "template/template.h"

typedef struct Facts Facts;

Facts *facts_new(Arena *arena, Terms *terms);
Terms *facts_terms(const Facts *facts);

// Adds that an unmarked predicate is true, or is false. Returns false on a contradiction, after which the facts are
// good only for facts_undo.
bool facts_assume(Facts *facts, const Term *predicate, bool truth);

// Assumes each to be true.
bool facts_assume_all(Facts *facts, const Conjuncts *conjuncts);

// Whether assuming that would be a contradiction.
bool facts_exclude(Facts *facts, const Term *predicate, bool truth);

// facts_undo forgets all that was assumed since the mark.
size_t facts_mark(const Facts *facts);
void facts_undo(Facts *facts, size_t mark);

// The sets that `element` was assumed to be in, one for each call, then NULL. `*cursor` starts at 0.
const Term *facts_next_set(Facts *facts, const Term *element, size_t *cursor);

// Whether `term` has a value because it is a strict part of something assumed, or was noted to have one.
bool facts_have_value(Facts *facts, const Term *term);
void facts_note_value(Facts *facts, const Term *term);
