// The part of an operation that passes through certain places of its formula, with all other choices left open.
#pragma once

#include "tactics/formula.h"

// Where the goals are, and what leads to them.
typedef struct {
    const Formula *formula;
    bool *is_goal;    // by Clause.id
    const bool *gaps; // by Choice.id, or NULL: it is a goal that the choice be true and none of its branches
    bool *leads;      // by Choice.id
} Route;

Route route_to(const Formula *formula, const Clauses *goals, Arena *arena);
Route route_to_gaps(const Formula *formula, const bool *gaps, Arena *arena);

bool route_has_choice(const Route *route, const Choice *choice);
bool route_has_branch(const Route *route, const Clause *branch);

// Literals that say that the operation holds and reaches a goal. Appends the branches that this forces to `forced`.
Literals route_literals(const Route *route, Tree *tree, Arena *arena, Clauses *forced);
