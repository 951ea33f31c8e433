// A term's dependence on an integer is piecewise constant when the integer only meets linear comparisons, sets of
// intervals, and relations that are listed or tables. The critical points are the roots, ends and arguments of those.
#include "zeval/search/linear.h"

#include <assert.h>

#include "support/tunables.h"
#include "zeval/search/pattern.h"
#include "zeval/sets/sets.h"

static void add_summand(Evaluator *e, LinearConstraint *constraint, const Term *unknown, Integer factor) {
    FOR_EACH (summand, &constraint->summands) {
        if (summand->unknown == unknown) {
            summand->factor = integer_add(e->arena, summand->factor, factor);
            if (integer_is(summand->factor, 0)) {
                *summand = constraint->summands.items[--constraint->summands.count];
            }
            return;
        }
    }
    if (!integer_is(factor, 0)) {
        VEC_PUSH(e->arena, &constraint->summands, (Summand){unknown, factor});
    }
}

static bool add_term(Evaluator *e, LinearConstraint *constraint, const Term *term, const Term *extra, Integer factor) {
    term = term_unfold(term);
    if (term == extra || is_unbound(e, term)) {
        add_summand(e, constraint, term, factor);
        return true;
    }
    if (is_ready(e, term)) {
        const Value *value = value_of(e, term);
        if (value) {
            constraint->offset =
                integer_add(e->arena, constraint->offset, integer_multiply(e->arena, factor, value->integer));
        }
        return value;
    }
    if (!term_is(term, OP_LINEAR) || !spend(e, 1)) {
        return false;
    }
    if (term->op == TERM_MULTIPLY) {
        const size_t known = !is_ready(e, term->args[0]);
        const Value *scale = is_ready(e, term->args[known]) ? value_of(e, term->args[known]) : NULL;
        return scale && add_term(e, constraint, term->args[1 - known], extra,
                                 integer_multiply(e->arena, factor, scale->integer));
    }
    const Integer last = term->op == TERM_ADD ? factor : integer_negate(e->arena, factor);
    return (term->op == TERM_NEGATE || add_term(e, constraint, term->args[0], extra, factor)) &&
           add_term(e, constraint, term->args[term->count - 1], extra, last);
}

bool read_constraint(Evaluator *e, const Term *atom, const Term *extra, LinearConstraint *constraint) {
    *constraint = (LinearConstraint){0};
    const bool is_membership = term_is(atom, OP_MEMBERSHIP);
    if ((!is_membership && !op_is(atom->op, OP_EQUALITY | OP_ORDER)) || atom->args[0]->type->kind != TYPE_INTEGER ||
        !add_term(e, constraint, atom->args[0], extra, integer_of(1))) {
        return false;
    }
    if (!is_membership) {
        constraint->allowed = intervals_of_comparison(e->arena, atom->op);
        return add_term(e, constraint, atom->args[1], extra, integer_of(-1));
    }
    const Value *set = is_ready(e, atom->args[1]) ? value_of(e, atom->args[1]) : NULL;
    if (!set || !as_intervals(e, set, TUNE_SHORT_LIST, &constraint->allowed)) {
        return false;
    }
    if (atom->op == TERM_NOT_MEMBER) {
        constraint->allowed = intervals_complement(e->arena, constraint->allowed);
    }
    return true;
}

Intervals constraint_solutions(Evaluator *e, const LinearConstraint *constraint) {
    assert(constraint->summands.count == 1);
    e->steps += constraint->allowed.count;
    return intervals_solve(e->arena, constraint->allowed, constraint->summands.items[0].factor, constraint->offset);
}

static void add_ends(Evaluator *e, Intervals intervals, Values *points) {
    FOR_EACH (interval, &intervals) {
        if (interval->has_low) {
            VEC_PUSH(e->arena, points, make_integer(e, interval->low));
        }
        if (interval->has_high) {
            VEC_PUSH(e->arena, points, make_integer(e, interval->high));
        }
    }
}

static bool add_arguments(Evaluator *e, const Term *relation, Values *points) {
    const Value *value = is_ready(e, relation) ? value_of(e, relation) : NULL;
    Intervals domain = {0};
    if (value && value->kind == VALUE_TABLE && as_intervals(e, value->table->domain, TUNE_SHORT_LIST, &domain)) {
        add_ends(e, domain, points);
        value = value->table->exceptions;
    }
    value = value ? list_set(e, value, TUNE_SHORT_LIST) : NULL;
    for (size_t i = 0; value && i < value->count; i++) {
        VEC_PUSH(e->arena, points, value->items[i]->items[0]);
    }
    return value && spend(e, value->count);
}

static bool add_points_inside(Evaluator *e, const Term *binder, const Term *variable, Values *points) {
    bool is_uniform = true;
    for (size_t i = 0; i < binder_count(binder) && is_uniform; i++) {
        is_uniform = add_critical_points(e, binder_set(binder, i), variable, points);
    }
    const size_t mark = e->trail.count;
    for (size_t i = 0; i < binder_count(binder); i++) {
        bind_symbol(e, binder_variable(binder, i), NULL);
    }
    for (size_t i = 0; i < 2 && is_uniform && !binder_binds(binder, variable); i++) {
        is_uniform = add_critical_points(e, binder->args[i], variable, points);
    }
    unbind(e, mark);
    return is_uniform;
}

bool add_critical_points(Evaluator *e, const Term *term, const Term *variable, Values *points) {
    term = term_unfold(term);
    if (!term_mentions(term, variable)) {
        return true;
    }
    LinearConstraint constraint;
    if (term == variable || !spend(e, 1)) {
        return false;
    }
    if (!term->type && read_constraint(e, term, NULL, &constraint)) {
        if (constraint.summands.count == 1 && constraint.summands.items[0].unknown == variable) {
            add_ends(e, constraint_solutions(e, &constraint), points);
            return true;
        }
        return !constraint.summands.count;
    }
    if (term->op == TERM_APPLY && term->args[1] == variable) {
        return add_arguments(e, term->args[0], points);
    }
    const bool is_membership = term_is(term, OP_MEMBERSHIP);
    if (is_membership && term->args[0]->op == TERM_TUPLE && term->args[0]->count == 2 &&
        term->args[0]->args[0] == variable) {
        return add_arguments(e, term->args[1], points) &&
               add_critical_points(e, term->args[0]->args[1], variable, points);
    }
    if (term_is_binder(term)) {
        return add_points_inside(e, term, variable, points);
    }
    for (size_t i = 0; i < term->count; i++) {
        if (!add_critical_points(e, term->args[i], variable, points)) {
            return false;
        }
    }
    return true;
}
