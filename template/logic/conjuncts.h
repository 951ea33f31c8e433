// Splits a predicate into conjuncts. frame_split does so for a Schema's predicate, with places and hidden variables.
#pragma once

#include "template/term.h"

// What to split. Unless it says otherwise, the conjuncts together are true, false and undefined where the whole is.
typedef enum {
    SPLIT_CONJUNCTIONS = 1 << 0, // p \land q, and true, which has no conjunct
    SPLIT_NEGATIONS = 1 << 1,    // \lnot (p \lor q), \lnot (p \implies q), \lnot \lnot p, \lnot a = b
    SPLIT_BINDINGS = 1 << 2,     // an equation between two bindings that are evidently defined
    SPLIT_TUPLES = 1 << 3,       // or between two such tuples

    // Also between records that may be undefined. That keeps only where the predicate is true, so the result must not
    // be negated: (f~x, 1) = (0, 2) may be undefined, but f~x = 0 \land 1 = 2 is false.
    SPLIT_PARTIAL = 1 << 4,

    // c~a = c~b, for a constructor c. The result only follows from the whole, which also has a in the domain of c.
    SPLIT_PAYLOADS = 1 << 5,

    SPLIT_CONNECTIVES = SPLIT_CONJUNCTIONS | SPLIT_NEGATIONS,
    SPLIT_RECORDS = SPLIT_BINDINGS | SPLIT_TUPLES,
} Splitting;

// One step: appends the immediate conjuncts, or returns false if the predicate does not split. `how` is a set of
// Splitting. Marks are dropped wherever conjunctions are split.
bool conjuncts_step(Terms *terms, const Term *predicate, unsigned how, Arena *arena, TermList *conjuncts);

// All steps: appends conjuncts that do not split.
void conjuncts_split(Terms *terms, const Term *predicate, unsigned how, Arena *arena, TermList *conjuncts);

// Likewise, with SPLIT_CONNECTIVES.
void conjuncts_append(Terms *terms, const Term *predicate, Arena *arena, TermList *conjuncts);

// Whether two expressions have the same constructor, and so are equal just if their operands are.
bool are_built_alike(const Term *a, const Term *b);

// Appends an equation between each operand of `built` and that part of `other`. `other` has the same constructor, or
// is any expression if `built` is a record.
void equate_parts(Terms *terms, const Term *built, const Term *other, Arena *arena, TermList *equations);
