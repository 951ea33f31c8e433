// A term whose operands all stay as they are is not built again.
#include "template/logic/rewrite.h"

#include <assert.h>

#include "template/build.h"

const Term *term_rewrite(Rewriter *rewriter, const Term *term) {
    const Term *result = map_get(&rewriter->memo, term);
    if (!result) {
        result = rewriter->rule(rewriter, term);
        assert(!result || !result->type == !term->type);
        map_put(rewriter->arena, &rewriter->memo, term, result);
    }
    return result;
}

const Term *rewrite_operands(Rewriter *rewriter, const Term *term) {
    const Term **args = NULL;
    for (size_t i = 0; i < term->count; i++) {
        const Term *operand = term_rewrite(rewriter, term->args[i]);
        if (!operand) {
            return NULL;
        }
        if (operand != term->args[i]) {
            args = args ? args : arena_copy(rewriter->arena, term->args, term->count, sizeof *args);
            args[i] = operand;
        }
    }
    return args ? term_rebuild(rewriter->terms, term, args) : term;
}

const Term *term_with_operand(Terms *terms, const Term *term, size_t index, const Term *operand, Arena *arena) {
    assert(index < term->count);
    const Term **args = arena_copy(arena, term->args, term->count, sizeof *args);
    args[index] = operand;
    return term_rebuild(terms, term, args);
}
