// Keeps a term printable when its tree is far larger than its graph, and readable when it is a very deep value.
#pragma once

#include "template/term.h"

// The large expressions that occur more than once outside binders, and those that break up a deep value, inner ones
// first. There are none if the term can be written out in full.
TermList terms_worth_naming(const Term *term, Arena *arena);
