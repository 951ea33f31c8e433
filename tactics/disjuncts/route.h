// The part of an operation that passes through certain places of its formula, with all other choices left open.
#pragma once

#include "tactics/disjuncts/formula.h"

// The branches to be reached (the goals), and the choices that lead to them.
typedef struct {
    const OperationFormula *formula;
    bool *is_goal;    // by FormulaClause.id
    const bool *gaps; // by FormulaChoice.id, or NULL: it is a goal that the choice be true and none of its branches
    bool *leads;      // by FormulaChoice.id
} Route;

Route route_to(const OperationFormula *formula, const FormulaClauses *goals, Arena *arena);
Route route_to_gaps(const OperationFormula *formula, const bool *gaps, Arena *arena);

bool route_has_choice(const Route *route, const FormulaChoice *choice);
bool route_has_branch(const Route *route, const FormulaClause *branch);

// Literals that say that the operation holds and reaches a goal. Appends the branches that this forces to `forced`.
Literals route_literals(const Route *route, Tree *tree, Arena *arena, FormulaClauses *forced);
