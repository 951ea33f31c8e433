// Each constructor works out the hash, size and depth from those of the parts, so that no later walk is needed.
#include "zparse/type.h"

#include <assert.h>
#include <string.h>

#include "support/hash.h"

static void measure(Type *whole, const Type *part) {
    const uint64_t size = (uint64_t)whole->size + part->size + 1;
    whole->size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    whole->depth = part->depth < whole->depth ? whole->depth : part->depth + 1;
    whole->has_unknown |= part->has_unknown;
}

static const Type *make(Arena *arena, Type type) {
    type.hash = hash_mix(hash_mix(type.kind, type.index), type.name ? hash_string(type.name) : 0);
    if (type.element) {
        type.hash = hash_mix(type.hash, type.element->hash);
        measure(&type, type.element);
    }
    for (size_t i = 0; i < type.count; i++) {
        type.hash = hash_mix(hash_mix(type.hash, type.parts[i]->hash), type.names ? hash_string(type.names[i]) : 0);
        measure(&type, type.parts[i]);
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

const Type *type_formal(Arena *arena, const char *name, size_t scope) {
    return make(arena, (Type){.kind = TYPE_GIVEN, .name = name, .index = scope + 1});
}

const Type *type_free(Arena *arena, const char *name, const FreeType *free) {
    return make(arena, (Type){.kind = TYPE_FREE, .name = name, .free = free});
}

const Type *type_set(Arena *arena, const Type *element) {
    assert(element);
    return make(arena, (Type){.kind = TYPE_SET, .element = element});
}

const Type *type_tuple(Arena *arena, const Type *const *parts, size_t count) {
    assert(count >= 2);
    const Type *const *copy = arena_copy(arena, parts, count, sizeof *parts);
    return make(arena, (Type){.kind = TYPE_TUPLE, .count = count, .parts = copy});
}

const Type *type_pair(Arena *arena, const Type *first, const Type *second) {
    return type_tuple(arena, (const Type *[]){first, second}, 2);
}

const Type *type_parameter(Arena *arena, const char *name, size_t index) {
    return make(arena, (Type){.kind = TYPE_PARAMETER, .name = name, .index = index});
}

const Type *type_unknown(Arena *arena, size_t index) {
    return make(arena, (Type){.kind = TYPE_UNKNOWN, .index = index, .has_unknown = true});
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
    assert(binding->kind == TYPE_BINDING);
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

static void print_operand(Text *out, const Type *type, bool is_bracketed, Markup markup) {
    text_put(out, is_bracketed ? "(" : "");
    type_print(out, type, markup);
    text_put(out, is_bracketed ? ")" : "");
}

static void print_components(Text *out, const Type *type, Markup markup) {
    text_put_char(out, '[');
    for (size_t i = 0; i < type->count; i++) {
        text_put(out, i > 0 ? "; " : "");
        markup_put(out, type->names[i], markup);
        text_put(out, " : ");
        type_print(out, type->parts[i], markup);
    }
    text_put_char(out, ']');
}

void type_print(Text *out, const Type *type, Markup markup) {
    switch (type->kind) {
    case TYPE_INTEGER:
        markup_put(out, "\\num", markup);
        break;
    case TYPE_GIVEN:
    case TYPE_FREE:
    case TYPE_PARAMETER:
        markup_put(out, type->name, markup);
        break;
    case TYPE_SET:
        markup_put(out, "\\power", markup);
        text_put_char(out, ' ');
        print_operand(out, type->element, type->element->kind == TYPE_TUPLE || type->element->kind == TYPE_SET, markup);
        break;
    case TYPE_TUPLE:
        for (size_t i = 0; i < type->count; i++) {
            text_put(out, i == 0 ? "" : markup == MARKUP_LATEX ? " \\cross " : " × ");
            print_operand(out, type->parts[i], type->parts[i]->kind == TYPE_TUPLE, markup);
        }
        break;
    case TYPE_BINDING:
        print_components(out, type, markup);
        break;
    case TYPE_UNKNOWN:
        text_put_char(out, '?');
        break;
    }
}
