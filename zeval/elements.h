// The elements of given sets that are in play, and fresh ones.
//
// Z can tell the members of a given set apart only through values that it already has. So within an infinite given
// set, all the elements that are not in play behave alike, and one fresh element stands for them all.
//
// Evaluator.elements holds those of the root terms and values, then those that searches are trying. Whoever adds
// some puts the count back afterwards. Evaluator.numerals holds the numbers of the root terms.
#pragma once

#include "zeval/evaluator.h"

// Reads the roots, the first time. Returns the number of elements in play.
size_t take_inventory(Evaluator *e);

// A new element, which is now in play.
const Value *fresh_element(Evaluator *e, const Type *given);

// Puts the elements of a value in play.
void note_elements(Evaluator *e, const Value *value);

// Whether a plain value holds an element that is not among the first `count` in play.
bool has_fresh_element(Evaluator *e, const Value *value, size_t count);

Values elements_in_play(Evaluator *e, const Type *given);

// Values that stand for all of a type built from given sets, finite types and products. NULL for any other type.
const Value *representatives(Evaluator *e, const Type *type, size_t limit);
