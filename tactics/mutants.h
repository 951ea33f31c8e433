// Small slips that a writer or an implementer of a term might make.
#pragma once

#include "template/term.h"

// The well-typed terms that differ from `term` by one slip, outermost first. It stops after `limit`.
TermList mutants_of(Terms *terms, const Term *term, size_t limit, Arena *arena);

// The ways in which a mutant shows. Expressions are unequal, and of two predicates one or the other alone is true.
TermList mutant_signs(Terms *terms, const Term *term, const Term *mutant, Arena *arena);
