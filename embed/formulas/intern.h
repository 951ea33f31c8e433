// A hash set of immutable objects, which makes equal objects the same pointer. A zeroed table is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"

typedef struct {
    uint64_t hash;
    const void *object;
} Interned;

typedef struct {
    Interned *slots;
    size_t count;
    size_t capacity;
} InternTable;

typedef bool SameContent(const void *a, const void *b);

// The slot of the object that equals `prototype`. If it is empty, the caller must fill it before the next call.
const void **intern_slot(Arena *arena, InternTable *table, const void *prototype, uint64_t hash, SameContent *same);
