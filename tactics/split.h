// What every tactic other than DNF comes down to: rows of predicates, each of which becomes a child of a class.
#pragma once

#include "tactics/tree.h"

typedef VEC(TermList) Rows; // each a conjunction

// A split depends on its tree but on no class, so one may be applied to many. It lives as long as the theory.
typedef struct {
    const char *tactic;
    const char *arguments; // as typed after the tactic's name
    const Term *subject;
    Rows rows;

    // Some row is true wherever the `provisos` are true and all the rows' predicates are defined.
    bool is_exhaustive;
    TermList provisos;

    bool drops_contradictions; // a row that evidently contradicts the class gets no child
    bool omits_remainder;      // the children need not cover their parent
} Split;

typedef VEC(Split) Splits;

// Adds a child of `parent` for each row, and then a remainder, unless the rows evidently leave nothing out.
// Returns the new classes.
Classes tree_split(Tree *tree, Class *parent, const Split *split);
