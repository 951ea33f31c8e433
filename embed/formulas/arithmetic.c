// Integers in linear normal form, each with bounds. A comparison is of one sum with 0, in lowest terms and with a
// positive first factor, so that all ways to write it are one node. Bounds decide it where they can.
#include <assert.h>
#include <stdlib.h>

#include "embed/formulas/smt.h"
#include "support/tunables.h"

enum { ON_STACK = 8 };

typedef struct {
    Integer factor;
    Smt operand;
} Monomial;

static int64_t clamped(Integer a) {
    const int64_t value = a.big ? integer_sign(a) * NO_BOUND : a.small;
    return value > NO_BOUND ? NO_BOUND : value < -NO_BOUND ? -NO_BOUND : value;
}

// Adds factor * side to one side of some bounds. `open` is that side's value when nothing is known.
static int64_t extend(int64_t total, Integer factor, int64_t side, int64_t open) {
    int64_t product = 0;
    if (total == open || factor.big || llabs(side) >= NO_BOUND ||
        __builtin_mul_overflow(factor.small, side, &product) || product >= NO_BOUND || product <= -NO_BOUND ||
        llabs(total + product) >= NO_BOUND) {
        return open;
    }
    return total + product;
}

static SmtBounds sum_bounds(const SmtNode *sum) {
    SmtBounds bounds = {extend(0, sum->constant, 1, -NO_BOUND), extend(0, sum->constant, 1, NO_BOUND)};
    for (size_t i = 0; i < sum->count; i++) {
        const SmtBounds operand = sum->args[i]->bounds;
        const bool rises = integer_sign(sum->factors[i]) > 0;
        bounds.low = extend(bounds.low, sum->factors[i], rises ? operand.low : operand.high, -NO_BOUND);
        bounds.high = extend(bounds.high, sum->factors[i], rises ? operand.high : operand.low, NO_BOUND);
    }
    return bounds;
}

static Smt intern_sum(SmtTable *f, Integer constant, const Integer *factors, const Smt *operands, size_t count) {
    if (count == 1 && integer_is(constant, 0) && integer_is(factors[0], 1)) {
        return operands[0];
    }
    SmtNode sum = {
        .op = SMT_SUM, .sort = SORT_INT, .args = operands, .count = count, .factors = factors, .constant = constant};
    sum.bounds = sum_bounds(&sum);
    return smt_intern(f, &sum);
}

Smt smt_integer(SmtTable *f, Integer number) {
    return intern_sum(f, number, NULL, NULL, 0);
}

Smt smt_number(SmtTable *f, int64_t number) {
    return smt_integer(f, integer_of(number));
}

static int by_operand(const void *a, const void *b) {
    const size_t first = ((const Monomial *)a)->operand->id;
    const size_t second = ((const Monomial *)b)->operand->id;
    return (first > second) - (first < second);
}

static Smt collect(SmtTable *f, Integer constant, Monomial *monomials, size_t count) {
    Integer few_factors[ON_STACK];
    Smt few_operands[ON_STACK];
    Integer *factors = count <= ON_STACK ? few_factors : NEW_ARRAY(f->arena, Integer, count);
    Smt *operands = count <= ON_STACK ? few_operands : NEW_ARRAY(f->arena, Smt, count);
    qsort(monomials, count, sizeof *monomials, by_operand);
    size_t kept = 0;
    for (size_t i = 0; i < count;) {
        operands[kept] = monomials[i].operand;
        factors[kept] = integer_of(0);
        for (; i < count && monomials[i].operand == operands[kept]; i++) {
            factors[kept] = integer_add(f->arena, factors[kept], monomials[i].factor);
        }
        kept += !integer_is(factors[kept], 0);
    }
    return intern_sum(f, constant, factors, operands, kept);
}

Smt smt_linear(SmtTable *f, Integer constant, const Integer *factors, const Smt *operands, size_t count) {
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        room += operands[i]->op == SMT_SUM ? operands[i]->count : 1;
    }
    Monomial few[ON_STACK];
    Monomial *monomials = room <= ON_STACK ? few : NEW_ARRAY(f->arena, Monomial, room);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const Integer factor = factors ? factors[i] : integer_of(1);
        Smt operand = operands[i];
        if (operand->op != SMT_SUM) {
            monomials[used++] = (Monomial){factor, operand};
            continue;
        }
        constant = integer_add(f->arena, constant, integer_multiply(f->arena, factor, operand->constant));
        for (size_t j = 0; j < operand->count; j++) {
            monomials[used++] = (Monomial){integer_multiply(f->arena, factor, operand->factors[j]), operand->args[j]};
        }
    }
    return collect(f, constant, monomials, used);
}

