// A predicate's cell holds its truth, which refutes p with \lnot p. Beyond that, conjunctions are taken apart, and
// comparisons and memberships go to the cells of their operands.
#include "tactics/disjuncts/facts.h"

#include "support/tunables.h"
#include "tactics/disjuncts/cells.h"

// What a comparison with b + k or b - k, for a numeral k, says about b.
static bool assume_order_past_offset(Facts *facts, const Term *left, unsigned orders, const Term *right) {
    if ((right->op != TERM_ADD && right->op != TERM_SUBTRACT) || right->args[1]->op != TERM_NUMBER) {
        return true;
    }
    const int sign = integer_sign(right->args[1]->number) * (right->op == TERM_ADD ? 1 : -1);
    const unsigned away = sign > 0 ? ABOVE : BELOW;
    return sign == 0 || (orders & APART & ~away) || assume_order(facts, left, away, right->args[0]);
}

static bool is_scalar(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_GIVEN || type->kind == TYPE_FREE;
}

// An operand of a defined atom is defined, except that a set with a binder in it may have been looked at only in part.
static bool note_strict_parts(Facts *facts, const Term *term) {
    Cell *cell = cell_of(facts, term);
    term = cell->term;
    if (cell->has_value || cell->is_noted) {
        return cell->has_value;
    }
    ASSIGN(facts, cell->is_noted, true);
    const bool is_strict = term->op != TERM_IF && !term_is_binder(term);
    bool is_whole = is_strict;
    for (size_t i = 0; i < term->count && is_strict; i++) {
        is_whole = note_strict_parts(facts, term->args[i]) && is_whole;
    }
    if (is_whole || is_scalar(term->type)) {
        ASSIGN(facts, cell->has_value, true);
    }
    return cell->has_value;
}

static bool assume_atom(Facts *facts, const Term *atom, bool truth) {
    for (size_t i = 0; i < atom->count; i++) {
        note_strict_parts(facts, atom->args[i]);
    }
    if (term_is(atom, OP_EQUALITY | OP_ORDER)) {
        const unsigned orders = op_table[atom->op].orders;
        const unsigned allowed = truth ? orders : ANY_ORDER & ~orders;
        return assume_order(facts, atom->args[0], allowed, atom->args[1]) &&
               assume_order_past_offset(facts, atom->args[0], allowed, atom->args[1]);
    }
    if (term_is(atom, OP_MEMBERSHIP)) {
        const Term *set = term_unfold(atom->args[1]);
        return truth == (atom->op == TERM_MEMBER) ? assume_in(facts, atom->args[0], set)
                                                  : assume_not_in(facts, atom->args[0], set);
    }
    return atom->op != (truth ? TERM_FALSE : TERM_TRUE);
}

static bool assume_junction(Facts *facts, const Term *junction, bool truth) {
    if (truth == (junction->op == TERM_AND)) {
        for (size_t i = 0; i < junction->count; i++) {
            if (!facts_assume(facts, junction->args[i], truth)) {
                return false;
            }
        }
        return true;
    }
    if (facts->trial_depth == TUNE_DNF_TRIAL_DEPTH) {
        return true;
    }
    // Some operand has that value, and if only one can, it is that one.
    const Term *option = NULL;
    size_t options = 0;
    facts->trial_depth++;
    for (size_t i = 0; i < junction->count && options < 2; i++) {
        if (!facts_exclude(facts, junction->args[i], truth)) {
            option = junction->args[i];
            options++;
        }
    }
    const bool is_possible = options == 1 ? facts_assume(facts, option, truth) : options > 1;
    facts->trial_depth--;
    return is_possible;
}

bool facts_assume(Facts *facts, const Term *predicate, bool truth) {
    Cell *cell = cell_of(facts, predicate);
    predicate = cell->term;
    if (cell->is_true || cell->is_false) {
        return truth == cell->is_true;
    }
    if (!cell->is_opaque) {
        ASSIGN(facts, *(truth ? &cell->is_true : &cell->is_false), true);
    }
    switch (predicate->op) {
    case TERM_NOT:
        return facts_assume(facts, predicate->args[0], !truth);
    case TERM_AND:
    case TERM_OR:
        return assume_junction(facts, predicate, truth);
    default:
        return cell->is_opaque || !term_is(predicate, OP_TRUTH | OP_ATOM) || assume_atom(facts, predicate, truth);
    }
}

bool facts_assume_all(Facts *facts, const Conjuncts *conjuncts) {
    FOR_EACH (conjunct, conjuncts) {
        if (!facts_assume(facts, conjunct->term, true)) {
            return false;
        }
    }
    return true;
}

bool facts_exclude(Facts *facts, const Term *predicate, bool truth) {
    const size_t mark = facts_mark(facts);
    const bool is_possible = facts_assume(facts, predicate, truth);
    facts_undo(facts, mark);
    return !is_possible;
}

bool facts_have_value(Facts *facts, const Term *term) {
    const Cell *cell = cell_of(facts, term);
    return cell->has_value || cell->is_true || cell->is_false;
}

void facts_note_value(Facts *facts, const Term *term) {
    Cell *cell = cell_of(facts, term);
    ASSIGN(facts, cell->has_value, true);
}
