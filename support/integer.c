// Machine arithmetic while it does not overflow, and GMP beyond. Results are copied out of GMP's heap at once.
#include "support/integer.h"

#include <assert.h>
#include <gmp.h>
#include <string.h>

#include "support/hash.h"

static_assert(sizeof(long) == sizeof(int64_t) && GMP_NUMB_BITS == 64, "a small integer is one long and one limb");

struct BigInteger {
    mp_size_t signed_size;
    mp_limb_t limbs[];
};

// An Integer as GMP reads it.
typedef struct {
    mpz_t number;
    mp_limb_t limb;
} GmpView;

static mpz_srcptr view(GmpView *storage, Integer a) {
    if (a.big) {
        return mpz_roinit_n(storage->number, a.big->limbs, a.big->signed_size);
    }
    storage->limb = a.small < 0 ? -(mp_limb_t)a.small : (mp_limb_t)a.small;
    return mpz_roinit_n(storage->number, &storage->limb, integer_sign(a));
}

static Integer store(Arena *arena, mpz_srcptr number) {
    if (mpz_fits_slong_p(number)) {
        return integer_of(mpz_get_si(number));
    }
    const size_t bytes = mpz_size(number) * sizeof(mp_limb_t);
    struct BigInteger *big = arena_alloc(arena, 1, sizeof *big + bytes);
    big->signed_size = mpz_sgn(number) * (mp_size_t)mpz_size(number);
    memcpy(big->limbs, mpz_limbs_read(number), bytes);
    return (Integer){.big = big};
}

static Integer compute(Arena *arena, void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Integer a, Integer b) {
    GmpView left;
    GmpView right;
    mpz_t number;
    mpz_init(number);
    operation(number, view(&left, a), view(&right, b));
    const Integer result = store(arena, number);
    mpz_clear(number);
    return result;
}

bool integer_parse(Arena *arena, const char *digits, Integer *result) {
    const char *magnitude = digits + (*digits == '-');
    if (!*magnitude || magnitude[strspn(magnitude, "0123456789")]) {
        return false;
    }
    mpz_t number;
    mpz_init_set_str(number, digits, 10);
    *result = store(arena, number);
    mpz_clear(number);
    return true;
}

const char *integer_string(Arena *arena, Integer a) {
    GmpView storage;
    mpz_srcptr number = view(&storage, a);
    return mpz_get_str(arena_alloc(arena, mpz_sizeinbase(number, 10) + 2, 1), 10, number);
}

Integer integer_copy(Arena *arena, Integer a) {
    GmpView storage;
    return a.big ? store(arena, view(&storage, a)) : a;
}

uint64_t integer_hash(Integer a) {
    return a.big ? hash_mix((uint64_t)a.big->signed_size, a.big->limbs[0]) : hash_mix(0, (uint64_t)a.small);
}

size_t integer_bits(Integer a) {
    GmpView storage;
    return mpz_sizeinbase(view(&storage, a), 2);
}

int integer_sign(Integer a) {
    const int64_t sign = a.big ? a.big->signed_size : a.small;
    return (sign > 0) - (sign < 0);
}

int integer_compare(Integer a, Integer b) {
    if (!a.big && !b.big) {
        return (a.small > b.small) - (a.small < b.small);
    }
    GmpView left;
    GmpView right;
    const int order = mpz_cmp(view(&left, a), view(&right, b));
    return (order > 0) - (order < 0);
}

Integer integer_negate(Arena *arena, Integer a) {
    return integer_subtract(arena, integer_of(0), a);
}

Integer integer_add(Arena *arena, Integer a, Integer b) {
    int64_t sum = 0;
    const bool large = a.big || b.big || __builtin_add_overflow(a.small, b.small, &sum);
    return large ? compute(arena, mpz_add, a, b) : integer_of(sum);
}

Integer integer_subtract(Arena *arena, Integer a, Integer b) {
    int64_t difference = 0;
    const bool large = a.big || b.big || __builtin_sub_overflow(a.small, b.small, &difference);
    return large ? compute(arena, mpz_sub, a, b) : integer_of(difference);
}

Integer integer_multiply(Arena *arena, Integer a, Integer b) {
    int64_t product = 0;
    const bool large = a.big || b.big || __builtin_mul_overflow(a.small, b.small, &product);
    return large ? compute(arena, mpz_mul, a, b) : integer_of(product);
}

Integer integer_gcd(Arena *arena, Integer a, Integer b) {
    return compute(arena, mpz_gcd, a, b);
}

// Where C's truncating division agrees with rounding down.
static bool divides_as_in_c(Integer a, Integer b) {
    assert(!integer_is(b, 0));
    return !a.big && !b.big && a.small >= 0 && b.small > 0;
}

Integer integer_divide(Arena *arena, Integer a, Integer b) {
    return divides_as_in_c(a, b) ? integer_of(a.small / b.small) : compute(arena, mpz_fdiv_q, a, b);
}

Integer integer_modulo(Arena *arena, Integer a, Integer b) {
    return divides_as_in_c(a, b) ? integer_of(a.small % b.small) : compute(arena, mpz_fdiv_r, a, b);
}
