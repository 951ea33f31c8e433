// The cells of expressions form classes under union-find. A class has a literal value if one is known, bounds if it
// is a number, and a list of constraints, which `settle` checks whenever the class changes.
#include "tactics/disjuncts/cells.h"

#include <assert.h>
#include <string.h>

// Numerals from here on give no bounds, so that a bound plus one cannot overflow.
static const int64_t large_numeral = INT64_C(1) << 62;

void trail_remember(Facts *facts, void *place, size_t size) {
    TrailEntry write = {.place = place, .size = size};
    memcpy(&write.old, place, size);
    VEC_PUSH(facts->arena, &facts->trail, write);
}

// `constraint` is a copy of each constraint of a class in turn.
#define FOR_CONSTRAINTS(constraint, facts, root)                                                                       \
    for (Constraint constraint = {.next = (root)->constraints};                                                        \
         constraint.next && (constraint = (facts)->constraints.items[constraint.next - 1], true);)

Facts *facts_new(Arena *arena, Terms *terms) {
    Facts *facts = NEW(arena, Facts);
    *facts = (Facts){.arena = arena, .terms = terms};
    return facts;
}

Terms *facts_terms(const Facts *facts) {
    return facts->terms;
}

size_t facts_mark(const Facts *facts) {
    return facts->trail.count;
}

void facts_undo(Facts *facts, size_t mark) {
    assert(mark <= facts->trail.count);
    for (; facts->trail.count > mark; facts->trail.count--) {
        const TrailEntry *write = &VEC_LAST(&facts->trail);
        memcpy(write->place, &write->old, write->size);
    }
}

static bool is_display(const Term *term) {
    return term->op == TERM_SET || term->op == TERM_SEQUENCE;
}

Cell *cell_of(Facts *facts, const Term *term) {
    term = term_unfold(term);
    Cell *cell = map_get(&facts->cells, term);
    if (cell) {
        return cell;
    }
    cell = NEW(facts->arena, Cell);
    *cell = (Cell){.term = term, .has_value = term->is_total, .size = 1, .low = INT64_MIN, .high = INT64_MAX};
    cell->is_opaque = term->op == TERM_OPAQUE;
    for (size_t i = 0; i < term->count && !term->is_total; i++) {
        cell->is_opaque = cell->is_opaque || cell_of(facts, term->args[i])->is_opaque;
    }
    if (term->op == TERM_NUMBER || term->op == TERM_ELEMENT || term->op == TERM_BRANCH || is_display(term)) {
        cell->literal = term;
    }
    if (term->op == TERM_SIZE) {
        cell->low = 0;
    }
    const Integer number = term->number;
    if (term->op == TERM_NUMBER && !number.big && number.small > -large_numeral && number.small < large_numeral) {
        cell->low = cell->high = number.small;
    }
    map_put(facts->arena, &facts->cells, term, cell);
    return cell;
}

static Cell *root_of(Cell *cell) {
    while (cell->parent) {
        cell = cell->parent;
    }
    return cell;
}

static Cell *class_of(Facts *facts, const Term *term) {
    return root_of(cell_of(facts, term));
}

static void constrain(Facts *facts, Cell *root, Constraint constraint) {
    constraint.next = root->constraints;
    trail_remember(facts, &facts->constraints.count, sizeof facts->constraints.count);
    VEC_PUSH(facts->arena, &facts->constraints, constraint);
    ASSIGN(facts, root->constraints, facts->constraints.count);
}

static bool literals_differ(const Term *a, const Term *b) {
    if (!a || !b) {
        return false;
    }
    if (is_display(a)) {
        return (a->count == 0) != (b->count == 0);
    }
    return a->op == TERM_NUMBER ? a != b : a->index != b->index;
}

// What the literals and bounds of two classes allow.
static unsigned orders_by_value(const Cell *a, const Cell *b) {
    if (a == b) {
        return SAME;
    }
    const bool may_be_same = a->low <= b->high && b->low <= a->high && !literals_differ(a->literal, b->literal);
    return (a->low < b->high ? BELOW : 0) | (may_be_same ? SAME : 0) | (a->high > b->low ? ABOVE : 0);
}

static unsigned orders_by_constraints(const Facts *facts, const Cell *a, const Cell *b) {
    unsigned orders = ANY_ORDER;
    FOR_CONSTRAINTS(constraint, facts, a) {
        if (constraint.kind == COMPARES && root_of(constraint.other) == b) {
            orders &= constraint.orders;
        }
    }
    return orders;
}

