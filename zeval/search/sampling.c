// Prepares the sampling of one variable: the sets that it must lie in, and for a set, what the goals say of its
// members, its domain, its range and its size.
#include "zeval/search/linear.h"
#include "zeval/search/narrowing.h"
#include "zeval/search/pattern.h"
#include "zeval/sets/sets.h"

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
static bool read_view(Evaluator *e, const Term *atom, size_t side, const Term *variable, DrawRequest *request) {
    const size_t view = view_of(atom->args[side], variable);
    const Value *other = view != NO_VIEW ? known_value(e, atom->args[1 - side]) : NULL;
    if (!other) {
        return false;
    }
    const bool is_inclusion = atom->op == TERM_SUBSET_EQUAL || atom->op == TERM_SUBSET;
    if (atom->op == TERM_EQUAL || (is_inclusion && !side)) {
        accumulate(e, TERM_INTERSECTION, &request->within[view], other);
    }
    if (atom->op == TERM_EQUAL || (is_inclusion && side)) {
        accumulate(e, TERM_UNION, &request->including[view], other);
    }
    if (atom->op == TERM_MEMBER && side) {
        accumulate(e, TERM_UNION, &request->including[view], make_singleton(e, atom->args[0]->type, other));
    }
    return true;
}

static bool read_size(Evaluator *e, const Term *atom, const Term *variable, DrawRequest *request) {
    for (size_t side = 0; side < 2; side++) {
        const Term *size = atom->args[side];
        size = size->op == TERM_ADD || size->op == TERM_SUBTRACT ? size->args[0] : size;
        LinearConstraint constraint;
        if (size->op == TERM_SIZE && view_of(size->args[0], variable) != NO_VIEW &&
            read_constraint(e, atom, size, &constraint) && constraint.summands.count == 1 &&
            constraint.summands.items[0].unknown == size) {
            request->has_loose_sizes = request->has_loose_sizes || size->args[0] != variable;
            const Intervals sizes = constraint_solutions(e, &constraint);
            request->sizes = request->sizes.count ? intervals_intersect(e->arena, request->sizes, sizes) : sizes;
            return true;
        }
    }
    return false;
}

bool read_wish(Evaluator *e, const Term *atom, const Term *variable, DrawRequest *request) {
    return term_is(atom, OP_BASIC_ATOM) && variable->type->kind == TYPE_SET && term_mentions(atom, variable) &&
           (read_view(e, atom, 0, variable, request) || read_view(e, atom, 1, variable, request) ||
            read_size(e, atom, variable, request));
}

// An application of the variable wants its argument in the domain, and an equation for one wants that pair. An
// equation for a field wants that field.
static bool read_part(Evaluator *e, const Term *atom, size_t side, const Term *variable, DrawRequest *request) {
    const Term *part = atom->args[side];
    const Value *other = atom->op == TERM_EQUAL && part->count && part->args[0] == variable
                             ? known_value(e, atom->args[1 - side])
                             : NULL;
    if (part->op == TERM_SELECT && other) {
        while (request->fields.count < variable->type->count) {
            VEC_PUSH(e->arena, &request->fields, NULL);
        }
        request->fields.items[part->index] = other;
        return true;
    }
    const Value *key = part->op == TERM_APPLY && part->args[0] == variable ? known_value(e, part->args[1]) : NULL;
    if (key) {
        accumulate(e, TERM_UNION, &request->including[0], make_singleton(e, part->args[1]->type, key));
    }
    if (key && other) {
        accumulate(e, TERM_UNION, &request->including[WHOLE],
                   make_singleton(e, variable->type->element, make_pair(e, key, other)));
    }
    return key;
}

static bool read_goal(Evaluator *e, const Term *atom, const Term *variable, SearchChoice *choice) {
    const Value *set = atom->op == TERM_MEMBER && atom->args[0] == variable ? known_value(e, atom->args[1]) : NULL;
    if (set) {
        if (!is_everything(e, set)) {
            VEC_PUSH(e->arena, &choice->sources, set);
        }
        return true;
    }
    const bool is_atom = term_is(atom, OP_BASIC_ATOM);
    return read_wish(e, atom, variable, &choice->request) ||
           (is_atom &&
            (read_part(e, atom, 0, variable, &choice->request) || read_part(e, atom, 1, variable, &choice->request)));
}

const Sought *first_to_sample(Search *search) {
    const Sought *best = search->variables.items;
    int best_rank = -1;
    FOR_EACH (variable, &search->variables) {
        if (best_rank < 3 && !variable->entry->slot.value) {
            const int rank =
                2 * !is_awaited(search, variable->entry) + (!variable->shape || is_ready(search->e, variable->shape));
            best = rank > best_rank ? variable : best;
            best_rank = rank > best_rank ? rank : best_rank;
        }
    }
    return best;
}

// Where an equation makes another variable a view of this one, that one's size is a guide too.
static void read_alias(Search *search, const Term *atom, const Term *variable, DrawRequest *request) {
    for (size_t side = 0; atom->op == TERM_EQUAL && side < 2; side++) {
        if (view_of(atom->args[side], variable) == NO_VIEW || !is_unbound(search->e, atom->args[1 - side]) ||
            atom->args[side]->type->kind != TYPE_SET) {
            continue;
        }
        FOR_EACH (goal, &search->goals) {
            if (is_pending(goal) && goal->operands[1]) {
                read_size(search->e, goal->term, atom->args[1 - side], request);
            }
        }
    }
}

static void add_source(Evaluator *e, SearchChoice *choice, const Value *set) {
    if (set) {
        VEC_PUSH(e->arena, &choice->sources, set);
    }
}

void choose_samples(Search *search, const BoundsList *all, SearchChoice *choice) {
    Evaluator *e = search->e;
    const Sought *variable = search->focus ? search->focus : first_to_sample(search);
    FOR_EACH (goal, &search->goals) {
        if (!goal->is_in_view || !term_mentions(goal->term, variable->symbol)) {
            continue;
        }
        read_alias(search, goal->term, variable->symbol, &choice->request);
        if (read_goal(e, goal->term, variable->symbol, choice)) {
            depend_on(search, goal, &choice->depends);
        }
    }
    const VariableBounds *bounds = find_bounds(all, variable->symbol);
    if (bounds && bounds->goals.count) {
        choice->sources = (Values){0};
        add_source(e, choice, make_intervals(e, bounds->values));
        FOR_EACH (goal, &bounds->goals) {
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
