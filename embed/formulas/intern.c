// Open addressing with linear probing, at most half full.
#include "embed/formulas/intern.h"

static void grow(Arena *arena, InternTable *table) {
    const InternTable old = *table;
    table->capacity = old.capacity ? 4 * old.capacity : 256;
    table->slots = NEW_ARRAY(arena, Interned, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        size_t place = old.slots[i].hash;
        while (old.slots[i].object && table->slots[place & (table->capacity - 1)].object) {
            place++;
        }
        if (old.slots[i].object) {
            table->slots[place & (table->capacity - 1)] = old.slots[i];
        }
    }
}

const void **intern_slot(Arena *arena, InternTable *table, const void *prototype, uint64_t hash, SameContent *same) {
    if (2 * table->count >= table->capacity) {
        grow(arena, table);
    }
    for (size_t i = hash;; i++) {
        Interned *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->object) {
            slot->hash = hash;
            table->count++;
            return &slot->object;
        }
        if (slot->hash == hash && same(slot->object, prototype)) {
            return &slot->object;
        }
    }
}
