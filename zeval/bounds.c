// Interval propagation over the linear goals of a search. A goal with one variable is solved exactly; one with
// several bounds each by the hulls of the others, for a few rounds.
#include "zeval/linear.h"
#include "zeval/narrowing.h"

enum { ROUNDS = 4 };

typedef struct {
    Constraint constraint;
    size_t goal;
} Row;

typedef VEC(Row) Rows;

Bounds *find_bounds(const BoundsList *all, const Term *variable) {
    FOR_EACH (bounds, all) {
        if ((*bounds)->variable == variable) {
            return *bounds;
        }
    }
    return NULL;
}

static Bounds *bounds_of(const Search *search, BoundsList *all, const Term *variable) {
    Arena *arena = search->e->arena;
    Bounds *bounds = find_bounds(all, variable);
    if (!bounds) {
        bounds = NEW(arena, Bounds);
        *bounds = (Bounds){.variable = variable, .values = intervals_of(arena, (Interval){0})};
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
static bool tighten(Search *search, Bounds *bounds, Intervals allowed, size_t goal) {
    Arena *arena = search->e->arena;
    const Intervals narrower = intervals_intersect(arena, bounds->values, allowed);
    if (intervals_equal(narrower, bounds->values)) {
        return false;
    }
    bounds->values = narrower;
    add_goals(arena, &bounds->goals, &goal, 1);
    return true;
}

static bool propagate_to(Search *search, BoundsList *all, const Row *row, const Summand *target) {
    Arena *arena = search->e->arena;
    const Constraint *constraint = &row->constraint;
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
    Bounds *bounds = bounds_of(search, all, target->unknown);
    if (!tighten(search, bounds, intervals_of(arena, interval_unscale(arena, left, target->factor)), row->goal)) {
        return false;
    }
    FOR_EACH (other, &constraint->summands) {
        const Indices goals = bounds_of(search, all, other->unknown)->goals;
        add_goals(arena, &bounds->goals, goals.items, goals.count);
    }
    return true;
}

void narrow_integers(Search *search, BoundsList *all) {
    Evaluator *e = search->e;
    Rows rows = {0};
    for (size_t i = 0; i < search->goals.count; i++) {
        Row row = {.goal = i};
        const Goal *goal = &search->goals.items[i];
        if (!goal->is_in_view || !read_constraint(e, goal->term, NULL, &row.constraint)) {
            continue;
        }
        e->steps += 2;
        if (row.constraint.summands.count == 1) {
            Bounds *bounds = bounds_of(search, all, row.constraint.summands.items[0].unknown);
            tighten(search, bounds, constraint_solutions(e, &row.constraint), i);
        } else if (row.constraint.allowed.count) {
            VEC_PUSH(e->arena, &rows, row);
        }
    }
    bool has_changed = true;
    for (size_t round = 0; round < ROUNDS && has_changed; round++) {
        has_changed = false;
        FOR_EACH (row, &rows) {
            FOR_EACH (summand, &row->constraint.summands) {
                e->steps += 2;
                has_changed = propagate_to(search, all, row, summand) || has_changed;
            }
        }
    }
}