Smt smt_total(SmtTable *f, Smts operands) {
    return smt_linear(f, integer_of(0), NULL, operands.items, operands.count);
}

Smt smt_add(SmtTable *f, Smt a, Smt b) {
    return smt_linear(f, integer_of(0), NULL, (Smt[]){a, b}, 2);
}

Smt smt_offset(SmtTable *f, Smt a, int64_t offset) {
    return smt_linear(f, integer_of(offset), NULL, &a, 1);
}

Smt smt_subtract(SmtTable *f, Smt a, Smt b) {
    return smt_linear(f, integer_of(0), (Integer[]){integer_of(1), integer_of(-1)}, (Smt[]){a, b}, 2);
}

Smt smt_negate(SmtTable *f, Smt a) {
    return smt_linear(f, integer_of(0), (Integer[]){integer_of(-1)}, &a, 1);
}

static bool is_choice_of_number(Smt a) {
    return a->op == SMT_IF && (smt_is_number(a->args[1]) || smt_is_number(a->args[2]));
}

Smt smt_multiply(SmtTable *f, Smt a, Smt b) {
    if (smt_is_number(a) || smt_is_number(b)) {
        const Integer factor = smt_is_number(a) ? a->constant : b->constant;
        smt_table_spend(f, integer_bits(factor) > TUNE_EMBED_PRODUCT_BITS ? f->work_limit : 0);
        return smt_linear(f, integer_of(0), &factor, smt_is_number(a) ? &b : &a, 1);
    }
    if (is_choice_of_number(a) || is_choice_of_number(b)) {
        Smt choice = is_choice_of_number(a) ? a : b;
        Smt other = choice == a ? b : a;
        Smt then = smt_multiply(f, choice->args[1], other);
        return smt_if(f, choice->args[0], then, smt_multiply(f, choice->args[2], other));
    }
    const Smt args[] = {a->id < b->id ? a : b, a->id < b->id ? b : a};
    const SmtBounds bounds = a == b || (a->bounds.low >= 0 && b->bounds.low >= 0) ? NOT_NEGATIVE : UNBOUNDED;
    return smt_intern(f, &(SmtNode){.op = SMT_MULTIPLY, .sort = SORT_INT, .args = args, .count = 2, .bounds = bounds});
}

Smt smt_euclidean(SmtTable *f, SmtOp divide_or_modulo, Smt a, Smt b) {
    assert(divide_or_modulo == SMT_DIVIDE || divide_or_modulo == SMT_MODULO);
    const bool divides = divide_or_modulo == SMT_DIVIDE;
    SmtBounds bounds = UNBOUNDED;
    if (smt_is_number(b) && integer_sign(b->constant) > 0) {
        if (smt_is_number(a)) {
            return smt_integer(f, (divides ? integer_divide : integer_modulo)(f->arena, a->constant, b->constant));
        }
        if (integer_is(b->constant, 1)) {
            return divides ? a : smt_number(f, 0);
        }
        if (!divides) {
            bounds = (SmtBounds){0, b->bounds.high - (b->bounds.high < NO_BOUND)};
        } else if (a->bounds.low >= 0) {
            bounds = (SmtBounds){0, a->bounds.high};
        }
    }
    return smt_intern(
        f, &(SmtNode){.op = divide_or_modulo, .sort = SORT_INT, .args = (Smt[]){a, b}, .count = 2, .bounds = bounds});
}

// For b < 0, a div b = -a div -b and a mod b = -(-a mod -b). For b > 0, SMT-LIB agrees with Z.
static Smt floored(SmtTable *f, SmtOp divide_or_modulo, Smt a, Smt b) {
    Smt is_negative = smt_less(f, b, smt_number(f, 0));
    Smt plain = smt_euclidean(f, divide_or_modulo, a, b);
    if (is_negative == f->no) {
        return plain;
    }
    Smt opposite = smt_negate(f, a);
    Smt mirrored = smt_euclidean(f, divide_or_modulo, opposite, smt_negate(f, b));
    return smt_if(f, is_negative, divide_or_modulo == SMT_DIVIDE ? mirrored : smt_negate(f, mirrored), plain);
}

Smt smt_divide(SmtTable *f, Smt a, Smt b) {
    return floored(f, SMT_DIVIDE, a, b);
}

