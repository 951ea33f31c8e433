// What a relation pairs with one value, in either direction. Application and the pointwise view of every symbolic
// relation rest on this.
#include <inttypes.h>
#include <stdio.h>

#include "support/hash.h"
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

static const Value *listed_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const bool is_plain = relation->is_plain && key->is_plain;
    if (side && is_plain && relation->count > TUNE_IMAGE_SCAN_PAIRS) {
        const Value *inverse = invert(e, relation);
        return inverse ? images(e, inverse, key, 0) : NULL;
    }
    const bool is_sorted = is_plain && !side;
    Values found = values_with_room(e, 1);
    for (size_t i = is_sorted ? lower_bound(relation, key, true) : 0; i < relation->count; i++) {
        const Belief matches = spend(e, 1) ? is_equal(e, relation->items[i]->items[side], key) : BELIEF_ANY;
        if (!belief_is_boolean(matches)) {
            return fail_with(e, matches);
        }
        if (matches == BELIEF_TRUE) {
            VEC_PUSH(e->arena, &found, relation->items[i]->items[1 - side]);
        } else if (is_sorted) {
            break;
        }
    }
    const Type *type = relation->type->parts[1 - side];
    return is_plain || found.count < 2 ? make_ordered_set(e, type, found) : make_set(e, type, found);
}

// `set` where `condition` is as `wanted`, and otherwise the empty set.
static const Value *provided(Evaluator *e, Belief condition, bool wanted, const Value *set) {
    if (!belief_is_boolean(condition)) {
        return fail_with(e, condition);
    }
    return condition == belief_of(wanted) ? set : make_empty(e, set->type);
}

static const Value *table_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const Table *table = relation->table;
    const Value *exceptional = listed_images(e, table->exceptions, key, side);
    if (!exceptional || (!side && exceptional->count)) {
        return exceptional;
    }
    if (!side) {
        return provided(e, is_member(e, key, table->domain), true, make_singleton(e, exceptional->type, table->usual));
    }
    const Value *usual = usual_arguments(e, table);
    return usual ? combine(e, TERM_UNION, provided(e, is_equal(e, key, table->usual), true, usual), exceptional) : NULL;
}

const Value *images_of_all(Evaluator *e, const Value *relation, const Value *keys, size_t side) {
    Values found = {0};
    const Value *symbolic = make_empty(e, relation->type->parts[1 - side]);
    for (size_t i = 0; i < keys->count && symbolic; i++) {
        const Value *partners = images(e, relation, keys->items[i], side);
        if (!partners) {
            return NULL;
        }
        if (partners->kind == VALUE_SET) {
            VEC_APPEND(e->arena, &found, partners);
        } else {
            symbolic = combine(e, TERM_UNION, symbolic, partners);
        }
    }
    return symbolic ? combine(e, TERM_UNION, symbolic, make_set(e, symbolic->type, found)) : NULL;
}

static const Value *images_of_any(Evaluator *e, const Value *relation, const Value *keys, size_t side) {
    keys = keys ? list_set(e, keys, TUNE_SHORT_LIST) : NULL;
    return keys ? images_of_all(e, relation, keys, side) : NULL;
}

// Breadth first, from the images of the key.
static const Value *reachable(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const Value *reached = images(e, relation, key, side);
    for (const Value *frontier = reached; frontier;) {
        const Value *next = images_of_any(e, relation, frontier, side);
        next = next ? list_set(e, next, TUNE_SHORT_LIST) : NULL;
        frontier = next ? combine(e, TERM_DIFFERENCE, next, reached) : NULL;
        if (frontier && !frontier->count) {
            return reached;
        }
        reached = frontier ? combine(e, TERM_UNION, reached, frontier) : NULL;
        frontier = reached ? frontier : NULL;
    }
    return NULL;
}

static const Value *restricted_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const size_t restricted = relation->op == TERM_RANGE_RESTRICT || relation->op == TERM_RANGE_SUBTRACT;
    const bool wanted = relation->op == TERM_DOMAIN_RESTRICT || relation->op == TERM_RANGE_RESTRICT;
    const Value *set = relation->items[restricted];
    if (side == restricted) {
        const Belief inside = is_member(e, key, set);
        if (inside != belief_of(wanted)) {
            return provided(e, inside, wanted, make_empty(e, relation->type->parts[1 - side]));
        }
    }
    const Value *all = images(e, relation->items[1 - restricted], key, side);
    return !all || side == restricted ? all : combine(e, wanted ? TERM_INTERSECTION : TERM_DIFFERENCE, all, set);
}

