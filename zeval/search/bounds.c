// Interval propagation over the linear goals of a search. A goal with one variable is solved exactly; one with
// several bounds each by the hulls of the others, for a few rounds.
#include "support/tunables.h"
#include "zeval/search/linear.h"
#include "zeval/search/narrowing.h"
#include "zeval/search/pattern.h"

typedef struct {
    LinearConstraint constraint;
    size_t goal;
} ConstraintRow;

typedef VEC(ConstraintRow) ConstraintRows;

VariableBounds *find_bounds(const BoundsList *all, const Term *variable) {
    FOR_EACH (bounds, all) {
        if ((*bounds)->variable == variable) {
            return *bounds;
        }
    }
    return NULL;
}

static VariableBounds *bounds_of(const Search *search, BoundsList *all, const Term *variable) {
    Arena *arena = search->e->arena;
    VariableBounds *bounds = find_bounds(all, variable);
    if (!bounds) {
        bounds = NEW(arena, VariableBounds);
        *bounds = (VariableBounds){.variable = variable, .values = intervals_of(arena, (Interval){0})};
        VEC_PUSH(arena, all, bounds);
    }
    return bounds;
}

static void add_goals(Arena *arena, Indices *goals, const size_t *more, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_new = true;
        FOR_EACH (goal, goals) {
            is_new = is_new && *goal != more[i];
        }
        if (is_new) {
            VEC_PUSH(arena, goals, more[i]);
        }
    }
}

// Returns whether that left out any value.
static bool tighten(Search *search, VariableBounds *bounds, Intervals allowed, size_t goal) {
    Arena *arena = search->e->arena;
    const Intervals narrower = intervals_intersect(arena, bounds->values, allowed);
    if (intervals_equal(narrower, bounds->values)) {
        return false;
    }
    bounds->values = narrower;
    add_goals(arena, &bounds->goals, &goal, 1);
    return true;
}

static bool propagate_to(Search *search, BoundsList *all, const ConstraintRow *row, const Summand *target) {
    Arena *arena = search->e->arena;
    const LinearConstraint *constraint = &row->constraint;
    const Integer back = integer_negate(arena, constraint->offset);
    Interval left = interval_add(arena, intervals_hull(constraint->allowed), interval_between(back, back));
    FOR_EACH (other, &constraint->summands) {
        const Intervals values = bounds_of(search, all, other->unknown)->values;
        if (!values.count) {
            return false;
        }
        if (other != target) {
            const Integer factor = integer_negate(arena, other->factor);
            left = interval_add(arena, left, interval_scale(arena, intervals_hull(values), factor));
        }
    }
    VariableBounds *bounds = bounds_of(search, all, target->unknown);
    if (!tighten(search, bounds, intervals_of(arena, interval_unscale(arena, left, target->factor)), row->goal)) {
        return false;
    }
    FOR_EACH (other, &constraint->summands) {
        const Indices goals = bounds_of(search, all, other->unknown)->goals;
        add_goals(arena, &bounds->goals, goals.items, goals.count);
    }
    return true;
}

static int64_t root_of(int64_t square) {
    int64_t root = 0;
    for (int64_t bit = (int64_t)1 << 31; bit; bit >>= 1) {
        root += root + bit <= square / (root + bit) ? bit : 0;
    }
    return root;
}

// x * x <= n bounds x by the root of n. x * y = n, unless n is 0, bounds both by n.
static void bound_factors(Search *search, BoundsList *all, size_t goal, const Term *product) {
    Evaluator *e = search->e;
    LinearConstraint constraint;
    if (product->op != TERM_MULTIPLY || !is_unbound(e, product->args[0]) || !is_unbound(e, product->args[1]) ||
        !read_constraint(e, search->goals.items[goal].term, product, &constraint) || constraint.summands.count != 1 ||
        constraint.summands.items[0].unknown != product) {
        return;
    }
    const Intervals values = constraint_solutions(e, &constraint);
    const Interval hull = values.count ? intervals_hull(values) : (Interval){0};
    const Integer below = integer_negate(e->arena, hull.low);
    const bool is_square = product->args[0] == product->args[1];
    Integer reach = is_square || integer_compare(hull.high, below) > 0 ? hull.high : below;
    if (!hull.has_high || reach.big || (!is_square && (!hull.has_low || intervals_contain(values, integer_of(0))))) {
        return;
    }
    reach = is_square ? integer_of(root_of(reach.small)) : reach;
    for (size_t i = 0; i < 2; i++) {
        tighten(search, bounds_of(search, all, product->args[i]),
                intervals_of(e->arena, interval_between(integer_negate(e->arena, reach), reach)), goal);
    }
}

// A goal such as  x + 2 < x  leaves no value to its variables.
static void rule_out(Search *search, BoundsList *all, size_t goal) {
    FOR_EACH (symbol, &search->goals.items[goal].term->symbols) {
        if ((*symbol)->type->kind == TYPE_INTEGER && is_unbound(search->e, *symbol)) {
            tighten(search, bounds_of(search, all, *symbol), (Intervals){0}, goal);
        }
    }
}

void narrow_integers(Search *search, BoundsList *all) {
    Evaluator *e = search->e;
    ConstraintRows rows = {0};
    for (size_t i = 0; i < search->goals.count; i++) {
        ConstraintRow row = {.goal = i};
        const Goal *goal = &search->goals.items[i];
        if (!goal->is_in_view || !goal->operands[1]) {
            continue;
        }
        if (!read_constraint(e, goal->term, NULL, &row.constraint)) {
            bound_factors(search, all, i, goal->term->args[0]);
            bound_factors(search, all, i, goal->term->args[1]);
            continue;
        }
        e->steps += 2;
        if (row.constraint.summands.count == 1) {
            VariableBounds *bounds = bounds_of(search, all, row.constraint.summands.items[0].unknown);
            tighten(search, bounds, constraint_solutions(e, &row.constraint), i);
        } else if (!row.constraint.summands.count &&
                   !intervals_contain(row.constraint.allowed, row.constraint.offset)) {
            rule_out(search, all, i);
        } else if (row.constraint.allowed.count) {
            VEC_PUSH(e->arena, &rows, row);
        }
    }
    bool has_changed = true;
    for (size_t round = 0; round < TUNE_BOUNDS_ROUNDS && has_changed; round++) {
        has_changed = false;
        FOR_EACH (row, &rows) {
            FOR_EACH (summand, &row->constraint.summands) {
                e->steps += 2;
                has_changed = propagate_to(search, all, row, summand) || has_changed;
            }
        }
    }
}
