// A vector that is full moves to a block twice its size, and leaves the old one in the arena.
#include "support/vec.h"

#include <stdlib.h>
#include <string.h>

void *vec_grow(Arena *arena, const void *items, size_t count, size_t *capacity, size_t size) {
    const size_t wanted = count < 2 ? 4 : 2 * count;
    void *larger = arena_alloc(arena, wanted, size);
    *capacity = wanted;
    return count ? memcpy(larger, items, count * size) : larger;
}

static int compare_indices(const void *a, const void *b) {
    const size_t left = *(const size_t *)a;
    const size_t right = *(const size_t *)b;
    return (left > right) - (left < right);
}

void indices_sort(Indices *indices) {
    if (indices->count) {
        qsort(indices->items, indices->count, sizeof *indices->items, compare_indices);
    }
}
