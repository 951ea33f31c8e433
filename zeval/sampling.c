// Prepares the sampling of one variable: the sets that it must lie in, and for a set, what the goals say of its
// members, its domain, its range and its size.
#include "zeval/linear.h"
#include "zeval/narrowing.h"
#include "zeval/sets.h"

enum { NO_VIEW = WHOLE + 1 };

// Whether `term` is the variable (WHOLE), its domain (0) or its range (1).
static size_t view_of(const Term *term, const Term *variable) {
    term = term_unfold(term);
    if (term->op == TERM_DOMAIN || term->op == TERM_CODOMAIN) {
        return term->args[0] == variable ? term->op == TERM_CODOMAIN : NO_VIEW;
    }
    return term == variable ? WHOLE : NO_VIEW;
}

static void accumulate(Evaluator *e, Op op, const Value **sum, const Value *set) {
    const Value *both = *sum ? combine(e, op, *sum, set) : set;
    *sum = both ? both : *sum;
}

// An atom between a view of the variable, at `side`, and a known value.
static bool read_view(Evaluator *e, const Term *atom, size_t side, const Term *variable, Wish *wish) {
    const size_t view = view_of(atom->args[side], variable);
    const Value *other = view != NO_VIEW ? known_value(e, atom->args[1 - side]) : NULL;
    if (!other) {
        return false;
    }
    const bool is_inclusion = atom->op == TERM_SUBSET_EQUAL || atom->op == TERM_SUBSET;
    if (atom->op == TERM_EQUAL || (is_inclusion && !side)) {
        accumulate(e, TERM_INTERSECTION, &wish->within[view], other);
    }
    if (atom->op == TERM_EQUAL || (is_inclusion && side)) {
        accumulate(e, TERM_UNION, &wish->including[view], other);
    }
    if (atom->op == TERM_MEMBER && side) {
        accumulate(e, TERM_UNION, &wish->including[view], make_singleton(e, atom->args[0]->type, other));
    }
    return true;
}

static bool read_size(Evaluator *e, const Term *atom, const Term *variable, Wish *wish) {
    for (size_t side = 0; side < 2; side++) {
        const Term *size = atom->args[side];
        size = size->op == TERM_ADD || size->op == TERM_SUBTRACT ? size->args[0] : size;
        Constraint constraint;
        if (size->op == TERM_SIZE && view_of(size->args[0], variable) != NO_VIEW &&
            read_constraint(e, atom, size, &constraint) && constraint.summands.count == 1 &&
            constraint.summands.items[0].unknown == size) {
            wish->has_loose_sizes = wish->has_loose_sizes || size->args[0] != variable;
            const Intervals sizes = constraint_solutions(e, &constraint);
            wish->sizes = wish->sizes.count ? intervals_intersect(e->arena, wish->sizes, sizes) : sizes;
            return true;
        }
    }
    return false;
}

bool read_wish(Evaluator *e, const Term *atom, const Term *variable, Wish *wish) {
    return atom->op >= TERM_EQUAL && atom->op <= TERM_GREATER_EQUAL && variable->type->kind == TYPE_SET &&
           term_mentions(atom, variable) &&
           (read_view(e, atom, 0, variable, wish) || read_view(e, atom, 1, variable, wish) ||
            read_size(e, atom, variable, wish));
}

static bool read_goal(Evaluator *e, const Term *atom, const Term *variable, Choice *choice) {
    const Value *set = atom->op == TERM_MEMBER && atom->args[0] == variable ? known_value(e, atom->args[1]) : NULL;
    if (set) {
        if (!is_everything(e, set)) {
            VEC_PUSH(e->arena, &choice->sources, set);
        }
        return true;
    }
    return read_wish(e, atom, variable, &choice->wish);
}

// The first that no equation awaits, and whose declared set is known; failing that, the first.
static size_t pick_variable(Search *search) {
    size_t best = 0;
    int best_rank = -1;
    for (size_t i = 0; i < search->variables.count && best_rank < 3; i++) {
        const Sought *variable = &search->variables.items[i];
        if (!variable->entry->slot.value) {
            const int rank =
                2 * !is_awaited(search, variable->symbol) + (!variable->shape || is_ready(search->e, variable->shape));
            best = rank > best_rank ? i : best;
            best_rank = rank > best_rank ? rank : best_rank;
        }
    }
    return best;
}

static void add_source(Evaluator *e, Choice *choice, const Value *set) {
    if (set) {
        VEC_PUSH(e->arena, &choice->sources, set);
    }
}

void choose_samples(Search *search, const Bounds *bounds, Choice *choice) {
    Evaluator *e = search->e;
    const size_t index = pick_variable(search);
    const Sought *variable = &search->variables.items[index];
    FOR_EACH (goal, &search->goals) {
        if (is_pending(goal) && term_mentions(goal->term, variable->symbol) &&
            read_goal(e, goal->term, variable->symbol, choice)) {
            depend_on(search, goal, &choice->depends);
        }
    }
    if (bounds && bounds[index].goals.count) {
        choice->sources = (Values){0};
        add_source(e, choice, make_intervals(e, bounds[index].values));
        FOR_EACH (goal, &bounds[index].goals) {
            depend_on(search, &search->goals.items[*goal], &choice->depends);
        }
    }
    if (!choice->sources.count) {
        add_source(e, choice, variable->shape ? known_value(e, variable->shape) : NULL);
        add_source(e, choice, carrier_of(e, variable->symbol->type));
    }
    choice->kind = choice->sources.count ? CHOICE_SAMPLES : CHOICE_NONE;
    choice->pattern = variable->symbol;
}
