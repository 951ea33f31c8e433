// Constants that no expression can write down, such as an injection from \power A into a given set.
//
// Any finite injection into an infinite given set extends to a total one, since that set may be as large as needed.
// And where a function is only applied, whatever is true of a part of it stays true of the whole. So a witness may
// hold just the part that it needs.
#pragma once

#include "zeval/evaluator.h"

// If `conjunct` declares such a constant, the predicate that says that its value is such a part. Otherwise NULL.
const Term *declaration_of_part(Evaluator *e, const Template *template, const Conjunct *conjunct);

// The rest of such an injection can be given elements that no variable holds. So where S is a listed variable,
//     \forall x : A | C[f~x] \in S @ P
// is true of the whole if it is true for each x in the part's domain, and C is defined for every element.
// Returns that predicate for a conjunct of this form, and otherwise the conjunct's own.
const Term *claim_about_part(Evaluator *e, const Template *template, const Conjunct *conjunct);
