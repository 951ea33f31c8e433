// An axiom as one clause of a definition. For this layer only.
#pragma once

#include "template/build.h"
#include "template/template.h"

// One axiom, read as:  \forall declared | guard @ c~arguments = result.  Without a result it is
//                      \forall declared | guard @ arguments \in c \iff condition.
typedef struct {
    Conjunct *axiom;
    VEC(Declared) declared;
    const Term *guard;
    TermList arguments;
    const Term *result;
    const Term *condition;
    bool is_existential; // some of the variables were those of an inner \exists
} Clause;

// The declared set of one of its variables, or NULL.
const Term *clause_set(const Clause *clause, const Term *variable);

// \lbag \rbag  and  \lbag x \rbag  as displays, which are patterns. Any other term stays.
const Term *bag_as_display(Terms *terms, const Term *term);

// The pair (b, c) of  b \uplus c,  where those are two variables. Otherwise NULL.
const Term *joined_bags(const Term *term);

// Narrows a clause that recurs on both halves of its argument to an instance whose recursion ends.
void clause_peel(Clause *clause, const Term *function, Terms *terms, Arena *arena);
