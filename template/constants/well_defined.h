// What must be true for a definition by clauses to give a constant a value in its declared set.
//
// The clauses must be defined, stay within the declared sets, agree where they overlap, and leave out no argument of a
// total function. The axioms that they were read from then hold too. A recursive definition must do all that for any
// function in place of the recursive calls, and call it only on smaller arguments. It then has exactly one fixed point.
#pragma once

#include "template/template.h"

// The constant is well defined if `ground` is true, and one of `claims` is true wherever `hypothesis` is.
typedef struct {
    const Term *ground;     // does not mention the constant, and shows that the hypothesis can be met
    const Term *hypothesis; // about the constant, which here stands for the function that is called
    TermList claims;        // one for each way in which the arguments might shrink; none if it is not by clauses
} WellDefinedness;

// For one constant, or for several whose definitions call each other.
WellDefinedness definition_requirements(const Variables *constants, Terms *terms, Arena *arena);

// Whether the axiom holds once the constant is well defined.
bool follows_from_definition(const Conjunct *axiom, const Variable *constant);
