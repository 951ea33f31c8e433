// Axioms that give a constant its value. For this layer only.
#pragma once

#include "template/template.h"

// Fills in Variable.definition, Variable.is_determined and Conjunct.defines, for these forms:
//     c = e
//     \forall D | P @ f~x = e          also curried, or in several clauses, or recursive
//     \forall x : A @ \exists D | P @ f~x = e
//     \forall D | P @ x \in r \iff Q
void find_definitions(Terms *terms, Template *axioms);

// Whether a set has few enough members, on small carriers, for a solver to give each its own value.
bool fits_table(const Term *set);
