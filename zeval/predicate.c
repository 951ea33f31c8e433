// The truth of each kind of predicate.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

// A conjunction, or with `is_dual` a disjunction. The cause kept is that of the first operand in doubt.
static Belief junction(Evaluator *e, const Term *term, bool is_dual) {
    Belief all = BELIEF_TRUE;
    Cause cause = e->cause;
    for (size_t i = 0; i < term->count && all != BELIEF_FALSE; i++) {
        const Belief next = belief_in(e, term->args[i]);
        const bool is_negated = is_dual && !(term->op == TERM_IMPLIES && i == 0);
        cause = belief_is_definite(all) && !belief_is_boolean(next) ? e->cause : cause;
        all = belief_and(all, is_negated ? belief_not(next) : next);
    }
    e->cause = cause;
    return is_dual ? belief_not(all) : all;
}

// Whether the second parts of some pairs are disjoint. If so, `covered` is their union. Halving keeps it at n log n.
static Belief are_disjoint(Evaluator *e, const Value *const *pairs, size_t count, const Value **covered) {
    if (count == 1) {
        *covered = pairs[0]->items[1];
        return BELIEF_TRUE;
    }
    const Value *left = NULL;
    const Value *right = NULL;
    Belief all = are_disjoint(e, pairs, count / 2, &left);
    all = all == BELIEF_TRUE ? are_disjoint(e, pairs + count / 2, count - count / 2, &right) : all;
    if (all != BELIEF_TRUE) {
        return all;
    }
    const Value *common = combine(e, TERM_INTERSECTION, left, right);
    *covered = combine(e, TERM_UNION, left, right);
    return common && *covered ? is_empty(e, common) : BELIEF_ANY;
}

// The sets of different pairs are disjoint. Their union is `whole`, if that is given.
static Belief is_partition(Evaluator *e, Family kind, const Value *family, const Value *whole) {
    family = list_set(e, family, TUNE_LIST_LIMIT);
    if (!family) {
        return e->fault;
    }
    const Value *covered = make_empty(e, family->type->parts[1]->element);
    Belief all = kind == FAMILY_FUNCTION ? is_function(e, family, 0) : BELIEF_TRUE;
    all = all == BELIEF_TRUE && family->count ? are_disjoint(e, family->items, family->count, &covered) : all;
    return whole && all == BELIEF_TRUE ? is_equal(e, covered, whole) : all;
}

static Belief is_proper_subset(Evaluator *e, const Value *a, const Value *b) {
    const Belief included = is_subset(e, a, b);
    return included == BELIEF_FALSE ? included : belief_and(included, belief_not(is_subset(e, b, a)));
}

static Belief atom(Evaluator *e, Op op, const Value *a, const Value *b) {
    switch (op) {
    case TERM_EQUAL:
        return is_equal(e, a, b);
    case TERM_NOT_EQUAL:
        return belief_not(is_equal(e, a, b));
    case TERM_MEMBER:
        return is_member(e, a, b);
    case TERM_NOT_MEMBER:
        return belief_not(is_member(e, a, b));
    case TERM_SUBSET_EQUAL:
        return is_subset(e, a, b);
    case TERM_SUBSET:
        return is_proper_subset(e, a, b);
    case TERM_LESS:
        return belief_of(integer_compare(a->integer, b->integer) < 0);
    case TERM_LESS_EQUAL:
        return belief_of(integer_compare(a->integer, b->integer) <= 0);
    case TERM_GREATER:
        return belief_of(integer_compare(a->integer, b->integer) > 0);
    case TERM_GREATER_EQUAL:
        return belief_of(integer_compare(a->integer, b->integer) >= 0);
    default:
        return compare_sequences(e, op, a, b);
    }
}

Belief belief_from_operands(Evaluator *e, const Term *predicate, const Value *const *operands) {
    if (predicate->op == TERM_DISJOINT || predicate->op == TERM_PARTITION) {
        return is_partition(e, (Family)predicate->index, operands[0], predicate->count > 1 ? operands[1] : NULL);
    }
    return atom(e, predicate->op, operands[0], operands[1]);
}

Belief compute_belief(Evaluator *e, const Term *predicate) {
    const Term *const *args = predicate->args;
    switch (predicate->op) {
    case TERM_TRUE:
    case TERM_FALSE:
        return belief_of(predicate->op == TERM_TRUE);
    case TERM_OPAQUE:
        return undecided(e, predicate->name);
    case TERM_NAMED:
    case TERM_MARK:
        return belief_in(e, args[0]);
    case TERM_NOT:
        return belief_not(belief_in(e, args[0]));
    case TERM_NOT_TRUE:
        return belief_not_true(belief_in(e, args[0]));
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
        return junction(e, predicate, predicate->op != TERM_AND);
    case TERM_IFF: {
        const Belief left = belief_in(e, args[0]);
        return left == BELIEF_UNDEFINED ? left : belief_iff(left, belief_in(e, args[1]));
    }
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_EXISTS_ONE:
        return quantify(e, predicate);
    default:
        break;
    }
    const Value *operands[2] = {0};
    return values_of(e, args, predicate->count, operands) ? belief_from_operands(e, predicate, operands) : e->fault;
}
