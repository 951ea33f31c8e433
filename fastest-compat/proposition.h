// Conjunctions and disjunctions of two operands, and the order in which Fastest multiplies them out.
#pragma once

#include "template/term.h"

typedef struct Proposition Proposition;

// A NULL `atom` is a placeholder: it affects the order of the disjuncts, but appears in none.
Proposition *proposition_atom(Arena *arena, const Term *atom);

// `op` is TERM_AND or TERM_OR. Without a `left`, the result is `right`.
Proposition *proposition_join(Arena *arena, Op op, Proposition *left, Proposition *right);

typedef struct {
    VEC(TermList) disjuncts; // each has its atoms in source order, and may have none
    bool is_truncated;
} NormalForm;

// The first `limit` disjuncts. `arena` is that of the proposition.
NormalForm proposition_normal_form(Proposition *proposition, size_t limit, Arena *arena);
