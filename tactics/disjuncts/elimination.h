// Removes existentially quantified variables, as far as equations and enumerations allow.
//
// All of this keeps where a predicate is *true*. It may turn undefined into false, so negate a result only with
// term_not_true. Predicates have no marks.
#pragma once

#include "support/map.h"
#include "template/template.h"

// True exactly where some values of `variables` make `predicate` true: with an operation's results, its precondition.
// The predicate's own positive existentials go too. Whatever cannot be removed is left under an \exists.
const Term *eliminate(Terms *terms, const TermList *variables, const Term *predicate);
