#include "zparse/type.h"

#include <string.h>

#include "support/hash.h"

static const Type *make(Arena *arena, Type type) {
    type.hash = hash_mix(hash_mix(type.kind, type.index), type.name ? hash_string(type.name) : 0);
    if (type.element) {
        type.hash = hash_mix(type.hash, type.element->hash);
    }
    for (size_t i = 0; i < type.count; i++) {
        type.hash = hash_mix(hash_mix(type.hash, type.parts[i]->hash), type.names ? hash_string(type.names[i]) : 0);
    }
    return arena_copy(arena, &type, 1, sizeof type);
}

const Type *type_integer(void) {
    static const Type integer = {.kind = TYPE_INTEGER, .hash = 1};
    return &integer;
}

const Type *type_given(Arena *arena, const char *name) {
    return make(arena, (Type){.kind = TYPE_GIVEN, .name = name});
}

const Type *type_free(Arena *arena, const char *name, const FreeType *free) {
    return make(arena, (Type){.kind = TYPE_FREE, .name = name, .free = free});
}

const Type *type_set(Arena *arena, const Type *element) {
    return make(arena, (Type){.kind = TYPE_SET, .element = element});
}

const Type *type_tuple(Arena *arena, const Type *const *parts, size_t count) {
    const Type *const *copy = arena_copy(arena, parts, count, sizeof *parts);
    return make(arena, (Type){.kind = TYPE_TUPLE, .count = count, .parts = copy});
}

const Type *type_pair(Arena *arena, const Type *first, const Type *second) {
    return type_tuple(arena, (const Type *[]){first, second}, 2);
}

const Type *type_parameter(Arena *arena, const char *name, size_t index) {
    return make(arena, (Type){.kind = TYPE_PARAMETER, .name = name, .index = index});
}

// Insertion sort, since components mostly arrive as runs that are already in order.
const Type *type_binding(Arena *arena, const char *const *names, const Type *const *parts, size_t count) {
    const char **sorted_names = NEW_ARRAY(arena, const char *, count);
    const Type **sorted_parts = NEW_ARRAY(arena, const Type *, count);
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && strcmp(sorted_names[at - 1], names[i]) > 0; at--) {
            sorted_names[at] = sorted_names[at - 1];
            sorted_parts[at] = sorted_parts[at - 1];
        }
        sorted_names[at] = names[i];
        sorted_parts[at] = parts[i];
    }
    return make(arena, (Type){.kind = TYPE_BINDING, .count = count, .parts = sorted_parts, .names = sorted_names});
}

bool type_equal(const Type *a, const Type *b) {
    if (a == b) {
        return true;
    }
    if (!a || !b || a->hash != b->hash || a->kind != b->kind || a->count != b->count || a->index != b->index ||
        !string_equal(a->name, b->name) || !type_equal(a->element, b->element)) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if (!type_equal(a->parts[i], b->parts[i]) || (a->names && !string_equal(a->names[i], b->names[i]))) {
            return false;
        }
    }
    return true;
}

size_t type_component(const Type *binding, const char *name) {
    size_t low = 0;
    size_t high = binding->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(name, binding->names[middle]);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return binding->count;
}

const Type *type_instantiate(Arena *arena, const Type *type, const Type *const *actuals) {
    if (type->kind == TYPE_PARAMETER) {
        return actuals[type->index];
    }
    if (type->kind == TYPE_SET) {
        const Type *element = type_instantiate(arena, type->element, actuals);
        return element == type->element ? type : type_set(arena, element);
    }
    const Type **parts = NULL;
    for (size_t i = 0; i < type->count; i++) {
        const Type *part = type_instantiate(arena, type->parts[i], actuals);
        if (part != type->parts[i]) {
            parts = parts ? parts : arena_copy(arena, type->parts, type->count, sizeof *parts);
            parts[i] = part;
        }
    }
    return parts ? make(arena, (Type){.kind = type->kind, .count = type->count, .parts = parts, .names = type->names})
                 : type;
}