Smt smt_modulo(SmtTable *f, Smt a, Smt b) {
    return floored(f, SMT_MODULO, a, b);
}

Smt smt_when(SmtTable *f, Smt condition, Smt a) {
    return smt_if(f, condition, a, smt_number(f, 0));
}

Smt smt_at_least_zero(SmtTable *f, Smt a) {
    return smt_when(f, smt_at_most(f, smt_number(f, 0), a), a);
}

// `sum` has operands, and bounds do not decide the comparison.
static Smt compare_sum(SmtTable *f, SmtOp op, Smt sum) {
    if (integer_sign(sum->factors[0]) < 0) {
        Smt opposite = smt_negate(f, sum);
        return op == SMT_ZERO ? smt_compare(f, op, opposite)
                              : smt_not(f, smt_compare(f, op, smt_offset(f, opposite, 1)));
    }
    Integer divisor = sum->factors[0];
    for (size_t i = 1; i < sum->count && !integer_is(divisor, 1); i++) {
        divisor = integer_gcd(f->arena, divisor, sum->factors[i]);
    }
    if (integer_is(divisor, 1)) {
        const int64_t magnitude = llabs(clamped(sum->constant));
        f->largest = magnitude > f->largest ? magnitude : f->largest;
        return smt_intern(f, &(SmtNode){.op = op, .args = &sum, .count = 1});
    }
    if (op == SMT_ZERO && !integer_is(integer_modulo(f->arena, sum->constant, divisor), 0)) {
        return f->no;
    }
    Integer *factors = NEW_ARRAY(f->arena, Integer, sum->count);
    for (size_t i = 0; i < sum->count; i++) {
        factors[i] = integer_divide(f->arena, sum->factors[i], divisor);
    }
    const Integer floor = integer_divide(f->arena, integer_negate(f->arena, sum->constant), divisor);
    return smt_compare(f, op, intern_sum(f, integer_negate(f->arena, floor), factors, sum->args, sum->count));
}

Smt smt_compare(SmtTable *f, SmtOp zero_or_not_positive, Smt a) {
    assert(a->sort == SORT_INT && (zero_or_not_positive == SMT_ZERO || zero_or_not_positive == SMT_NOT_POSITIVE));
    const SmtOp op = zero_or_not_positive;
    if (smt_is_number(a)) {
        const int sign = integer_sign(a->constant);
        return sign == 0 || (sign < 0 && op == SMT_NOT_POSITIVE) ? f->yes : f->no;
    }
    if (a->bounds.low > 0 || (op == SMT_ZERO && a->bounds.high < 0)) {
        return f->no;
    }
    if (op == SMT_NOT_POSITIVE && a->bounds.high <= 0) {
        return f->yes;
    }
    Smt only = a->op != SMT_SUM ? a : a->count == 1 ? a->args[0] : NULL;
    if (only && is_choice_of_number(only)) {
        Smt then = smt_compare(f, op, only == a ? a->args[1] : smt_rebuild(f, a, only->args + 1));
        Smt otherwise = smt_compare(f, op, only == a ? a->args[2] : smt_rebuild(f, a, only->args + 2));
        return smt_if(f, only->args[0], then, otherwise);
    }
    return a->op == SMT_SUM ? compare_sum(f, op, a) : smt_intern(f, &(SmtNode){.op = op, .args = &a, .count = 1});
}

Smt smt_at_most(SmtTable *f, Smt a, Smt b) {
    return smt_compare(f, SMT_NOT_POSITIVE, smt_subtract(f, a, b));
}

Smt smt_less(SmtTable *f, Smt a, Smt b) {
    return smt_not(f, smt_at_most(f, b, a));
}

Smt smt_between(SmtTable *f, Smt low, Smt a, Smt high) {
    Smt above = smt_at_most(f, low, a);
    return smt_and(f, above, smt_at_most(f, a, high));
}

bool smt_isolate(SmtTable *f, Smt a, Smt variable, Integer *factor, Smt *rest) {
    *factor = integer_of(a == variable);
    for (size_t i = 0; a->op == SMT_SUM && i < a->count; i++) {
        if (a->args[i] == variable) {
            *factor = a->factors[i];
        }
    }
    const Integer factors[] = {integer_of(1), integer_negate(f->arena, *factor)};
    *rest = smt_linear(f, integer_of(0), factors, (Smt[]){a, variable}, 2);
    return !smt_mentions(*rest, variable);
}
