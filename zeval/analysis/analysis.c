// Breaks the conjuncts into literals, and then goes over them for a few rounds. Each literal narrows the ranges of
// its operands, and is checked against all that is known. A disjunction with one possible operand becomes that.
#include "template/build.h"
#include "template/substitute.h"
#include "zeval/analysis/knowledge.h"

enum { ROUNDS = 6, DEEPEST_OPERAND = 4 };

static void assume(Analysis *analysis, const Term *predicate, const Reason *reason);

static void assume_atom(Analysis *analysis, const Term *a, Op op, const Term *b, const Reason *reason) {
    assume(analysis, term_binary(analysis->terms, op, a, b), reason);
}

static void assume_column(Analysis *analysis, Op column, const Term *relation, const Term *set, bool is_whole,
                          const Reason *reason) {
    if (is_whole || !term_is_carrier(set)) {
        const Term *part = term_unary(analysis->terms, column, relation);
        assume_atom(analysis, part, is_whole ? TERM_EQUAL : TERM_SUBSET_EQUAL, set, reason);
    }
}

static void assume_in_space(Analysis *analysis, const Term *value, const Term *set, const Reason *reason) {
    Terms *terms = analysis->terms;
    const Space *space = space_of(set->op);
    if (space->is_nonempty) {
        restrict_term(analysis, value,
                      (Range){.values = intervals_of_comparison(analysis->arena, TERM_GREATER), .reason = reason});
    }
    if (!space->is_arrow && !space->is_sequence) {
        if (!term_is_carrier(set->args[0])) {
            assume_atom(analysis, value, TERM_SUBSET_EQUAL, set->args[0], reason);
        }
        return;
    }
    const Term *source = space->is_arrow ? set->args[0]
                                         : term_binary(terms, TERM_RANGE, term_number(terms, integer_of(1)),
                                                       term_unary(terms, TERM_SIZE, value));
    assume_column(analysis, TERM_DOMAIN, value, source, space->is_total || space->is_sequence, reason);
    assume_column(analysis, TERM_CODOMAIN, value, set->args[set->count - 1], space->is_surjective, reason);
}

// \{ x : S | atom \}
static bool is_simple_subset(const Term *set) {
    return set->op == TERM_COMPREHENSION && binder_count(set) == 1 && binder_body(set) == binder_variable(set, 0) &&
           binder_constraint(set)->op >= TERM_TRUE && binder_constraint(set)->op <= TERM_GREATER_EQUAL;
}

static void assume_member(Analysis *analysis, const Term *value, const Term *set, const Reason *reason) {
    if (space_of(set->op)) {
        assume_in_space(analysis, value, set, reason);
    } else if (set->op == TERM_RANGE) {
        assume_atom(analysis, set->args[0], TERM_LESS_EQUAL, value, reason);
        assume_atom(analysis, value, TERM_LESS_EQUAL, set->args[1], reason);
    } else if (set->op == TERM_INTERSECTION || set->op == TERM_DIFFERENCE) {
        assume_atom(analysis, value, TERM_MEMBER, set->args[0], reason);
        assume_atom(analysis, value, set->op == TERM_DIFFERENCE ? TERM_NOT_MEMBER : TERM_MEMBER, set->args[1], reason);
    } else if (set->op == TERM_SET && set->count == 1) {
        assume_atom(analysis, value, TERM_EQUAL, set->args[0], reason);
    } else if (is_simple_subset(set)) {
        assume_atom(analysis, value, TERM_MEMBER, binder_set(set, 0), reason);
        assume(analysis, term_substitute(analysis->terms, binder_constraint(set), binder_body(set), value), reason);
    } else if (value->op == TERM_TUPLE && value->count == 2 && term_is_symbol(set)) {
        assume_atom(analysis, value->args[0], TERM_MEMBER, term_unary(analysis->terms, TERM_DOMAIN, set), reason);
        assume_atom(analysis, value->args[1], TERM_MEMBER, term_unary(analysis->terms, TERM_CODOMAIN, set), reason);
    }
}

