// \forall D | p @ q \implies r  has the hypotheses  \exists D | p @ q.
#include "verify/prove/hypotheses.h"

#include "template/build.h"
#include "template/code.h"

static const Term *conclusion_of(const Term *claim) {
    return claim->op == TERM_FORALL    ? conclusion_of(binder_body(claim))
           : claim->op == TERM_IMPLIES ? conclusion_of(claim->args[1])
                                       : claim;
}

// A declared set may be empty, and an antecedent about nothing is a plain truth value. Neither is a hypothesis.
static const Term *premises_of(Terms *terms, const Term *claim) {
    if (claim->op == TERM_IMPLIES) {
        const Term *rest = premises_of(terms, claim->args[1]);
        return claim->args[0]->symbols.count ? term_and(terms, claim->args[0], rest) : rest;
    }
    if (claim->op != TERM_FORALL) {
        return term_truth(terms, true);
    }
    const Term *rest = premises_of(terms, binder_body(claim));
    if (rest->op == TERM_TRUE && binder_constraint(claim)->op == TERM_TRUE) {
        return rest;
    }
    const Term **args = arena_copy(terms_arena(terms), claim->args, claim->count, sizeof *args);
    args[1] = rest;
    return term_intern(terms, &(Term){.op = TERM_EXISTS, .args = args, .count = claim->count});
}

// An obligation of C code is met where the code is never reached.
const Term *hypotheses_of(Theory *theory, const Schema *conjecture) {
    const Term *claim = theory_plain(theory, conjecture->predicate);
    const bool is_obligation =
        code_is_companion(theory, conjecture->name) && !string_ends_with(conjecture->name, "_MeetsRequirement");
    Terms *terms = theory_terms(theory);
    return is_obligation || conclusion_of(claim)->op == TERM_FALSE ? term_truth(terms, true)
                                                                   : premises_of(terms, claim);
}
