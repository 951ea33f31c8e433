// Constant functions that no table can hold and no axiom defines, such as one with  \forall n : \nat @ f~n > n.
//
// Where a function is only applied, whatever is true of a part of it stays true of the whole. So a case may hold just
// the part that it needs, once that is shown to extend to a whole that obeys the axioms. Where each axiom speaks of the
// function at one argument at a time, every part extends if every argument has some result that the axioms allow.
#pragma once

#include "template/logic/walk.h"
#include "template/template.h"

typedef struct {
    const Term *function;
    Conjuncts axioms; // those of the original that are stated only of the part

    // A predicate about constants. If it is true, every part that obeys those statements extends. NULL if there is no
    // such predicate; the part then only keeps the other constants from values that it rules out.
    const Term *extension;

    bool is_used; // by more than axioms. It then has an `extension`
} FinitePart;

typedef struct {
    const Template *template; // NULL if there is no such function; its conjuncts stand where the original's do
    VEC(FinitePart) parts;
} FiniteParts;

// The template in which those functions are finite. Only its witnesses tell anything about the original.
FiniteParts template_with_finite_parts(const Template *template, Terms *terms, Arena *arena);

// Whether a term stays as it is, if true or defined, when `function` gains arguments. One walk may serve
// several terms, until the answer is no.
bool is_only_applied(const Term *term, const Term *function, TermWalk *walk);
