// Open addressing with linear probing, at most half full.
#include "support/map.h"

#include <assert.h>
#include <string.h>

#include "support/hash.h"
#include "support/stop.h"

enum { FIRST_CAPACITY = 8, SMALL_CAPACITY = 128 };

typedef struct MapSlot {
    uint64_t hash;
    const void *key;
    const void *second;
    const void *value;
} MapSlot;

static inline uint64_t pair_hash(const void *key, const void *second) {
    return ((uintptr_t)key + 31 * (uintptr_t)second) * 0x9E3779B97F4A7C15U >> 32;
}

// The slot that holds the key, or the empty one where it belongs.
static inline MapSlot *find(const Map *map, uint64_t hash, const void *key, const void *second, bool by_name) {
    for (size_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->key == key && slot->second == second) ||
            (by_name && slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

static inline void *get(const Map *map, uint64_t hash, const void *key, const void *second, bool by_name) {
    stop_point();
    return map->count ? (void *)find(map, hash, key, second, by_name)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
    const Map old = *map;
    const size_t factor = old.capacity < SMALL_CAPACITY ? 4 : 2;
    const size_t capacity = old.capacity ? factor * old.capacity : FIRST_CAPACITY;
    map->slots = NEW_ARRAY(arena, MapSlot, capacity);
    map->capacity = capacity;
    for (const MapSlot *slot = old.slots; slot && slot < old.slots + old.capacity; slot++) {
        if (slot->key) {
            *find(map, slot->hash, slot->key, slot->second, false) = *slot;
        }
    }
}

static inline bool put(Arena *arena, Map *map, MapSlot entry, bool by_name) {
    stop_point();
    if (2 * map->count >= map->capacity) {
        grow(arena, map);
    }
    MapSlot *slot = find(map, entry.hash, entry.key, entry.second, by_name);
    const bool is_new = !slot->key;
    map->count += is_new;
    *slot = entry;
    return is_new;
}

void *map_get(const Map *map, const void *key) {
    return get(map, pair_hash(key, NULL), key, NULL, false);
}

void map_put(Arena *arena, Map *map, const void *key, const void *value) {
    assert(key);
    put(arena, map, (MapSlot){pair_hash(key, NULL), key, NULL, value}, false);
}

bool map_add(Arena *arena, Map *map, const void *key) {
    assert(key);
    return put(arena, map, (MapSlot){pair_hash(key, NULL), key, NULL, key}, false);
}

void *map_get_pair(const Map *map, const void *key, const void *second) {
    return get(map, pair_hash(key, second), key, second, false);
}

void map_put_pair(Arena *arena, Map *map, const void *key, const void *second, const void *value) {
    assert(key);
    put(arena, map, (MapSlot){pair_hash(key, second), key, second, value}, false);
}

void *map_get_name(const Map *map, const char *name) {
    return get(map, hash_string(name), name, NULL, true);
}

void map_put_name(Arena *arena, Map *map, const char *name, const void *value) {
    put(arena, map, (MapSlot){hash_string(name), name, NULL, value}, true);
}

const char *map_intern(Arena *arena, Map *map, const char *text) {
    const char *kept = map_get_name(map, text);
    if (!kept) {
        kept = arena_string(arena, text);
        map_put_name(arena, map, kept, kept);
    }
    return kept;
}
