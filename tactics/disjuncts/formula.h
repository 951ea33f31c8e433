// An operation's predicate as conjunctions (clauses) and disjunctions (choices) of literals, ready to expand.
//
// Negation has been pushed down to the literals and positive existentials are open. A choice may be part of several
// clauses, so the formula is a graph, without cycles.
#pragma once

#include "support/deadline.h"
#include "tactics/tree.h"

typedef struct FormulaChoice FormulaChoice;

typedef struct {
    Conjunct conjunct;
    bool is_own;   // the operation's own guard or effect
    bool is_frame; // an equation of \Xi
} Literal;

typedef VEC(const Literal *) Literals;

// One of the two.
typedef struct {
    const Literal *literal;
    const FormulaChoice *choice;
} Item;

typedef struct {
    const Term *term; // what it says, over no hidden variables of its own
    VEC(Item) items;  // in source order
    TermList implied; // named schemas and existentials that it has taken apart, and which another may negate whole

    // These are for a branch of a choice.
    const FormulaChoice *choice;
    size_t id;                      // its place in OperationFormula.branches
    const WrittenDisjunct *written; // may be NULL
} FormulaClause;

typedef VEC(const FormulaClause *) FormulaClauses;

// Wherever a choice is true, so is one of its branches, unless its condition is undefined there.
struct FormulaChoice {
    Literal whole;
    FormulaClauses branches;
    size_t id;                  // below OperationFormula.choices
    const FormulaChoice *first; // the first choice with the same meaning; perhaps this one
    const Term *condition;      // NULL if the branches leave nothing out
    const Term *consequent;     // true wherever they leave something out; may be NULL
};

typedef struct {
    const FormulaClause *top;
    FormulaClauses branches; // of all the choices
    size_t choices;
} OperationFormula;

// Lives in the theory's arena, and fills in Tree.disjuncts. Past the deadline nothing more is split.
const OperationFormula *formula_of(Tree *tree, Deadline deadline);
