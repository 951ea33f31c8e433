// Makes sets. Little is computed here: a set records how it was made, and what is evident from that.
#include "embed/sets/sets.h"

#include "support/tunables.h"

#include <assert.h>

// Whether the members, or their keys, evidently all differ.
static bool all_differ(Embedder *e, Forms members, bool by_key) {
    Map seen = {0};
    bool are_literals = true;
    for (size_t i = 0; i < members.count && are_literals; i++) {
        const Form *key = by_key ? form_part(members.items[i], 0) : members.items[i];
        are_literals = key->is_literal && map_add(e->arena, &seen, key);
    }
    for (size_t i = 0; i < members.count && !are_literals; i++) {
        for (size_t j = 0; j < i; j++) {
            const Form *a = by_key ? form_part(members.items[i], 0) : members.items[i];
            const Form *b = by_key ? form_part(members.items[j], 0) : members.items[j];
            if (members.count > TUNE_COMPARED_MEMBERS || a->kind != FORM_SCALAR || form_equal(e, a, b) != e->f->no) {
                return false;
            }
        }
    }
    return true;
}

const Form *form_listed(Embedder *e, const Type *type, Smts guards, Forms members) {
    assert(!guards.count || guards.count == members.count);
    Form list = {.kind = FORM_LISTED, .type = type};
    for (size_t i = 0; i < members.count; i++) {
        if (!guards.count || guards.items[i] != e->f->no) {
            VEC_PUSH(e->arena, &list.leaves, guards.count ? guards.items[i] : e->f->yes);
            VEC_PUSH(e->arena, &list.args, members.items[i]);
        }
    }
    list.is_function = type_is_pair(type) && all_differ(e, list.args, true);
    list.is_disjoint = list.is_function || all_differ(e, list.args, false);
    return form_intern(e, &list);
}

const Form *form_empty(Embedder *e, const Type *type) {
    return form_listed(e, type, (Smts){0}, (Forms){0});
}

static bool is_empty(const Form *set) {
    return set->kind == FORM_LISTED && set->args.count == 0;
}

const Form *form_range(Embedder *e, const Type *type, Smt low, Smt high) {
    if (smt_at_most(e->f, low, high) == e->f->no) {
        return form_empty(e, type);
    }
    return form_intern(e, &(Form){.kind = FORM_RANGE, .type = type, .leaves = LEAVES(low, high)});
}

const Form *form_from(Embedder *e, int64_t low) {
    Smt least = smt_number(e->f, low);
    return form_intern(e, &(Form){.kind = FORM_FROM, .type = type_integer(), .leaves = LEAVES(least)});
}

const Form *form_carrier(Embedder *e, const Type *type) {
    return form_intern(e, &(Form){.kind = FORM_CARRIER, .type = type});
}

const Form *form_graph(Embedder *e, const Type *type, const Form *domain, Smts formals, const Form *result) {
    return form_intern(
        e,
        &(Form){
            .kind = FORM_GRAPH, .type = type, .args = FORMS(domain, result), .formals = formals, .is_function = true});
}

bool form_is_everything(Embedder *e, const Form *set) {
    const bool is_compound =
        set->kind == FORM_PRODUCT || (set->kind == FORM_SPACE && (set->index == TERM_POWER || set->index == TERM_REL));
    for (size_t i = 0; is_compound && i < set->args.count; i++) {
        if (!form_is_everything(e, form_part(set, i))) {
            return false;
        }
    }
    return is_compound || (set->kind == FORM_CARRIER && type_always_valid(e, set->type));
}

const Form *form_union(Embedder *e, const Form *a, const Form *b) {
    if (a == b || is_empty(a) || is_empty(b)) {
        return is_empty(a) ? b : a;
    }
    return form_intern(e, &(Form){.kind = FORM_UNION, .type = a->type, .args = FORMS(a, b)});
}

const Form *form_intersection(Embedder *e, const Form *a, const Form *b) {
    if (a == b || is_empty(a) || form_is_everything(e, b)) {
        return a;
    }
    if (is_empty(b) || form_is_everything(e, a)) {
        return b;
    }
    const bool is_function = a->is_function || b->is_function;
    const Forms args = form_supply(e, b) < form_supply(e, a) ? FORMS(b, a) : FORMS(a, b);
    return form_intern(e,
                       &(Form){.kind = FORM_INTERSECTION, .type = a->type, .args = args, .is_function = is_function});
}

const Form *form_difference(Embedder *e, const Form *a, const Form *b) {
    if (a == b || is_empty(a) || is_empty(b)) {
        return a == b ? form_empty(e, a->type) : a;
    }
    return form_intern(
        e, &(Form){.kind = FORM_DIFFERENCE, .type = a->type, .args = FORMS(a, b), .is_function = a->is_function});
}

// The column of a list or a union, item by item.
static const Form *column_of_each(Embedder *e, const Form *relation, size_t side) {
    Form column = {.kind = relation->kind, .type = relation->type->parts[side], .leaves = relation->leaves};
    FOR_EACH (item, &relation->args) {
        VEC_PUSH(e->arena, &column.args,
                 column.kind == FORM_LISTED ? form_part(*item, side) : form_column(e, *item, side));
    }
    column.is_disjoint = side == 0 && relation->is_function && relation->is_disjoint;
    if (column.kind == FORM_LISTED && !column.is_disjoint) {
        return form_listed(e, column.type, column.leaves, column.args);
    }
    return form_intern(e, &column);
}

