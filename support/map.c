// Open addressing with linear probing, at most half full.
#include "support/map.h"

#include <string.h>

#include "support/hash.h"
#include "support/stop.h"

typedef struct MapSlot {
    uint64_t hash;
    const void *key;
    const void *second;
    const void *value;
} MapSlot;

static MapSlot pair_key(const void *key, const void *second) {
    return (MapSlot){.hash = hash_mix(hash_mix(0, (uintptr_t)key), (uintptr_t)second), .key = key, .second = second};
}

static MapSlot name_key(const char *name) {
    return (MapSlot){.hash = hash_string(name), .key = name};
}

// The slot that holds `wanted`, or the empty one where it belongs.
static MapSlot *find(const Map *map, const MapSlot *wanted, bool by_name) {
    for (size_t i = wanted->hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->key == wanted->key && slot->second == wanted->second) ||
            (by_name && slot->hash == wanted->hash && strcmp(slot->key, wanted->key) == 0)) {
            return slot;
        }
    }
}

static void *get(const Map *map, MapSlot wanted, bool by_name) {
    stop_point();
    return map->count ? (void *)find(map, &wanted, by_name)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
    const Map old = *map;
    const size_t capacity = old.capacity ? 2 * old.capacity : 8;
    map->slots = NEW_ARRAY(arena, MapSlot, capacity);
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *find(map, &old.slots[i], false) = old.slots[i];
        }
    }
}

static bool put(Arena *arena, Map *map, MapSlot entry, const void *value, bool by_name) {
    stop_point();
    if (2 * map->count >= map->capacity) {
        grow(arena, map);
    }
    MapSlot *slot = find(map, &entry, by_name);
    const bool is_new = !slot->key;
    map->count += is_new;
    *slot = entry;
    slot->value = value;
    return is_new;
}

void *map_get(const Map *map, const void *key) {
    return get(map, pair_key(key, NULL), false);
}

void map_put(Arena *arena, Map *map, const void *key, const void *value) {
    put(arena, map, pair_key(key, NULL), value, false);
}

bool map_add(Arena *arena, Map *map, const void *key) {
    return put(arena, map, pair_key(key, NULL), key, false);
}

void *map_get_pair(const Map *map, const void *key, const void *second) {
    return get(map, pair_key(key, second), false);
}

void map_put_pair(Arena *arena, Map *map, const void *key, const void *second, const void *value) {
    put(arena, map, pair_key(key, second), value, false);
}

void *map_get_name(const Map *map, const char *name) {
    return get(map, name_key(name), true);
}

void map_put_name(Arena *arena, Map *map, const char *name, const void *value) {
    put(arena, map, name_key(name), value, true);
}

const char *map_intern(Arena *arena, Map *map, const char *text) {
    const char *kept = map_get_name(map, text);
    if (!kept) {
        kept = arena_string(arena, text);
        map_put_name(arena, map, kept, kept);
    }
    return kept;
}