// What it takes for a strict operand of a true atom to be defined.
static void assume_defined(Analysis *analysis, const Term *term, const Reason *reason, size_t depth) {
    const Op op = term->op;
    if (term->is_total || depth > DEEPEST_OPERAND || op == TERM_IF || op == TERM_NAMED || term_is_binder(term)) {
        return;
    }
    if (op == TERM_APPLY && term_is_symbol(term->args[0])) {
        assume_atom(analysis, term->args[1], TERM_MEMBER, term_unary(analysis->terms, TERM_DOMAIN, term->args[0]),
                    reason);
    } else if (op == TERM_DIVIDE || op == TERM_MODULO || op == TERM_MIN || op == TERM_MAX ||
               (op >= TERM_HEAD && op <= TERM_FRONT)) {
        const Range nonzero = {.values = intervals_of_comparison(analysis->arena, TERM_NOT_EQUAL), .reason = reason};
        restrict_term(analysis, term->args[term->count - 1], nonzero);
    }
    for (size_t i = 0; i < term->count && may_infer(analysis); i++) {
        assume_defined(analysis, term->args[i], reason, depth + 1);
    }
}

static void absorb_atom(Analysis *analysis, const Term *atom, const Reason *reason) {
    const Term *a = term_unfold(atom->args[0]);
    const Term *b = term_unfold(atom->args[1]);
    if (atom->op != TERM_EQUAL) {
        add_link(analysis, atom, 0, reason);
    }
    if (atom->op == TERM_EQUAL) {
        join_cells(analysis, a, b, reason);
        const bool is_record = a->op == TERM_TUPLE || a->op == TERM_BINDING || a->op == TERM_BRANCH;
        for (size_t i = 0; is_record && a->op == b->op && a->index == b->index && i < a->count; i++) {
            assume_atom(analysis, a->args[i], TERM_EQUAL, b->args[i], reason);
        }
    } else if (atom->op == TERM_MEMBER) {
        assume_member(analysis, a, b, reason);
    } else if (atom->op != TERM_NOT_MEMBER && b->symbols.count) {
        add_link(analysis, atom, 1, reason);
    }
    assume_defined(analysis, a, reason, 0);
    assume_defined(analysis, b, reason, 0);
}

static void assume(Analysis *analysis, const Term *predicate, const Reason *reason) {
    if (literal_reason(analysis, predicate) || !may_infer(analysis)) {
        return;
    }
    map_put(analysis->arena, &analysis->reasons, predicate, reason);
    analysis->has_changed = true;
    const Term *negated = predicate->op == TERM_NOT ? predicate->args[0] : NULL;
    if (predicate->op == TERM_AND) {
        for (size_t i = 0; i < predicate->count; i++) {
            assume(analysis, predicate->args[i], reason);
        }
    } else if (negated && (negated->op == TERM_OR || negated->op == TERM_IMPLIES)) {
        for (size_t i = 0; i < negated->count; i++) {
            const bool is_premise = negated->op == TERM_IMPLIES && !i;
            assume(analysis, is_premise ? negated->args[i] : term_not(analysis->terms, negated->args[i]), reason);
        }
    } else if (negated && term_not(analysis->terms, negated) != predicate) {
        assume(analysis, term_not(analysis->terms, negated), reason);
    } else if (!term_is_binder(predicate)) {
        VEC_PUSH(analysis->arena, &analysis->literals, (Literal){.term = predicate, .reason = reason});
        if (predicate->op >= TERM_EQUAL && predicate->op <= TERM_GREATER_EQUAL) {
            absorb_atom(analysis, predicate, reason);
        }
    }
}

// The measures of the operand at `side` that fit some measure of the other.
static Range fitting(Analysis *analysis, const Term *atom, size_t side) {
    Arena *arena = analysis->arena;
    Range other = range_of(analysis, atom->args[1 - side]);
    if (atom->op == TERM_EQUAL || !other.values.count) {
        return other;
    }
    if (atom->op == TERM_NOT_EQUAL) {
        const bool is_excluded = is_point(atom->args[0]->type, other);
        return (Range){.values = intervals_complement(arena, is_excluded ? other.values : (Intervals){0}),
                       .reason = other.reason};
    }
    const Op op = atom->op;
    const bool is_lower = (op == TERM_GREATER || op == TERM_GREATER_EQUAL) == side;
    const Integer gap = integer_of(op == TERM_LESS || op == TERM_GREATER || op == TERM_SUBSET);
    const Interval shift = is_lower ? interval_up_to(integer_negate(arena, gap)) : interval_from(gap);
    return (Range){.values = intervals_of(arena, interval_add(arena, intervals_hull(other.values), shift)),
                   .reason = other.reason};
}

static void restrict_because(Analysis *analysis, const Term *term, Range range, const Reason *reason) {
    add_reason(analysis, &range.reason, reason);
    restrict_term(analysis, term, range);
}

