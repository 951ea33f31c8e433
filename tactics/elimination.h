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

// Appends the predicates whose conjunction is `predicate`.
void conjuncts_append(Terms *terms, const Term *predicate, Arena *arena, TermList *conjuncts);

// The one-point rule: while a conjunct equates a variable of the set `unknowns` with an expression, puts that in the
// variable's place throughout. Returns the values, which mention no variable that has one.
Assignments solve_equations(Terms *terms, const Map *unknowns, TermList *conjuncts, Arena *arena);
