// Unknown types and their solutions. Solutions can hide a type of enormous size, so each operation counts its steps.
#include <assert.h>

#include "zparse/check/checker.h"
#include "zparse/limits.h"

const Type *unknown_new(Checker *c) {
    VEC_PUSH(c->scratch, &c->solutions, NULL);
    return type_unknown(c->scratch, c->solutions.count - 1);
}

const Type *const *unknowns_for(Checker *c, const ParsedForm *form, const Global *global, size_t count) {
    const Type **unknowns = map_get_pair(&c->unknowns, form, global);
    if (!unknowns) {
        unknowns = NEW_ARRAY(c->scratch, const Type *, count);
        for (size_t i = 0; i < count; i++) {
            unknowns[i] = unknown_new(c);
        }
        map_put_pair(c->scratch, &c->unknowns, form, global, unknowns);
    }
    return unknowns;
}

const Type *type_head(const Checker *c, const Type *type) {
    while (type->kind == TYPE_UNKNOWN && c->solutions.items[type->index]) {
        type = c->solutions.items[type->index];
    }
    return type;
}

static void count_step(Checker *c, size_t size, size_t depth) {
    c->steps += size;
    if (c->steps > (size_t)4 * LIMIT_TYPE_SIZE || depth > LIMIT_TYPE_DEPTH) {
        check_error(c, c->place, "this has a type past the limit of %d parts or %d levels", LIMIT_TYPE_SIZE,
                    LIMIT_TYPE_DEPTH);
        check_abandon(c);
    }
}

static const Type *substitute(Checker *c, const Type *type, size_t depth) {
    type = type_head(c, type);
    if (!type->has_unknown || type->kind == TYPE_UNKNOWN) {
        count_step(c, (size_t)type->size + 1, depth + type->depth);
        return type;
    }
    count_step(c, 1, depth);
    if (type->kind == TYPE_SET) {
        const Type *element = substitute(c, type->element, depth + 1);
        return element == type->element ? type : type_set(c->arena, element);
    }
    const Type **parts = NEW_ARRAY(c->scratch, const Type *, type->count);
    bool is_changed = false;
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = substitute(c, type->parts[i], depth + 1);
        is_changed |= parts[i] != type->parts[i];
    }
    return !is_changed   ? type
           : type->names ? type_binding(c->arena, type->names, parts, type->count)
                         : type_tuple(c->arena, parts, type->count);
}

const Type *type_known(Checker *c, const Type *type) {
    c->steps = 0;
    return substitute(c, type, 0);
}

static bool occurs(Checker *c, const Type *unknown, const Type *type, size_t depth) {
    count_step(c, 1, depth);
    type = type_head(c, type);
    if (!type->has_unknown || type->kind == TYPE_UNKNOWN) {
        return type == unknown;
    }
    for (size_t i = 0; i < type->count; i++) {
        if (occurs(c, unknown, type->parts[i], depth + 1)) {
            return true;
        }
    }
    return type->element && occurs(c, unknown, type->element, depth + 1);
}

static bool solve(Checker *c, const Type *unknown, const Type *type) {
    if (occurs(c, unknown, type, 0)) {
        return false;
    }
    c->solutions.items[unknown->index] = type;
    VEC_PUSH(c->scratch, &c->solved, unknown->index);
    return true;
}

static bool match(Checker *c, const Type *a, const Type *b, size_t depth) {
    count_step(c, 1, depth);
    a = type_head(c, a);
    b = type_head(c, b);
    if (a == b || (!a->has_unknown && !b->has_unknown)) {
        return type_equal(a, b);
    }
    // Of two unknowns the newer points to the older, which keeps the chains short.
    if (a->kind == TYPE_UNKNOWN && (b->kind != TYPE_UNKNOWN || a->index > b->index)) {
        return solve(c, a, b);
    }
    if (b->kind == TYPE_UNKNOWN) {
        return solve(c, b, a);
    }
    if (a->kind != b->kind || a->count != b->count) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if ((a->names && !string_equal(a->names[i], b->names[i])) || !match(c, a->parts[i], b->parts[i], depth + 1)) {
            return false;
        }
    }
    return !a->element || match(c, a->element, b->element, depth + 1);
}

void unify_undo(Checker *c, size_t count) {
    assert(count <= c->solved.count);
    while (c->solved.count > count) {
        c->solutions.items[c->solved.items[--c->solved.count]] = NULL;
    }
}

bool unify(Checker *c, const Type *a, const Type *b) {
    const size_t before = c->solved.count;
    c->steps = 0;
    if (match(c, a, b, 0)) {
        return true;
    }
    unify_undo(c, before);
    return false;
}

const Type *element_type(Checker *c, const Type *set) {
    if (type_head(c, set)->kind == TYPE_UNKNOWN) {
        unify(c, set, type_set(c->scratch, unknown_new(c)));
    }
    const Type *element = type_head(c, set)->element;
    return element ? type_head(c, element) : NULL;
}
