// A search from each free type that has constructors, through the types that its payloads mention.
#include "zparse/recursion.h"

#include "support/map.h"

typedef VEC(const Type *) Types;

static void push_payloads(Arena *arena, Types *pending, const FreeType *free) {
    for (size_t i = 0; !free->is_enumeration && i < free->branches.count; i++) {
        VEC_PUSH(arena, pending, free->branches.items[i].payload);
    }
}

static bool reaches_itself(Arena *arena, const FreeType *start) {
    Types pending = {0};
    Map seen = {0};
    push_payloads(arena, &pending, start);
    while (pending.count > 0) {
        const Type *type = pending.items[--pending.count];
        if (!type || !map_add(arena, &seen, type)) {
            continue;
        }
        if (type->free == start) {
            return true;
        }
        if (type->free) {
            push_payloads(arena, &pending, type->free);
        }
        VEC_PUSH(arena, &pending, type->element);
        for (size_t i = 0; i < type->count; i++) {
            VEC_PUSH(arena, &pending, type->parts[i]);
        }
    }
    return false;
}

void mark_recursive_types(const Specification *specification, Arena *scratch) {
    FOR_EACH (paragraph, &specification->paragraphs) {
        FOR_EACH (global, &(*paragraph)->globals) {
            if ((*global)->kind == GLOBAL_FREE) {
                FreeType *free = (FreeType *)(*global)->type->element->free;
                free->is_recursive = reaches_itself(scratch, free);
                arena_clear(scratch);
            }
        }
    }
}
