// The walk over the distinct parts of a term: parents first, operands from left to right, each part once.
//
//     TermWalk walk = {.arena = scratch};
//     FOR_EACH_SUBTERM (part, &walk, term) {
//         if (term_is_binder(part)) {
//             walk_skip(&walk);
//         }
//     }
//
// One walk may serve several terms in turn, and passes over the parts that it has met in earlier ones. After a loop
// that was left early, those may have operands that it has not met. The loops of one walk do not nest.
#pragma once

#include "support/map.h"
#include "template/term.h"

typedef struct {
    Arena *arena;
    Map seen; // the set of the parts met so far
    TermList pending;
    const Term *current;
    size_t skipped; // how many of its first operands stay unvisited
} TermWalk;

#define FOR_EACH_SUBTERM(part, walk, term) for (const Term *part = walk_start(walk, term); part; part = walk_next(walk))

// The first part and each further one, or NULL at the end. `term` may be NULL, which has no parts.
const Term *walk_start(TermWalk *walk, const Term *term);
const Term *walk_next(TermWalk *walk);

// Stays out of the operands of the current part.
static inline void walk_skip(TermWalk *walk) {
    walk->skipped = walk->current->count;
}

// Stays out of its first operand alone, such as the definition of a name.
static inline void walk_skip_first(TermWalk *walk) {
    walk->skipped = 1;
}

// Meets all parts of `term`, for the sake of walk->seen.
void walk_through(TermWalk *walk, const Term *term);

// The free variables, in order of appearance.
TermList term_variables(const Term *term, Arena *arena);

// Whether `part` is `pattern`, or lies in it under constructors alone. A value of the pattern then gives the part's.
bool pattern_has(const Term *pattern, const Term *part, Arena *arena);

// Whether a variable that `binder` binds is free in `term`, which so has no meaning outside it.
bool binder_captures(const Term *binder, const Term *term);
