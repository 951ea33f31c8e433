// A vector that is full moves to a block twice its size, and leaves the old one in the arena.
#include "support/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, const void *items, size_t count, size_t *capacity, size_t size) {
    *capacity = count < 2 ? 4 : 2 * count;
    void *larger = arena_alloc(arena, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
