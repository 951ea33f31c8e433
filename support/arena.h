// Memory with one lifetime, freed all at once.
//
// Allocation never fails: when the system has no more, the program says so and exits with status 2.
// An arena belongs to one thread at a time.
#pragma once

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

// Frees what the arena holds and keeps the arena.
void arena_clear(Arena *arena);

// The bytes that the arena has taken from the system.
size_t arena_size(const Arena *arena);

// A moment in an arena's life.
typedef struct {
    struct ArenaBlock *blocks;
    struct Cleanup *cleanups;
    char *next;
    size_t left;
    size_t size; // as arena_size
} ArenaMark;

ArenaMark arena_mark(const Arena *arena);

// Frees all that was allocated since `mark`, and makes later marks void.
void arena_release(Arena *arena, ArenaMark mark);

// Zeroed memory for `count` objects of `size` bytes, aligned for pointers and 64-bit numbers. Never NULL.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t count, size_t size);
__attribute__((returns_nonnull)) char *arena_string(Arena *arena, const char *text);
__attribute__((returns_nonnull)) char *arena_substring(Arena *arena, const char *text, size_t length);

// Calls `release(resource)` when the arena is cleared or freed, latest first.
void arena_on_free(Arena *arena, void (*release)(void *resource), void *resource);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