static const Value *overridden_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const Value *update = relation->items[1];
    const Value *updated = images(e, update, key, side);
    if (!updated) {
        return NULL;
    }
    if (side) {
        const Value *old = images(e, relation->items[0], key, 1);
        return combine(e, TERM_UNION, combine(e, TERM_DIFFERENCE, old, column_of(e, update, 0)), updated);
    }
    const Belief is_kept = is_empty(e, updated);
    return is_kept == BELIEF_TRUE ? images(e, relation->items[0], key, 0) : provided(e, is_kept, false, updated);
}

static const Value *operation_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    const Value *const *operands = relation->items;
    switch (relation->op) {
    case TERM_UNION:
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE: {
        const Value *left = images(e, operands[0], key, side);
        const Value *right = left ? images(e, operands[1], key, side) : NULL;
        return right ? combine(e, relation->op, left, right) : NULL;
    }
    case TERM_PRODUCT:
        return provided(e, is_member(e, key, operands[side]), true, operands[1 - side]);
    case TERM_IDENTITY:
        return provided(e, is_member(e, key, operands[0]), true, make_singleton(e, operands[0]->type, key));
    case TERM_INVERSE:
        return images(e, operands[0], key, 1 - side);
    case TERM_COMPOSE:
        return images_of_any(e, operands[1 - side], images(e, operands[side], key, side), side);
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        return restricted_images(e, relation, key, side);
    case TERM_OVERRIDE:
        return overridden_images(e, relation, key, side);
    case TERM_CLOSURE:
        return reachable(e, operands[0], key, side);
    default: {
        const Value *listed = list_set(e, relation, TUNE_LIST_LIMIT);
        return listed ? listed_images(e, listed, key, side) : NULL;
    }
    }
}

static uint64_t plain_hash(Evaluator *e, const Value *value) {
    uint64_t hash = value->kind == VALUE_INTEGER ? integer_hash(value->integer) : value->index;
    size_t position = 0;
    for (const Value *part = value_next_part(value, &position); part; part = value_next_part(value, &position)) {
        hash = hash_mix(hash, plain_hash(e, part));
    }
    e->steps += position / 4;
    return hash;
}

// Whether a closure mentions a defined constant, and so may be recursive.
static bool may_recur(const Closure *closure) {
    for (size_t i = 0; i < closure->term->symbols.count; i++) {
        if (!closure->captured[i]) {
            return true;
        }
    }
    return false;
}

// Remembers the calls of a recursive function, which may otherwise be exponentially many.
static const Value *recalled_images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    if (side || !key->is_plain || !may_recur(&relation->closure)) {
        return closure_images(e, relation, key, side);
    }
    char name[sizeof "0123456789abcdef 0x0123456789abcdef"];
    snprintf(name, sizeof name, "%" PRIx64 " %p", plain_hash(e, key), (const void *)relation);
    const Value *call = map_get_name(&e->calls, name);
    if (call && value_compare(call->items[0], key) == 0) {
        return call->items[1];
    }
    const Value *found = closure_images(e, relation, key, side);
    if (found) {
        map_put_name(e->arena, &e->calls, arena_string(e->arena, name), make_pair(e, key, found));
    }
    return found;
}

const Value *images(Evaluator *e, const Value *relation, const Value *key, size_t side) {
    key = settle(e, key, TUNE_SHORT_LIST);
    if (!key || !descend(e)) {
        return NULL;
    }
    relation = listed_if_known(e, relation);
    const Value *found = relation->kind == VALUE_SET       ? listed_images(e, relation, key, side)
                         : relation->kind == VALUE_TABLE   ? table_images(e, relation, key, side)
                         : relation->kind == VALUE_CLOSURE ? recalled_images(e, relation, key, side)
                                                           : operation_images(e, relation, key, side);
    e->depth--;
    return found;
}

static const Value *outside_domain(Evaluator *e) {
    return undefined(e, "a function is applied outside its domain");
}

static const Value *ambiguous(Evaluator *e) {
    return undefined(e, "a relation is applied where it has several values");
}

static bool has_key_at(const Value *relation, size_t position, const Value *key) {
    return position < relation->count && value_compare(relation->items[position]->items[0], key) == 0;
}

const Value *apply(Evaluator *e, const Value *relation, const Value *argument) {
    if (relation->is_plain && argument->is_plain) {
        const size_t position = lower_bound(relation, argument, true);
        if (!has_key_at(relation, position, argument)) {
            return outside_domain(e);
        }
        return has_key_at(relation, position + 1, argument) ? ambiguous(e) : relation->items[position]->items[1];
    }
    const Value *results = images(e, relation, argument, 0);
    if (results && is_finite(e, results) == BELIEF_FALSE) {
        return ambiguous(e);
    }
    results = results ? list_set(e, results, TUNE_LIST_LIMIT) : NULL;
    if (!results) {
        return NULL;
    }
    return results->count == 1 ? results->items[0] : results->count ? ambiguous(e) : outside_domain(e);
}
