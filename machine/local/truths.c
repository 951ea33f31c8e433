// Moves that make a predicate true or false.
#include "machine/local/moves.h"
#include "template/build.h"
#include "template/declared.h"
#include "zeval/sets/sets.h"

// Makes every operand, or some one, have the truth that it needs.
static void want_junction(Mover *m, const Term *junction, bool truth) {
    const bool needs_all = (junction->op == TERM_AND) == truth;
    const size_t start = needs_all ? 0 : mover_roll(m, junction->count);
    for (size_t n = 0; n < junction->count; n++) {
        const size_t i = (start + n) % junction->count;
        if (mover_may_change(m, junction->args[i])) {
            want_truth(m, junction->args[i], truth != (junction->op == TERM_IMPLIES && i == 0));
            if (!needs_all) {
                return;
            }
        }
    }
}

static void want_equivalence(Mover *m, const Term *const *sides, bool truth) {
    const size_t side = mover_side(m, sides[0], sides[1]);
    const bool other = mover_belief(m, sides[1 - side]) == BELIEF_TRUE;
    want_truth(m, sides[1 - side], other);
    want_truth(m, sides[side], other == truth);
}

// low + gap <= high. It lands near the limit, and as often as not on it.
static void want_order(Mover *m, const Term *low, int64_t gap, const Term *high) {
    const size_t side = mover_side(m, low, high);
    const Value *other = mover_value(m, side ? low : high);
    if (!other) {
        return;
    }
    const int64_t distance = gap + (mover_roll(m, 2) ? 0 : (int64_t)mover_roll(m, 4));
    const Integer wanted = integer_add(m->e->arena, other->integer, integer_of(side ? distance : -distance));
    want_value(m, side ? high : low, make_integer(m->e, wanted));
}

static void want_comparison(Mover *m, const Term *atom, bool truth) {
    const bool is_ascending = (atom->op == TERM_LESS || atom->op == TERM_LESS_EQUAL) == truth;
    const bool is_strict = (atom->op == TERM_LESS || atom->op == TERM_GREATER) == truth;
    want_order(m, atom->args[!is_ascending], is_strict, atom->args[is_ascending]);
}

static void want_equality(Mover *m, const Term *const *sides, bool truth) {
    const size_t side = mover_side(m, sides[0], sides[1]);
    if (!truth) {
        want_other_value(m, sides[side]);
        return;
    }
    want_value(m, sides[side], mover_value(m, sides[1 - side]));
    want_value(m, sides[1 - side], mover_value(m, sides[side]));
}

// Some member of `a` that is not in `b`.
static void want_outsider(Mover *m, const Term *a, const Term *b) {
    if (mover_side(m, a, b) == 0 || !mover_pick(m, mover_listed(m, a))) {
        want_resized(m, a, true);
    } else {
        want_member(m, b, mover_pick(m, mover_listed(m, a)), false);
    }
}

static void want_inclusion(Mover *m, const Term *atom, bool truth) {
    const Term *part = atom->args[0];
    const Term *whole = atom->args[1];
    const Term *included = term_binary(m->e->terms, TERM_SUBSET_EQUAL, part, whole);
    if (!truth) {
        want_outsider(m, part, whole);
    } else if (mover_belief(m, included) != BELIEF_TRUE) {
        want_included(m, part, whole, mover_side(m, part, whole) == 0);
    } else {
        want_outsider(m, whole, part);
    }
}

// Drops one of two pairs that agree at `side`.
static void want_no_fork(Mover *m, const Term *relation, size_t side) {
    const Value *pairs = mover_listed(m, relation);
    for (size_t i = 0; pairs && i < pairs->count && spend(m->e, i); i++) {
        for (size_t j = 0; j < i; j++) {
            if (value_compare(pairs->items[i]->items[side], pairs->items[j]->items[side]) == 0) {
                want_member(m, relation, pairs->items[mover_roll(m, 2) ? i : j], false);
            }
        }
    }
}

static void want_column(Mover *m, Op column, const Term *relation, const Term *set, bool is_whole) {
    Terms *terms = m->e->terms;
    if (is_whole || !term_is_carrier(set)) {
        const Op op = is_whole ? TERM_EQUAL : TERM_SUBSET_EQUAL;
        want_truth(m, term_binary(terms, op, term_unary(terms, column, relation), set), true);
    }
}

