// The mutations are: an operator for a related one, operands in the wrong order, an operator and one operand left out,
// and a numeral that is off by one.
#include "tactics/criteria/mutants.h"

#include "support/map.h"
#include "template/build.h"
#include "template/logic/rewrite.h"

// Each of a pair may be written for the other.
static const Op confusions[][2] = {
    {TERM_LESS, TERM_LESS_EQUAL},
    {TERM_GREATER, TERM_GREATER_EQUAL},
    {TERM_LESS, TERM_GREATER},
    {TERM_LESS_EQUAL, TERM_GREATER_EQUAL},
    {TERM_SUBSET, TERM_SUBSET_EQUAL},
    {TERM_PREFIX, TERM_SUFFIX},
    {TERM_ADD, TERM_SUBTRACT},
    {TERM_ADD, TERM_MULTIPLY},
    {TERM_DIVIDE, TERM_MODULO},
    {TERM_MIN, TERM_MAX},
    {TERM_UNION, TERM_INTERSECTION},
    {TERM_UNION, TERM_DIFFERENCE},
    {TERM_INTERSECTION, TERM_DIFFERENCE},
    {TERM_BIG_UNION, TERM_BIG_INTERSECTION},
    {TERM_DOMAIN_RESTRICT, TERM_DOMAIN_SUBTRACT},
    {TERM_RANGE_RESTRICT, TERM_RANGE_SUBTRACT},
    {TERM_CLOSURE, TERM_REFLEXIVE_CLOSURE},
    {TERM_HEAD, TERM_LAST},
    {TERM_TAIL, TERM_FRONT},
    {TERM_FORALL, TERM_EXISTS},
    {TERM_AND, TERM_OR},
    {TERM_IMPLIES, TERM_IFF},
};

// These hold only one way: the first may be written as the second.
static const Op weakenings[][2] = {
    {TERM_OVERRIDE, TERM_UNION}, {TERM_LESS_EQUAL, TERM_EQUAL},  {TERM_GREATER_EQUAL, TERM_EQUAL},
    {TERM_LESS, TERM_NOT_EQUAL}, {TERM_GREATER, TERM_NOT_EQUAL}, {TERM_SUBSET_EQUAL, TERM_EQUAL},
};

typedef struct {
    Terms *terms;
    Arena *arena;
    size_t limit;
    Map known; // Term -> TermList
} Mutator;

static const Term *with_operator(Terms *terms, const Term *term, Op op) {
    Term other = *term;
    other.op = op;
    return term_intern(terms, &other);
}

static bool depends_on_order(Op op) {
    return op == TERM_SUBTRACT || op_is(op, OP_DIVISION) || op == TERM_DIFFERENCE || op == TERM_OVERRIDE ||
           op == TERM_CONCATENATE || op == TERM_SUBSET || op == TERM_SUBSET_EQUAL || op == TERM_IMPLIES;
}

// Whether the operator alters one of its operands, rather than selecting from it or naming it.
static bool may_be_forgotten(const Term *term) {
    return term_is(term, OP_OPERATION) && term->op != TERM_APPLY;
}

static void add_outermost(const Mutator *mutator, const Term *term, TermList *mutants) {
    Terms *terms = mutator->terms;
    for (size_t i = 0; i < COUNT_OF(confusions); i++) {
        if (term->op == confusions[i][0] || term->op == confusions[i][1]) {
            VEC_PUSH(mutator->arena, mutants, with_operator(terms, term, confusions[i][term->op == confusions[i][0]]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(weakenings); i++) {
        if (term->op == weakenings[i][0]) {
            VEC_PUSH(mutator->arena, mutants, with_operator(terms, term, weakenings[i][1]));
        }
    }
    if (depends_on_order(term->op)) {
        VEC_PUSH(mutator->arena, mutants, term_binary(terms, term->op, term->args[1], term->args[0]));
    }
    for (size_t i = 0; i < term->count && may_be_forgotten(term); i++) {
        if (type_equal(term->args[i]->type, term->type)) {
            VEC_PUSH(mutator->arena, mutants, term->args[i]);
        }
    }
    for (int step = -1; step <= 1 && term->op == TERM_NUMBER; step += 2) {
        VEC_PUSH(mutator->arena, mutants,
                 term_number(terms, integer_add(mutator->arena, term->number, integer_of(step))));
    }
}

static const TermList *mutate(Mutator *mutator, const Term *term) {
    TermList *mutants = map_get(&mutator->known, term);
    if (mutants) {
        return mutants;
    }
    mutants = NEW(mutator->arena, TermList);
    add_outermost(mutator, term, mutants);
    for (size_t i = 0; i < term->count && term->op != TERM_NAMED && term->op != TERM_LAMBDA; i++) {
        const TermList *inner = mutate(mutator, term->args[i]);
        for (size_t j = 0; j < inner->count && mutants->count < mutator->limit; j++) {
            VEC_PUSH(mutator->arena, mutants,
                     term_with_operand(mutator->terms, term, i, inner->items[j], mutator->arena));
        }
    }
    map_put(mutator->arena, &mutator->known, term, mutants);
    return mutants;
}

TermList mutants_of(Terms *terms, const Term *term, size_t limit, Arena *arena) {
    Mutator mutator = {.terms = terms, .arena = arena, .limit = limit};
    const TermList *all = mutate(&mutator, term);
    TermList distinct = {0};
    Map seen = {0};
    map_add(arena, &seen, term);
    FOR_EACH (mutant, all) {
        if (distinct.count < limit && map_add(arena, &seen, *mutant)) {
            VEC_PUSH(arena, &distinct, *mutant);
        }
    }
    return distinct;
}

TermList mutant_signs(Terms *terms, const Term *term, const Term *mutant, Arena *arena) {
    TermList signs = {0};
    if (term->type) {
        VEC_PUSH(arena, &signs, term_not_true(terms, term_binary(terms, TERM_EQUAL, term, mutant)));
    } else {
        VEC_PUSH(arena, &signs, term_and(terms, term, term_not_true(terms, mutant)));
        VEC_PUSH(arena, &signs, term_and(terms, term_not_true(terms, term), mutant));
    }
    return signs;
}
