// Constant functions that no table can hold and no axiom defines, such as one with  \forall n : \nat @ f~n > n.
//
// Where each axiom speaks of a function at one argument at a time, any finite part that obeys them can be put into any
// whole that does. And where a function is only applied, whatever is true of a part stays true of the whole. So a case
// may hold just the part that it needs. It then assumes the axioms, which is to say that some whole exists.
#pragma once

#include "support/map.h"
#include "template/template.h"

typedef struct {
    const Template *template; // NULL if there is no such function
    Conjuncts assumed;        // the axioms of the original that it states only of the parts
} FiniteParts;

// The template in which those functions are finite. Only its witnesses tell anything about the original.
FiniteParts template_with_finite_parts(const Template *template, Terms *terms, Arena *arena);

// Whether a term stays as it is, if true or defined, when `function` gains arguments. `seen` starts empty.
bool is_only_applied(const Term *term, const Term *function, Map *seen, Arena *arena);
