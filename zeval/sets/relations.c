// The relational operators on listed relations and on tables. Each function gives NULL, with a fault that is not
// "undefined", where it has no rule: the operator then stays symbolic.
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

static const Value *no_rule(Evaluator *e) {
    return cannot_tell(e, "a relation is infinite or too large to list");
}

const Value *usual_arguments(Evaluator *e, const Table *table) {
    return combine(e, TERM_DIFFERENCE, table->domain, column_of(e, table->exceptions, 0));
}

static const Value *table_range(Evaluator *e, const Value *relation) {
    const Value *usual = usual_arguments(e, relation->table);
    const Belief is_unused = usual ? is_empty(e, usual) : BELIEF_ANY;
    if (!belief_is_boolean(is_unused)) {
        return fail_with(e, is_unused);
    }
    const Value *exceptional = column_of(e, relation->table->exceptions, 1);
    return is_unused == BELIEF_TRUE ? exceptional
                                    : combine(e, TERM_UNION, exceptional,
                                              make_singleton(e, relation->type->parts[1], relation->table->usual));
}

static const Value *column_of_operation(Evaluator *e, const Value *relation, size_t side) {
    const Value *const *operands = relation->items;
    switch (relation->op) {
    case TERM_UNION:
        return combine(e, TERM_UNION, column_of(e, operands[0], side), column_of(e, operands[1], side));
    case TERM_OVERRIDE:
        return side ? no_rule(e) : combine(e, TERM_UNION, column_of(e, operands[0], 0), column_of(e, operands[1], 0));
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return side ? no_rule(e)
                    : combine(e, relation->op == TERM_DOMAIN_RESTRICT ? TERM_INTERSECTION : TERM_DIFFERENCE,
                              column_of(e, operands[1], 0), operands[0]);
    case TERM_PRODUCT:
        return is_empty(e, operands[1 - side]) == BELIEF_FALSE ? operands[side] : no_rule(e);
    case TERM_IDENTITY:
        return operands[0];
    case TERM_INVERSE:
        return column_of(e, operands[0], 1 - side);
    default:
        return no_rule(e);
    }
}

static const Value *project(Evaluator *e, const Value *relation, size_t side) {
    if (relation->kind == VALUE_TABLE) {
        return side ? table_range(e, relation) : relation->table->domain;
    }
    if (relation->kind != VALUE_SET) {
        return relation->kind == VALUE_CLOSURE ? closure_column(e, relation, side)
                                               : column_of_operation(e, relation, side);
    }
    Values parts = values_with_room(e, relation->count);
    for (size_t i = 0; i < relation->count; i++) {
        VEC_PUSH(e->arena, &parts, relation->items[i]->items[side]);
    }
    return make_set(e, relation->type->parts[side], parts);
}

const Value *column_of(Evaluator *e, const Value *relation, size_t side) {
    return operate_on_relations(e, side ? TERM_CODOMAIN : TERM_DOMAIN, relation->type->parts[side], &relation, 1);
}

// The identity on a listed set, or the inverse of a listed relation.
static const Value *map_to_pairs(Evaluator *e, Op op, const Type *type, const Value *set) {
    if (set->kind != VALUE_SET) {
        return no_rule(e);
    }
    Values pairs = values_with_room(e, set->count);
    for (size_t i = 0; i < set->count; i++) {
        const Value *member = set->items[i];
        VEC_PUSH(e->arena, &pairs,
                 op == TERM_IDENTITY ? make_pair(e, member, member) : make_pair(e, member->items[1], member->items[0]));
    }
    return make_set(e, type, pairs);
}

const Value *invert(Evaluator *e, const Value *relation) {
    const Value *inverse = map_get(&e->inverses, relation);
    if (!inverse) {
        const Type *type = type_pair(terms_arena(e->terms), relation->type->parts[1], relation->type->parts[0]);
        inverse = operate_on_relations(e, TERM_INVERSE, type, &relation, 1);
        map_put(e->arena, &e->inverses, relation, inverse);
    }
    return inverse;
}

// Adds a pair for `key`, at `side`, with each of a set of partners.
static bool add_pairs(Evaluator *e, Values *pairs, const Value *key, size_t side, const Value *partners) {
    partners = partners ? list_set(e, partners, TUNE_SHORT_LIST) : NULL;
    if (!partners || !spend(e, partners->count + 1)) {
        return false;
    }
    for (size_t i = 0; i < partners->count; i++) {
        VEC_PUSH(e->arena, pairs, make_pair_on(e, side, key, partners->items[i]));
    }
    return true;
}

// The pairs of any relation whose part at `side` is in a listed set.
static const Value *pairs_at(Evaluator *e, const Value *relation, const Value *keys, size_t side) {
    Values pairs = {0};
    for (size_t i = 0; i < keys->count; i++) {
        if (!add_pairs(e, &pairs, keys->items[i], side, images(e, relation, keys->items[i], side))) {
            return NULL;
        }
    }
    return make_set(e, relation->type, pairs);
}

static const Value *restrict_table(Evaluator *e, const Value *relation, size_t side, const Value *set, bool wanted) {
    Table table = *relation->table;
    const Value *dropped = filter_set(e, table.exceptions, side, set, !wanted);
    table.exceptions = dropped ? filter_set(e, table.exceptions, side, set, wanted) : NULL;
    if (!table.exceptions) {
        return NULL;
    }
    const Belief keeps_usual = side ? is_member(e, table.usual, set) : belief_of(wanted);
    if (keeps_usual != belief_of(wanted)) {
        return belief_is_boolean(keeps_usual) ? table.exceptions : no_rule(e);
    }
    table.domain = side ? combine(e, TERM_DIFFERENCE, table.domain, column_of(e, dropped, 0))
                        : combine(e, wanted ? TERM_INTERSECTION : TERM_DIFFERENCE, table.domain, set);
    return table.domain ? make_table(e, relation->type, table) : NULL;
}

