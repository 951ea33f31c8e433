// Functions that combine the items of a finite set, function or sequence, as a sum does. Their clauses overlap, since
// any item may be taken first, so that they agree only by the laws of what combines the items.
//
//     f~\emptyset = z    \forall x; s | x \notin s @ f(\{ x \} \cup s) = R(x, f~s)
//     f~\emptyset = z    \forall x @ f \{ x \} = e    \forall s, t | s \cap t = \emptyset @ f(s \cup t) = J(f~s, f~t)
//
// The first form has exactly one solution if the order of two steps makes no difference. The second, which also serves
// for s \cat t, has one if J is associative with the unit z, and for sets commutative.
#pragma once

#include "template/template.h"

// A predicate without the constant. If it is true, the constant's definition is in its declared set and obeys those of
// `axioms` that it was read from. NULL unless they have one of these forms.
const Term *fold_requirement(const Variable *constant, const Conjuncts *axioms, Terms *terms, Arena *arena);
