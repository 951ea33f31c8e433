// In L \land R, a disjunction L is split first, or else a disjunction R, or else what is inside L and then inside R.
// Whatever is split first varies slowest. Disjuncts share their parts until they are listed.
#include "fastest-compat/proposition.h"

#include <assert.h>

typedef VEC(Proposition *) Propositions;

struct Proposition {
    Op op; // TERM_TRUE for an atom
    const Term *atom;
    Proposition *left;
    Proposition *right;
    Propositions disjuncts; // none until they are asked for
};

typedef struct {
    Arena *arena;
    size_t most; // one past the limit, to tell whether any were left out
} Expander;

Proposition *proposition_atom(Arena *arena, const Term *atom) {
    return arena_copy(arena, &(Proposition){.op = TERM_TRUE, .atom = atom}, 1, sizeof(Proposition));
}

Proposition *proposition_join(Arena *arena, Op op, Proposition *left, Proposition *right) {
    assert(op == TERM_AND || op == TERM_OR);
    return left ? arena_copy(arena, &(Proposition){op, .left = left, .right = right}, 1, sizeof(Proposition)) : right;
}

static Propositions disjuncts_of(const Expander *expander, Proposition *proposition);

static void multiply(const Expander *expander, Proposition *left, Proposition *right, Propositions *out) {
    if (out->count >= expander->most) {
        return;
    }
    if (left->op == TERM_OR) {
        multiply(expander, left->left, right, out);
        multiply(expander, left->right, right, out);
    } else if (right->op == TERM_OR) {
        multiply(expander, left, right->left, out);
        multiply(expander, left, right->right, out);
    } else {
        const Propositions lefts = disjuncts_of(expander, left);
        const Propositions rights = disjuncts_of(expander, right);
        for (size_t i = 0; i < lefts.count * rights.count && out->count < expander->most; i++) {
            VEC_PUSH(expander->arena, out,
                     proposition_join(expander->arena, TERM_AND, lefts.items[i / rights.count],
                                      rights.items[i % rights.count]));
        }
    }
}

static void expand(const Expander *expander, Proposition *proposition, Propositions *out) {
    if (out->count >= expander->most) {
        return;
    }
    if (proposition->op == TERM_OR) {
        expand(expander, proposition->left, out);
        expand(expander, proposition->right, out);
    } else if (proposition->op == TERM_AND) {
        multiply(expander, proposition->left, proposition->right, out);
    } else {
        VEC_PUSH(expander->arena, out, proposition);
    }
}

static Propositions disjuncts_of(const Expander *expander, Proposition *proposition) {
    if (!proposition->disjuncts.count) {
        expand(expander, proposition, &proposition->disjuncts);
    }
    return proposition->disjuncts;
}

static void list_atoms(const Proposition *conjunction, Arena *arena, TermList *atoms) {
    if (conjunction->op == TERM_AND) {
        list_atoms(conjunction->left, arena, atoms);
        list_atoms(conjunction->right, arena, atoms);
    } else if (conjunction->atom) {
        VEC_PUSH(arena, atoms, conjunction->atom);
    }
}

NormalForm proposition_normal_form(Proposition *proposition, size_t limit, Arena *arena) {
    const Propositions disjuncts = disjuncts_of(&(Expander){arena, limit + 1}, proposition);
    NormalForm form = {.is_truncated = disjuncts.count > limit};
    for (size_t i = 0; i < disjuncts.count && i < limit; i++) {
        TermList atoms = {0};
        list_atoms(disjuncts.items[i], arena, &atoms);
        VEC_PUSH(arena, &form.disjuncts, atoms);
    }
    return form;
}
