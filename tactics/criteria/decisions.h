// The decisions and effects of an operation, which coverage criteria speak of.
//
// In Z, a decision is the guard of the operation or of one of its disjuncts, the left side of \implies or a side of
// \iff that controls an effect, or the condition of an \IF. In code that `ttf extract` has read, it is the code's own.
// Nothing here mentions a hidden variable.
#pragma once

#include "template/frame.h"

// One way of coming to a decision. Code has one for each path to it, each turn of a loop and each call.
typedef struct {
    const Term *reach;
    TermList conditions;
    TermList defined; // for code: where each condition has a value, if it is skipped. None for Z
    TermList locals;  // variables of `reach` and the conditions that are existentially quantified
} Visit;

typedef struct {
    const Term *shape; // connectives over placeholders, each of which occurs once
    size_t width;      // how many conditions it has
    VEC(Visit) visits; // perhaps none
    Span span;
    const char *code; // such as "line 3: x < y", for extracted code; otherwise NULL
    const Term *name; // likewise: prints as the name of its schema
} Decision;

// An atom about results.
typedef struct {
    const Term *reach;
    const Term *atom;
    Span span;
} Effect;

typedef struct {
    VEC(Decision) decisions; // in source order
    VEC(Effect) effects;
    const Term
        *beyond; // cannot be told where a loop was cut off, since code may come to any decision there; else false
    bool is_incomplete; // there were too many to list
} Structure;

// It lives in the theory's arena.
Structure structure_of(Theory *theory, const Schema *operation);

// Stands for the condition of this index in a shape.
const Term *shape_placeholder(Terms *terms, size_t index);

// A shape, or a part of one, with conditions in place of its placeholders.
const Term *shape_filled(Terms *terms, const Term *shape, const TermList *conditions);

// The rest is in code_decisions.c.

// The inputs on which an operation is not known to say just what its code does: a loop was cut off, or an invariant or
// a contract stands for a part. False for an operation that was not extracted.
const Term *code_unseen(Theory *theory, const Schema *operation);

// Why nothing is claimed of those inputs.
extern const char code_unseen_reason[];

// Replaces the decisions with those of the code, if the operation was extracted.
void structure_read_code(Theory *theory, const Schema *operation, Structure *structure);
