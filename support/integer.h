// Unbounded, immutable integers, passed by value. A zeroed Integer is 0.
//
// One that fits in 64 bits is always `small`, and touches no arena. A larger one lives in the arena that made it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"

typedef struct {
    int64_t small;                // the value, when `big` is NULL
    const struct BigInteger *big; // otherwise
} Integer;

static inline Integer integer_of(int64_t value) {
    return (Integer){.small = value};
}

static inline bool integer_is(Integer a, int64_t value) {
    return !a.big && a.small == value;
}

// Reads decimal digits with an optional minus sign, and nothing else.
bool integer_parse(Arena *arena, const char *digits, Integer *result);
const char *integer_string(Arena *arena, Integer a);
Integer integer_copy(Arena *arena, Integer a);
uint64_t integer_hash(Integer a);

// An upper bound on the bits of the magnitude, for refusing a product before it exhausts memory.
size_t integer_bits(Integer a);

int integer_sign(Integer a);
int integer_compare(Integer a, Integer b);

Integer integer_negate(Arena *arena, Integer a);
Integer integer_add(Arena *arena, Integer a, Integer b);
Integer integer_subtract(Arena *arena, Integer a, Integer b);
Integer integer_multiply(Arena *arena, Integer a, Integer b);
Integer integer_gcd(Arena *arena, Integer a, Integer b);

// Z's division: the quotient rounds down, so the remainder has the sign of `b`, which must not be 0.
Integer integer_divide(Arena *arena, Integer a, Integer b);
Integer integer_modulo(Arena *arena, Integer a, Integer b);