// Returns whether the cells now hold all that the atom says.
static bool narrow_by_atom(Analysis *analysis, const Term *atom, const Reason *reason) {
    const Term *a = atom->args[0];
    const Term *b = atom->args[1];
    const TypeKind kind = a->type->kind;
    if (atom->op == TERM_MEMBER || atom->op == TERM_NOT_MEMBER) {
        Range members = members_range(analysis, b, atom->op == TERM_NOT_MEMBER);
        members.values =
            atom->op == TERM_MEMBER ? members.values : intervals_complement(analysis->arena, members.values);
        restrict_because(analysis, a, members, reason);
        if (atom->op == TERM_MEMBER && b->symbols.count) {
            restrict_because(analysis, b, (Range){.values = intervals_of_comparison(analysis->arena, TERM_GREATER)},
                             reason);
        }
        return atom->op == TERM_MEMBER && term_is_symbol(a) && !b->symbols.count && term_unfold(b)->op != TERM_SET;
    }
    if (atom->op == TERM_EQUAL && term_is_symbol(a) && term_is_symbol(b)) {
        return true;
    }
    for (size_t side = 0; side < 2 && kind != TYPE_TUPLE && kind != TYPE_BINDING; side++) {
        restrict_because(analysis, atom->args[side], fitting(analysis, atom, side), reason);
    }
    return false;
}

// Where every disjunct equates one term to something, that term has one of their measures.
static void narrow_by_choices(Analysis *analysis, const TermList *disjuncts, const Reason *reason) {
    Intervals values = {0};
    FOR_EACH (disjunct, disjuncts) {
        if ((*disjunct)->op != TERM_EQUAL || (*disjunct)->args[0] != disjuncts->items[0]->args[0]) {
            return;
        }
        const Range range = range_of(analysis, (*disjunct)->args[1]);
        values = intervals_unite(analysis->arena, values, range.values);
        add_reason(analysis, &reason, range.reason);
    }
    restrict_term(analysis, disjuncts->items[0]->args[0], (Range){.values = values, .reason = reason});
}

static bool narrow_by_disjunction(Analysis *analysis, const TermList *disjuncts, const Reason *reason) {
    TermList possible = {0};
    FOR_EACH (disjunct, disjuncts) {
        if (literal_reason(analysis, *disjunct)) {
            return true;
        }
        if (!is_never_true(analysis, *disjunct, &reason)) {
            VEC_PUSH(analysis->arena, &possible, *disjunct);
        }
    }
    if (!possible.count) {
        refute(analysis, reason);
    } else if (possible.count == 1) {
        assume(analysis, possible.items[0], reason);
    } else {
        narrow_by_choices(analysis, &possible, reason);
    }
    return possible.count <= 1;
}

static bool use_literal(Analysis *analysis, Literal literal) {
    const TermList disjuncts = disjuncts_of(analysis, literal.term);
    if (disjuncts.count) {
        return narrow_by_disjunction(analysis, &disjuncts, literal.reason);
    }
    const bool is_atom = literal.term->op >= TERM_EQUAL && literal.term->op <= TERM_GREATER_EQUAL;
    if (is_atom && narrow_by_atom(analysis, literal.term, literal.reason)) {
        return true;
    }
    if (is_never_true(analysis, literal.term, &literal.reason)) {
        refute(analysis, literal.reason);
    }
    return false;
}

const Analysis *analyse(const Analysis *parent, const Conjuncts *conjuncts, Terms *terms, Arena *arena) {
    if (parent && parent->is_refuted) {
        return parent;
    }
    Analysis *analysis = NEW(arena, Analysis);
    *analysis = (Analysis){.parent = parent, .arena = arena, .terms = terms};
    for (size_t i = 0; parent && i < parent->literals.count; i++) {
        if (!parent->literals.items[i].is_spent) {
            VEC_PUSH(arena, &analysis->literals, parent->literals.items[i]);
        }
    }
    FOR_EACH (conjunct, conjuncts) {
        if (!literal_reason(analysis, conjunct->term)) {
            const Reason reason = {.conjunct = arena_copy(arena, conjunct, 1, sizeof *conjunct)};
            VEC_PUSH(arena, &analysis->conjuncts, reason.conjunct);
            assume(analysis, conjunct->term, arena_copy(arena, &reason, 1, sizeof reason));
        }
    }
    for (size_t round = 0; round < ROUNDS && analysis->has_changed; round++) {
        analysis->has_changed = false;
        for (size_t i = 0; i < analysis->literals.count && may_infer(analysis); i++) {
            const bool is_spent =
                analysis->literals.items[i].is_spent || use_literal(analysis, analysis->literals.items[i]);
            analysis->literals.items[i].is_spent = is_spent;
        }
    }
    return analysis;
}

bool analysis_refutes(const Analysis *analysis) {
    return analysis->is_refuted;
}
