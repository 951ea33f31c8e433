// The ways to make a formula true: one branch of each choice that comes up.
#pragma once

#include "tactics/disjuncts/facts.h"
#include "tactics/disjuncts/formula.h"

typedef FormulaClauses Combination; // the branches taken
typedef VEC(Combination) Combinations;

typedef struct {
    Combinations combinations; // none that the facts refute
    bool is_complete;          // they are all there, in source order; otherwise about one for each branch

    // By FormulaClause.id.
    size_t *first_try; // how many combinations came before the branch was first tried; SIZE_MAX if it never was

    // By FormulaChoice.id: it may be true where none of its branches is.
    bool *has_gap;
} Expansion;

// Finds all the combinations, unless there are more than `limit` or the search is too long. Past the deadline
// it gives up, with any of them.
Expansion formula_expand(const OperationFormula *formula, Facts *facts, size_t limit, Deadline deadline, Arena *arena);

// The literals of a combination, in source order and each once.
Literals combination_literals(const OperationFormula *formula, const Combination *combination, Arena *arena);
