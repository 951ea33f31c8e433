// Operators are strict, so an atom has a value only where the conditions of its outermost conditionals have.
#include "tactics/disjuncts/conditional.h"

#include "template/logic/rewrite.h"
#include "template/logic/walk.h"

static bool is_closed_off(const Term *term) {
    return term->op == TERM_IF || term_is_binder(term) || term->op == TERM_NAMED;
}

TermList conditionals_of(const Term *atom, Arena *arena) {
    TermList found = {0};
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (part, &walk, atom) {
        if (part->op == TERM_IF) {
            VEC_PUSH(arena, &found, part);
        }
        if (is_closed_off(part)) {
            walk_skip(&walk);
        }
    }
    return found;
}

typedef struct {
    const Term *condition;
    bool truth;
} Resolution;

static const Term *resolve(Rewriter *rewriter, const Term *term) {
    const Resolution *resolution = rewriter->context;
    if (term->op == TERM_IF && term->args[0] == resolution->condition) {
        return term_rewrite(rewriter, term->args[resolution->truth ? 1 : 2]);
    }
    return is_closed_off(term) ? term : rewrite_operands(rewriter, term);
}

const Term *conditionals_resolve(Terms *terms, const Term *atom, const Term *condition, bool truth) {
    Rewriter rewriter = {terms, arena_new(), resolve, .context = &(Resolution){condition, truth}};
    const Term *result = term_rewrite(&rewriter, atom);
    arena_free(rewriter.arena);
    return result;
}