// The column in terms of those of the operands, or NULL.
static const Form *column_by_rule(Embedder *e, const Form *relation, size_t side) {
    assert(relation);
    const Form *first = relation->args.count ? form_part(relation, 0) : NULL;
    switch (relation->kind) {
    case FORM_LISTED:
    case FORM_UNION:
        return column_of_each(e, relation, side);
    case FORM_GRAPH:
        return side == 0 ? first : NULL;
    case FORM_SEQUENCE:
        return side == 0 ? form_range(e, type_integer(), smt_number(e->f, 1), form_leaf(relation))
                         : form_column(e, first, side);
    case FORM_CHOICE:
        first = form_column(e, first, side);
        return form_if(e, form_leaf(relation), first, form_column(e, form_part(relation, 1), side));
    case FORM_RESTRICTION:
    case FORM_SUBTRACTION:
        if (side != relation->index) {
            return NULL;
        }
        first = form_column(e, first, side);
        return (relation->kind == FORM_RESTRICTION ? form_intersection : form_difference)(e, first,
                                                                                          form_part(relation, 1));
    case FORM_OVERRIDE:
        first = form_column(e, form_part(relation, side == 0 ? 0 : 2), side);
        return form_union(e, first, form_column(e, form_part(relation, 1), side));
    case FORM_INVERSE:
        return form_column(e, first, 1 - side);
    case FORM_IDENTITY:
        return first;
    default:
        return NULL;
    }
}

void form_know_column(Embedder *e, const Form *relation, size_t side, const Form *column) {
    memo_put(e, side ? MEMO_RANGE : MEMO_DOMAIN, relation, NULL, column);
    if (e->encoding.is_exact && column->kind != FORM_COLUMN && side == 1 && relation->kind == FORM_SEQUENCE) {
        map_put(e->arena, &e->ranges, column, relation);
    }
}

const Form *form_column(Embedder *e, const Form *relation, size_t side) {
    assert(side < 2);
    const Form *column = memo_get(e, side ? MEMO_RANGE : MEMO_DOMAIN, relation, NULL);
    if (!column) {
        column = column_by_rule(e, relation, side);
        if (!column) {
            const Type *type = relation->type->parts[side];
            column = form_intern(e, &(Form){.kind = FORM_COLUMN, .type = type, .args = FORMS(relation), .index = side});
        }
        form_know_column(e, relation, side, column);
    }
    return column;
}

const Form *form_restrict(Embedder *e, FormKind kind, const Form *relation, size_t side, const Form *set) {
    assert((kind == FORM_RESTRICTION || kind == FORM_SUBTRACTION) && side < 2);
    if (is_empty(relation) || is_empty(set)) {
        return kind == FORM_SUBTRACTION ? relation : form_empty(e, relation->type);
    }
    return form_intern(e, &(Form){.kind = kind,
                                  .type = relation->type,
                                  .args = FORMS(relation, set),
                                  .index = side,
                                  .is_function = relation->is_function});
}

const Form *form_override(Embedder *e, const Form *old, const Form *new) {
    if (is_empty(old) || is_empty(new)) {
        return is_empty(old) ? new : old;
    }
    const Form *kept = form_restrict(e, FORM_SUBTRACTION, old, 0, form_column(e, new, 0));
    return form_intern(e, &(Form){.kind = FORM_OVERRIDE,
                                  .type = old->type,
                                  .args = FORMS(old, new, kept),
                                  .is_function = old->is_function && new->is_function});
}

const Form *form_inverse(Embedder *e, const Form *relation) {
    if (relation->kind == FORM_INVERSE) {
        return form_part(relation, 0);
    }
    const Type *type = type_pair(e->arena, relation->type->parts[1], relation->type->parts[0]);
    return form_intern(e, &(Form){.kind = FORM_INVERSE, .type = type, .args = FORMS(relation)});
}

const Form *form_identity(Embedder *e, const Form *set) {
    const Type *type = type_pair(e->arena, set->type, set->type);
    return form_intern(e, &(Form){.kind = FORM_IDENTITY, .type = type, .args = FORMS(set), .is_function = true});
}

const Form *form_composition(Embedder *e, const Form *first, const Form *second) {
    return form_intern(e, &(Form){.kind = FORM_COMPOSITION,
                                  .type = type_pair(e->arena, first->type->parts[0], second->type->parts[1]),
                                  .args = FORMS(first, second),
                                  .is_function = first->is_function && second->is_function});
}

static Supply worst_supply(Embedder *e, const Form *set, size_t operands) {
    Supply worst = SUPPLY_POINTS;
    for (size_t i = 0; i < operands; i++) {
        const Supply supply = form_supply(e, form_part(set, i));
        worst = supply > worst ? supply : worst;
    }
    return worst;
}

Supply form_supply(Embedder *e, const Form *set) {
    smt_table_spend(e->f, 1);
    switch (set->kind) {
    case FORM_LISTED:
        return SUPPLY_POINTS;
    case FORM_CARRIER:
        return type_few_members(e, set->type) ? SUPPLY_GENERATORS : SUPPLY_BY_TYPE;
    case FORM_RANGE:
    case FORM_PREDICATE:
    case FORM_HANDLE:
    case FORM_BIG_UNION:
        return SUPPLY_GENERATORS;
    case FORM_FROM:
    case FORM_SPACE:
    case FORM_BIG_INTERSECTION:
    case FORM_COMPREHENSION:
        return SUPPLY_BY_TYPE;
    case FORM_UNION:
    case FORM_CHOICE:
    case FORM_PRODUCT:
    case FORM_OVERRIDE:
        return worst_supply(e, set, set->kind == FORM_OVERRIDE ? 2 : set->args.count);
    case FORM_RESTRICTION:
    case FORM_COMPOSITION:
        return worst_supply(e, set, 1) == SUPPLY_BY_TYPE && form_supply(e, form_part(set, 1)) < SUPPLY_BY_TYPE
                   ? SUPPLY_GENERATORS
                   : worst_supply(e, set, 1);
    default:
        return worst_supply(e, set, 1);
    }
}