static unsigned possible_orders(const Facts *facts, const Cell *a, const Cell *b) {
    unsigned orders = orders_by_value(a, b);
    if (orders == BELOW || orders == ABOVE || orders == SAME) {
        return orders;
    }
    // Both classes have each comparison, and a literal has fewer as a rule.
    return orders &
           (b->literal ? orders_mirrored(orders_by_constraints(facts, b, a)) : orders_by_constraints(facts, a, b));
}

// Narrows the bounds of `root` to suit one comparison, and says whether they changed.
static bool narrow(Facts *facts, Cell *root, unsigned orders, const Cell *other) {
    const int64_t gap = orders & SAME ? 0 : 1;
    const bool avoids_point = gap && other->low == other->high;
    const size_t mark = facts_mark(facts);
    if (other->high != INT64_MAX && other->high - gap < root->high &&
        (!(orders & ABOVE) || (avoids_point && root->high == other->high))) {
        ASSIGN(facts, root->high, other->high - gap);
    }
    if (other->low != INT64_MIN && other->low + gap > root->low &&
        (!(orders & BELOW) || (avoids_point && root->low == other->low))) {
        ASSIGN(facts, root->low, other->low + gap);
    }
    return facts_mark(facts) != mark;
}

static bool may_be_listed(Facts *facts, const Cell *element, const Term *display) {
    for (size_t i = 0; i < display->count; i++) {
        if (possible_orders(facts, element, class_of(facts, display->args[i])) & SAME) {
            return true;
        }
    }
    return false;
}

static bool is_assumed_in(const Facts *facts, const Cell *element, const Cell *set) {
    FOR_CONSTRAINTS(constraint, facts, element) {
        if (constraint.kind == IS_IN && root_of(constraint.other) == set) {
            return true;
        }
    }
    return false;
}

static bool is_within_range(Facts *facts, const Cell *element, const Term *set) {
    return set->op == TERM_RANGE && !(possible_orders(facts, element, class_of(facts, set->args[0])) & BELOW) &&
           !(possible_orders(facts, element, class_of(facts, set->args[1])) & ABOVE);
}

static bool can_meet(Facts *facts, const Cell *root, Constraint constraint) {
    const Cell *other = root_of(constraint.other);
    switch (constraint.kind) {
    case COMPARES:
        return orders_by_value(root, other) & constraint.orders;
    case IS_IN:
        return !other->literal || other->literal->op != TERM_SET || may_be_listed(facts, root, other->literal);
    case IS_NOT_IN:
        return !is_assumed_in(facts, root, other) && !is_within_range(facts, root, constraint.other->term);
    default:
        return !root->literal || root->literal->count > 0;
    }
}

static bool has_constant_left(const Facts *facts, const Cell *root) {
    const Type *type = root->term->type;
    if (root->literal || !type_is_enumeration(type)) {
        return true;
    }
    Arena *scratch = arena_new();
    Map excluded = {0};
    FOR_CONSTRAINTS(constraint, facts, root) {
        const Term *literal = root_of(constraint.other)->literal;
        if (constraint.kind == COMPARES && literal) {
            map_add(scratch, &excluded, &type->free->branches.items[literal->index]);
        }
    }
    arena_free(scratch);
    return excluded.count < type->free->branches.count;
}

// Whether a class that has changed may still have a value.
static bool settle(Facts *facts, Cell *root) {
    for (bool changed = true; changed && root->low <= root->high;) {
        changed = false;
        FOR_CONSTRAINTS(constraint, facts, root) {
            const Cell *other = root_of(constraint.other);
            if (constraint.kind == COMPARES && other != root) {
                changed = narrow(facts, root, constraint.orders, other) || changed;
            }
        }
    }
    FOR_CONSTRAINTS(constraint, facts, root) {
        if (!can_meet(facts, root, constraint)) {
            return false;
        }
    }
    return root->low <= root->high && has_constant_left(facts, root);
}

