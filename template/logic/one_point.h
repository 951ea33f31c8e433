// The one-point rule:  \exists x @ x = e \land P(x)   <=>   e = e \land P(e),  where e = e says that e is defined.
//
// It keeps where a predicate is true, and may turn undefined into false.
#pragma once

#include "support/map.h"
#include "template/template.h"

// While a conjunct equates a variable of the set `unknowns` with an expression, puts that in the variable's place
// throughout. A record of unknowns is matched part by part. Returns the values, which mention no variable that has one.
Assignments solve_equations(Terms *terms, const Map *unknowns, TermList *conjuncts, Arena *arena);

// The same for the equations x = e alone in which e mentions no unknown. Each becomes true, even if e may be undefined.
Assignments solve_known_equations(Terms *terms, const Map *unknowns, TermList *conjuncts, Arena *arena);

// Whether equating `term` with something gives one of `unknowns` a value: it is one, or a record that has one.
bool is_pattern_of(const Term *term, const Map *unknowns);
