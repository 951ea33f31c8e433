// A search from each free type that has constructors, through the types that its payloads mention.
// Types that can lead to no later one are closed and never entered again, so declaration before use takes linear time.
#include "zparse/recursion.h"

#include "support/map.h"

typedef VEC(const Type *) Types;

static void push_payloads(Arena *arena, Types *pending, const FreeType *free) {
    for (size_t i = 0; !free->is_enumeration && i < free->branches.count; i++) {
        VEC_PUSH(arena, pending, free->branches.items[i].payload);
    }
}

typedef struct {
    Arena *arena;
    Map searched; // by FreeType
    Map closed;   //
} Marks;

static bool reaches_itself(Marks *marks, const FreeType *start, Arena *arena) {
    Types pending = {0};
    Types met = {0};
    Map seen = {0};
    bool is_reached = false;
    bool is_closed = true;
    map_add(marks->arena, &marks->searched, start);
    push_payloads(arena, &pending, start);
    while (pending.count > 0) {
        const Type *type = pending.items[--pending.count];
        if (!type || !map_add(arena, &seen, type)) {
            continue;
        }
        is_reached |= type->free == start;
        if (type->free && !type->free->is_enumeration && !map_get(&marks->closed, type->free)) {
            is_closed &= map_get(&marks->searched, type->free) != NULL;
            VEC_PUSH(arena, &met, type);
            push_payloads(arena, &pending, type->free);
        }
        VEC_PUSH(arena, &pending, type->element);
        for (size_t i = 0; i < type->count; i++) {
            VEC_PUSH(arena, &pending, type->parts[i]);
        }
    }
    for (size_t i = 0; is_closed && i <= met.count; i++) {
        map_add(marks->arena, &marks->closed, i < met.count ? met.items[i]->free : start);
    }
    return is_reached;
}

void mark_recursive_types(const Specification *specification, Arena *scratch) {
    Marks marks = {.arena = scratch};
    Arena *search = arena_new();
    FOR_EACH (paragraph, &specification->paragraphs) {
        FOR_EACH (global, &(*paragraph)->globals) {
            if ((*global)->kind == GLOBAL_FREE) {
                FreeType *free = (FreeType *)(*global)->type->element->free;
                free->is_recursive = reaches_itself(&marks, free, search);
                arena_clear(search);
            }
        }
    }
    arena_free(search);
}