static bool merge(Facts *facts, Cell *a, Cell *b) {
    Cell *root = a->size >= b->size ? a : b;
    Cell *child = root == a ? b : a;
    ASSIGN(facts, child->parent, root);
    ASSIGN(facts, root->size, root->size + child->size);
    ASSIGN(facts, root->literal, root->literal ? root->literal : child->literal);
    ASSIGN(facts, root->low, root->low > child->low ? root->low : child->low);
    ASSIGN(facts, root->high, root->high < child->high ? root->high : child->high);
    FOR_CONSTRAINTS(constraint, facts, child) {
        constrain(facts, root, constraint);
    }
    return settle(facts, root);
}

// Unless `settles_left`, the caller settles the class of `left`.
static bool impose_order(Facts *facts, const Term *left, unsigned orders, const Term *right, bool settles_left) {
    Cell *a = class_of(facts, left);
    Cell *b = class_of(facts, right);
    if (a == b || literals_differ(a->literal, b->literal)) {
        return orders_by_value(a, b) & orders;
    }
    orders &= possible_orders(facts, a, b);
    if (orders == 0 || orders == SAME) {
        return orders == SAME && merge(facts, a, b);
    }
    narrow(facts, a, orders, b);
    narrow(facts, b, orders_mirrored(orders), a);
    // Bounds only ever narrow, so what they imply needs no constraint.
    if (orders_by_value(a, b) & ~orders) {
        constrain(facts, a, (Constraint){.kind = COMPARES, .orders = orders, .other = b});
        constrain(facts, b, (Constraint){.kind = COMPARES, .orders = orders_mirrored(orders), .other = a});
    }
    return (!settles_left || settle(facts, a)) && settle(facts, b);
}

bool assume_order(Facts *facts, const Term *left, unsigned orders, const Term *right) {
    return impose_order(facts, left, orders, right, true);
}

static bool assume_at_least(Facts *facts, Cell *root, int64_t low) {
    ASSIGN(facts, root->low, root->low > low ? root->low : low);
    return settle(facts, root);
}

static bool assume_at_most(Facts *facts, Cell *root, int64_t high) {
    ASSIGN(facts, root->high, root->high < high ? root->high : high);
    return settle(facts, root);
}

bool assume_in(Facts *facts, const Term *element, const Term *set) {
    constrain(facts, class_of(facts, element), (Constraint){.kind = IS_IN, .other = cell_of(facts, set)});
    switch (set->op) {
    case TERM_NATURALS:
    case TERM_POSITIVES:
        return assume_at_least(facts, class_of(facts, element), set->op == TERM_POSITIVES);
    case TERM_RANGE:
        return assume_order(facts, element, SAME | ABOVE, set->args[0]) &&
               assume_order(facts, element, SAME | BELOW, set->args[1]) && settle(facts, class_of(facts, element));
    case TERM_SET:
        return set->count == 1 ? assume_order(facts, element, SAME, set->args[0])
                               : settle(facts, class_of(facts, element));
    default:
        if (space_of(set->op)) {
            return settle(facts, class_of(facts, element));
        }
        constrain(facts, class_of(facts, set), (Constraint){.kind = HAS_MEMBER, .other = cell_of(facts, element)});
        return settle(facts, class_of(facts, element)) && settle(facts, class_of(facts, set));
    }
}

bool assume_not_in(Facts *facts, const Term *element, const Term *set) {
    if (set->op == TERM_NATURALS || set->op == TERM_POSITIVES) {
        return assume_at_most(facts, class_of(facts, element), set->op == TERM_NATURALS ? -1 : 0);
    }
    for (size_t i = 0; set->op == TERM_SET && i < set->count; i++) {
        // A literal that is alone in its class passes nothing on, so the end is soon enough to settle.
        const Cell *member = class_of(facts, set->args[i]);
        const bool is_passive = member->literal && member->size == 1;
        if (!impose_order(facts, element, APART, set->args[i], !is_passive)) {
            return false;
        }
    }
    constrain(facts, class_of(facts, element), (Constraint){.kind = IS_NOT_IN, .other = cell_of(facts, set)});
    return !term_is_carrier(set) && settle(facts, class_of(facts, element));
}

const Term *facts_next_set(Facts *facts, const Term *element, size_t *cursor) {
    size_t next = *cursor ? facts->constraints.items[*cursor - 1].next : class_of(facts, element)->constraints;
    for (; next; next = facts->constraints.items[next - 1].next) {
        if (facts->constraints.items[next - 1].kind == IS_IN) {
            *cursor = next;
            return facts->constraints.items[next - 1].other->term;
        }
    }
    return NULL;
}
