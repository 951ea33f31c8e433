// Growable arrays in an arena. A zeroed vector is empty.
//
//     typedef VEC(int) Numbers;
//     Numbers numbers = {0};
//     VEC_PUSH(arena, &numbers, 7);
//     FOR_EACH (number, &numbers) { total += *number; }
//
// A push may move the items. Two copies of one vector share their items, so push to at most one of them.
#pragma once

#include "support/arena.h"
#include "support/stop.h"

#define VEC(Item)                                                                                                      \
    struct {                                                                                                           \
        Item *items;                                                                                                   \
        size_t count;                                                                                                  \
        size_t capacity;                                                                                               \
    }

typedef VEC(const char *) Strings;
typedef VEC(size_t) Indices;

// The item is computed first, so computing it may push to the same vector.
#define VEC_PUSH(arena, vec, ...)                                                                                      \
    do {                                                                                                               \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                                             \
        if ((vec)->count >= (vec)->capacity || !(vec)->items) {                                                        \
            (vec)->items = vec_grow(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof pushed_);              \
        }                                                                                                              \
        (vec)->items[(vec)->count++] = pushed_;                                                                        \
    } while (0)

#define VEC_APPEND(arena, vec, other)                                                                                  \
    do {                                                                                                               \
        for (size_t appended_ = 0; appended_ < (other)->count; appended_++) {                                          \
            VEC_PUSH(arena, vec, (other)->items[appended_]);                                                           \
        }                                                                                                              \
    } while (0)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// `item` points at each item in turn. The body must not push to the vector.
#define FOR_EACH(item, vec)                                                                                            \
    for (__typeof__(*(vec)->items) *item = (stop_point(), (vec)->items); item && item < (vec)->items + (vec)->count;   \
         item++)

__attribute__((returns_nonnull)) void *vec_grow(Arena *arena, const void *items, size_t count, size_t *capacity,
                                                size_t size);

// In ascending order.
void indices_sort(Indices *indices);