static void want_in_space(Mover *m, const Term *value, const Term *set) {
    const Space *space = space_of(set->op);
    const Value *listed = mover_listed(m, value);
    if (space->is_nonempty && listed && !listed->count) {
        want_resized(m, value, true);
    }
    if (!space->is_arrow && !space->is_sequence) {
        want_truth(m, term_binary(m->e->terms, TERM_SUBSET_EQUAL, value, set->args[0]), true);
        return;
    }
    if (space->is_function) {
        want_no_fork(m, value, 0);
    }
    if (space->is_injective) {
        want_no_fork(m, value, 1);
    }
    if (space->is_arrow) {
        want_column(m, TERM_DOMAIN, value, set->args[0], space->is_total);
    }
    want_column(m, TERM_CODOMAIN, value, set->args[set->count - 1], space->is_surjective);
}

// Most of these keep what is right about the value. Any that fails leaves it to a new one.
static void want_value_within(Mover *m, const Term *value, const Term *set) {
    Terms *terms = m->e->terms;
    if (space_of(set->op)) {
        want_in_space(m, value, set);
    } else if (set->op == TERM_COMPREHENSION) {
        want_value(m, value, want_comprehended(m, set, mover_value(m, value), true));
    } else if (set->op == TERM_RANGE) {
        want_truth(m, term_binary(terms, TERM_LESS_EQUAL, set->args[0], value), true);
        want_truth(m, term_binary(terms, TERM_LESS_EQUAL, value, set->args[1]), true);
    } else if (set->op == TERM_NATURALS || set->op == TERM_POSITIVES) {
        want_order(m, term_number(terms, integer_of(0)), set->op == TERM_POSITIVES, value);
    } else {
        want_value(m, value, mover_invent(m, set, value->type));
    }
}

static void want_membership(Mover *m, const Term *atom, bool is_in) {
    const Term *value = atom->args[0];
    const Term *set = term_unfold(atom->args[1]);
    const Value *members = mover_value(m, set);
    const bool is_empty_set = members && members->kind == VALUE_SET && !members->count;
    const size_t changes = m->undo.count;
    if (is_in && (space_of(set->op) || (!is_empty_set && mover_side(m, value, set) == 0))) {
        want_value_within(m, value, set);
        if (m->undo.count == changes && mover_belief(m, atom) != belief_of(atom->op == TERM_MEMBER)) {
            want_value(m, value, mover_invent(m, set, value->type));
        }
    } else if (!is_in && mover_side(m, value, set) == 0) {
        want_other_value(m, value);
    } else {
        want_member(m, set, mover_value(m, value), is_in);
    }
}

static void want_atom(Mover *m, const Term *atom, bool truth) {
    for (size_t i = 0; i < atom->count; i++) {
        want_defined(m, atom->args[i]);
    }
    const Belief belief = mover_belief(m, atom);
    if (belief == belief_of(truth)) {
        return;
    }
    if (!belief_is_boolean(belief)) {
        mover_shake(m, atom);
        return;
    }
    if (atom->op == TERM_EQUAL || atom->op == TERM_NOT_EQUAL) {
        want_equality(m, atom->args, truth == (atom->op == TERM_EQUAL));
    } else if (atom->op == TERM_MEMBER || atom->op == TERM_NOT_MEMBER) {
        want_membership(m, atom, truth == (atom->op == TERM_MEMBER));
    } else if (atom->op == TERM_SUBSET_EQUAL || atom->op == TERM_SUBSET) {
        want_inclusion(m, atom, truth);
    } else if (term_is_comparison(atom)) {
        want_comparison(m, atom, truth);
    } else {
        mover_shake(m, atom);
    }
}

void want_truth(Mover *m, const Term *predicate, bool truth) {
    if (mover_belief(m, predicate) == belief_of(truth) || !mover_may_change(m, predicate)) {
        return;
    }
    switch (predicate->op) {
    case TERM_NAMED:
    case TERM_MARK:
        want_truth(m, predicate->args[0], truth);
        break;
    case TERM_NOT:
    case TERM_NOT_TRUE:
        want_truth(m, predicate->args[0], !truth);
        break;
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
        want_junction(m, predicate, truth);
        break;
    case TERM_IFF:
        want_equivalence(m, predicate->args, truth);
        break;
    case TERM_FORALL:
    case TERM_EXISTS:
        want_quantified(m, predicate, truth);
        break;
    case TERM_EXISTS_ONE:
    case TERM_OPAQUE:
        mover_shake(m, predicate);
        break;
    default:
        want_atom(m, predicate, truth);
    }
}
