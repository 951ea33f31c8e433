// Constants that no expression can write down, such as an injection from \power A into a given set.
//
// Any finite injection into an infinite given set extends to a total one, since that set may be as large as needed.
// And where a function is only applied, whatever is true of a part of it stays true of the whole. So a witness may
// hold just the part that it needs, and lists the declaration as assumed.
#pragma once

#include "zeval/evaluator.h"

// If `conjunct` declares such a constant, the predicate that says that its value is such a part. Otherwise NULL.
const Term *declaration_of_part(Evaluator *e, const Template *template, const Conjunct *conjunct);
