// Intersection is a merge and complement takes the gaps. The other operations follow by De Morgan's laws.
#include "zeval/sets/intervals.h"

#include <assert.h>

static Integer shifted(Arena *arena, Integer number, int64_t by) {
    return integer_add(arena, number, integer_of(by));
}

bool interval_is_empty(Interval a) {
    return a.has_low && a.has_high && integer_compare(a.low, a.high) > 0;
}

static bool ends_before(Interval a, Interval b) {
    return a.has_high && (!b.has_high || integer_compare(a.high, b.high) < 0);
}

Interval interval_meet(Interval a, Interval b) {
    const Interval later = a.has_low && (!b.has_low || integer_compare(a.low, b.low) > 0) ? a : b;
    const Interval sooner = ends_before(a, b) ? a : b;
    return (Interval){later.has_low, sooner.has_high, later.low, sooner.high};
}

Interval interval_add(Arena *arena, Interval a, Interval b) {
    return (Interval){a.has_low && b.has_low, a.has_high && b.has_high, integer_add(arena, a.low, b.low),
                      integer_add(arena, a.high, b.high)};
}

Interval interval_scale(Arena *arena, Interval a, Integer factor) {
    const Integer low = integer_multiply(arena, a.low, factor);
    const Integer high = integer_multiply(arena, a.high, factor);
    if (integer_sign(factor) == 0) {
        return interval_between(low, high);
    }
    return integer_sign(factor) > 0 ? (Interval){a.has_low, a.has_high, low, high}
                                    : (Interval){a.has_high, a.has_low, high, low};
}

Interval interval_unscale(Arena *arena, Interval a, Integer factor) {
    assert(!integer_is(factor, 0));
    if (integer_sign(factor) < 0) {
        a = interval_scale(arena, a, integer_of(-1));
        factor = integer_negate(arena, factor);
    }
    a.low = integer_negate(arena, integer_divide(arena, integer_negate(arena, a.low), factor));
    a.high = integer_divide(arena, a.high, factor);
    return a;
}

void intervals_append(Arena *arena, Intervals *list, Interval interval) {
    if (interval_is_empty(interval)) {
        return;
    }
    Interval *last = list->count ? &VEC_LAST(list) : NULL;
    if (!last ||
        (last->has_high && interval.has_low && integer_compare(shifted(arena, last->high, 1), interval.low) < 0)) {
        VEC_PUSH(arena, list, interval);
    } else if (ends_before(*last, interval)) {
        last->has_high = interval.has_high;
        last->high = interval.high;
    }
}

Intervals intervals_of(Arena *arena, Interval interval) {
    const size_t count = !interval_is_empty(interval);
    return (Intervals){.items = arena_copy(arena, &interval, count, sizeof interval), .count = count};
}

Intervals intervals_complement(Arena *arena, Intervals a) {
    Intervals gaps = {.items = NEW_ARRAY(arena, Interval, a.count + 1), .capacity = a.count + 1};
    Interval gap = {0};
    FOR_EACH (interval, &a) {
        if (interval->has_low) {
            gap.has_high = true;
            gap.high = shifted(arena, interval->low, -1);
            VEC_PUSH(arena, &gaps, gap);
        }
        if (!interval->has_high) {
            return gaps;
        }
        gap = interval_from(shifted(arena, interval->high, 1));
    }
    VEC_PUSH(arena, &gaps, gap);
    return gaps;
}

// The position of the first interval that does not end below `number`.
static size_t first_reaching(Intervals a, Integer number) {
    size_t low = 0;
    size_t high = a.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (a.items[middle].has_high && integer_compare(a.items[middle].high, number) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The run of intervals that may meet `other`. It shares the items.
static Intervals beside(Intervals a, Intervals other) {
    if (!other.count) {
        return other;
    }
    const Interval hull = intervals_hull(other);
    const size_t first = hull.has_low ? first_reaching(a, hull.low) : 0;
    const size_t last = hull.has_high ? first_reaching(a, hull.high) : a.count;
    return first < a.count ? (Intervals){.items = a.items + first, .count = last + (last < a.count) - first}
                           : (Intervals){0};
}

Intervals intervals_intersect(Arena *arena, Intervals a, Intervals b) {
    a = beside(a, b);
    b = beside(b, a);
    Intervals both = {.items = NEW_ARRAY(arena, Interval, a.count + b.count), .capacity = a.count + b.count};
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        intervals_append(arena, &both, interval_meet(a.items[i], b.items[j]));
        if (ends_before(a.items[i], b.items[j])) {
            i++;
        } else {
            j++;
        }
    }
    return both;
}

Intervals intervals_subtract(Arena *arena, Intervals a, Intervals b) {
    return intervals_intersect(arena, a, intervals_complement(arena, b));
}

Intervals intervals_unite(Arena *arena, Intervals a, Intervals b) {
    return intervals_complement(arena, intervals_subtract(arena, intervals_complement(arena, a), b));
}

Intervals intervals_solve(Arena *arena, Intervals a, Integer factor, Integer offset) {
    const Integer back = integer_negate(arena, offset);
    Intervals solutions = {.items = NEW_ARRAY(arena, Interval, a.count), .capacity = a.count};
    for (size_t i = 0; i < a.count; i++) {
        const Interval next = a.items[integer_sign(factor) > 0 ? i : a.count - 1 - i];
        intervals_append(arena, &solutions,
                         interval_unscale(arena, interval_add(arena, next, interval_between(back, back)), factor));
    }
    return solutions;
}

Intervals intervals_of_comparison(Arena *arena, Op op) {
    const Integer zero = {0};
    switch (op) {
    case TERM_EQUAL:
        return intervals_of(arena, interval_between(zero, zero));
    case TERM_NOT_EQUAL:
        return intervals_complement(arena, intervals_of_comparison(arena, TERM_EQUAL));
    case TERM_LESS:
    case TERM_LESS_EQUAL:
        return intervals_of(arena, interval_up_to(integer_of(op == TERM_LESS ? -1 : 0)));
    default:
        return intervals_of(arena, interval_from(integer_of(op == TERM_GREATER)));
    }
}

Integer intervals_nearest(Intervals a, Integer number) {
    assert(a.count > 0);
    const size_t i = first_reaching(a, number);
    if (i == a.count) {
        return VEC_LAST(&a).high;
    }
    return a.items[i].has_low && integer_compare(a.items[i].low, number) > 0 ? a.items[i].low : number;
}

bool intervals_contain(Intervals a, Integer number) {
    return a.count && integer_compare(intervals_nearest(a, number), number) == 0;
}

bool intervals_equal(Intervals a, Intervals b) {
    const Value left = {.kind = VALUE_INTERVALS, .type = type_integer(), .count = a.count, .intervals = a.items};
    const Value right = {.kind = VALUE_INTERVALS, .type = type_integer(), .count = b.count, .intervals = b.items};
    return value_compare(&left, &right) == 0;
}

bool intervals_are_finite(Intervals a) {
    return !a.count || (a.items[0].has_low && VEC_LAST(&a).has_high);
}

Integer intervals_size(Arena *arena, Intervals a) {
    Integer size = integer_of((int64_t)a.count);
    FOR_EACH (interval, &a) {
        size = integer_add(arena, size, integer_subtract(arena, interval->high, interval->low));
    }
    return size;
}

Interval intervals_hull(Intervals a) {
    assert(a.count > 0);
    return (Interval){a.items[0].has_low, VEC_LAST(&a).has_high, a.items[0].low, VEC_LAST(&a).high};
}