static const Value *restrict_to(Evaluator *e, const Value *relation, size_t side, const Value *set, bool wanted) {
    if (relation->kind == VALUE_SET) {
        return filter_set(e, relation, side, set, wanted);
    }
    if (relation->kind == VALUE_TABLE) {
        return restrict_table(e, relation, side, set, wanted);
    }
    return wanted && set->kind == VALUE_SET ? pairs_at(e, relation, set, side) : no_rule(e);
}

// R (+) G = (dom G <<| R) u G
static const Value * override(Evaluator *e, const Value *relation, const Value *update) {
    if (relation->kind == VALUE_SET) {
        const Value *keys = column_of(e, update, 0);
        return keys ? combine(e, TERM_UNION, filter_set(e, relation, 0, keys, false), update) : NULL;
    }
    if (relation->kind != VALUE_TABLE) {
        return no_rule(e);
    }
    update = list_set(e, update, TUNE_SHORT_LIST);
    if (!update || is_function(e, update, 0) != BELIEF_TRUE) {
        return no_rule(e);
    }
    Table table = *relation->table;
    const Value *added = combine(e, TERM_DIFFERENCE, column_of(e, update, 0), table.domain);
    table.domain = combine(e, TERM_UNION, table.domain, added);
    table.exceptions = override(e, table.exceptions, update);
    return table.domain && table.exceptions ? make_table(e, relation->type, table) : no_rule(e);
}

// Walks the operand at `side`, which is listed, and looks up the other.
static const Value *compose_from(Evaluator *e, const Type *type, const Value *const *operands, size_t side) {
    const Value *walked = operands[side];
    Values pairs = {0};
    for (size_t i = 0; i < walked->count; i++) {
        const Value *const *pair = walked->items[i]->items;
        if (!add_pairs(e, &pairs, pair[side], side, images(e, operands[1 - side], pair[1 - side], side))) {
            return NULL;
        }
    }
    return make_set(e, type, pairs);
}

static const Value *image(Evaluator *e, const Value *relation, const Value *set) {
    if (set->kind == VALUE_SET) {
        return images_of_all(e, relation, set, 0);
    }
    const Value *restricted = restrict_to(e, relation, 0, set, true);
    return restricted ? column_of(e, restricted, 1) : NULL;
}

static const Value *close_transitively(Evaluator *e, const Value *relation) {
    const Value *keys = relation->kind == VALUE_SET ? column_of(e, relation, 0) : no_rule(e);
    return keys ? pairs_at(e, make_operation(e, TERM_CLOSURE, relation->type, &relation, 1), keys, 0) : NULL;
}

static const Value *identity_on_carrier(Evaluator *e, const Type *type) {
    const Value *carrier = carrier_of(e, type->parts[0]);
    return carrier ? operate(e, TERM_IDENTITY, type, &carrier, 1) : NULL;
}

static const Value *work_out(Evaluator *e, Op op, const Type *type, const Value *const *operands) {
    switch (op) {
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
        return project(e, operands[0], op == TERM_CODOMAIN);
    case TERM_IDENTITY:
    case TERM_INVERSE:
        return map_to_pairs(e, op, type, operands[0]);
    case TERM_COMPOSE:
        return operands[0]->kind == VALUE_SET   ? compose_from(e, type, operands, 0)
               : operands[1]->kind == VALUE_SET ? compose_from(e, type, operands, 1)
                                                : no_rule(e);
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return restrict_to(e, operands[1], 0, operands[0], op == TERM_DOMAIN_RESTRICT);
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        return restrict_to(e, operands[0], 1, operands[1], op == TERM_RANGE_RESTRICT);
    case TERM_IMAGE:
        return image(e, operands[0], operands[1]);
    case TERM_OVERRIDE:
        return override(e, operands[0], operands[1]);
    case TERM_CLOSURE:
        return close_transitively(e, operands[0]);
    default:
        return combine(e, TERM_UNION, identity_on_carrier(e, type), operate(e, TERM_CLOSURE, type, operands, 1));
    }
}

const Value *operate_on_relations(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count) {
    if (!descend(e)) {
        return NULL;
    }
    const Value *result = work_out(e, op, type, operands);
    e->depth--;
    if (result || e->fault == BELIEF_UNDEFINED || op == TERM_REFLEXIVE_CLOSURE || is_spent(e)) {
        return result;
    }
    return make_operation(e, op, type, operands, count);
}

// By repeated squaring.
const Value *iterate(Evaluator *e, const Value *relation, Integer count) {
    if (count.big || count.small == INT64_MIN) {
        return cannot_tell(e, "a relation is iterated too often");
    }
    if (count.small <= 0) {
        const Value *inverse = count.small ? invert(e, relation) : identity_on_carrier(e, relation->type);
        return inverse && count.small ? iterate(e, inverse, integer_of(-count.small)) : inverse;
    }
    if (count.small == 1) {
        return relation;
    }
    const Value *half = iterate(e, relation, integer_of(count.small / 2));
    const Value *even = half ? operate(e, TERM_COMPOSE, half->type, (const Value *[]){half, half}, 2) : NULL;
    return even && count.small % 2 ? operate(e, TERM_COMPOSE, even->type, (const Value *[]){even, relation}, 2) : even;
}
