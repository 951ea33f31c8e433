// Mutants of a term: small mistakes that its writer or implementer might make.
#pragma once

#include "template/term.h"

// The well-typed terms that differ from `term` by one mistake, outermost first. It stops after `limit`.
TermList mutants_of(Terms *terms, const Term *term, size_t limit, Arena *arena);

// The conditions under which a mutant differs from its term: for expressions that they are unequal, and for predicates
// that only the one or only the other is true.
TermList mutant_signs(Terms *terms, const Term *term, const Term *mutant, Arena *arena);
