// Rewrites a term by a rule, which is asked once for each distinct part.
//
//     static const Term *without_names(Rewriter *rewriter, const Term *term) {
//         return rewrite_operands(rewriter, term_unfold(term));
//     }
//
// It knows nothing of scopes. To replace variables, see substitute.h.
#pragma once

#include "support/map.h"
#include "template/term.h"

typedef struct Rewriter Rewriter;

struct Rewriter {
    Terms *terms;
    Arena *arena;
    const Term *(*rule)(Rewriter *rewriter, const Term *term); // the result has the same type, or is NULL to give up
    void *context;                                             // for the rule
    Map memo;                                                  // term -> its result
};

// What the rule makes of `term`.
const Term *term_rewrite(Rewriter *rewriter, const Term *term);

// For a rule: `term` with each operand rewritten, from left to right. NULL if the rule gives up on one.
const Term *rewrite_operands(Rewriter *rewriter, const Term *term);

// `term` with one operand replaced.
const Term *term_with_operand(Terms *terms, const Term *term, size_t index, const Term *operand, Arena *arena);
