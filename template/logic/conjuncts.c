// Each rule holds in strong Kleene logic.
#include "template/logic/conjuncts.h"

#include <assert.h>

#include "template/build.h"

bool are_built_alike(const Term *a, const Term *b) {
    return term_is(a, OP_CONSTRUCTOR) && a->op == b->op && a->index == b->index;
}

void equate_parts(Terms *terms, const Term *built, const Term *other, Arena *arena, TermList *equations) {
    const bool is_alike = are_built_alike(built, other);
    assert(is_alike || term_is_record(built));
    for (size_t i = 0; i < built->count; i++) {
        const Term *part = is_alike ? other->args[i] : term_select(terms, other, i);
        VEC_PUSH(arena, equations, term_binary(terms, TERM_EQUAL, built->args[i], part));
    }
}

static bool equation_splits(const Term *equation, unsigned how) {
    const Op op = equation->args[0]->op;
    const unsigned kind = op == TERM_BINDING ? SPLIT_BINDINGS : op == TERM_TUPLE ? SPLIT_TUPLES : SPLIT_PAYLOADS;
    return (how & kind) && are_built_alike(equation->args[0], equation->args[1]) &&
           (equation->is_total || (how & SPLIT_PARTIAL));
}

static bool split_negation(Terms *terms, const Term *negation, Arena *arena, TermList *conjuncts) {
    const Term *denied = negation->args[0];
    if (denied->op == TERM_OR || denied->op == TERM_IMPLIES || denied->op == TERM_MARK) {
        for (size_t i = 0; i < denied->count; i++) {
            const bool is_premise = denied->op == TERM_IMPLIES && i == 0;
            VEC_PUSH(arena, conjuncts, is_premise ? denied->args[i] : term_not(terms, denied->args[i]));
        }
        return true;
    }
    const Term *opposite = term_not(terms, denied);
    if (opposite != negation) {
        VEC_PUSH(arena, conjuncts, opposite);
    }
    return opposite != negation;
}

bool conjuncts_step(Terms *terms, const Term *predicate, unsigned how, Arena *arena, TermList *conjuncts) {
    assert(!predicate->type);
    const Op op = predicate->op;
    if ((op == TERM_AND || op == TERM_TRUE || op == TERM_MARK) && (how & SPLIT_CONJUNCTIONS)) {
        for (size_t i = 0; i < predicate->count; i++) {
            VEC_PUSH(arena, conjuncts, predicate->args[i]);
        }
        return true;
    }
    if (op == TERM_EQUAL && equation_splits(predicate, how)) {
        equate_parts(terms, predicate->args[0], predicate->args[1], arena, conjuncts);
        return true;
    }
    return op == TERM_NOT && (how & SPLIT_NEGATIONS) && split_negation(terms, predicate, arena, conjuncts);
}

void conjuncts_split(Terms *terms, const Term *predicate, unsigned how, Arena *arena, TermList *conjuncts) {
    TermList parts = {0};
    if (!conjuncts_step(terms, predicate, how, arena, &parts)) {
        VEC_PUSH(arena, conjuncts, predicate);
    }
    FOR_EACH (part, &parts) {
        conjuncts_split(terms, *part, how, arena, conjuncts);
    }
}

void conjuncts_append(Terms *terms, const Term *predicate, Arena *arena, TermList *conjuncts) {
    conjuncts_split(terms, predicate, SPLIT_CONNECTIVES, arena, conjuncts);
}
