// \IF inside the operands of an atom.
#pragma once

#include "template/term.h"

// The outermost conditionals that the atom needs the value of: those outside binders and abbreviations.
TermList conditionals_of(const Term *atom, Arena *arena);

// What `atom` comes to where `condition` has the value `truth`.
const Term *conditionals_resolve(Terms *terms, const Term *atom, const Term *condition, bool truth);
