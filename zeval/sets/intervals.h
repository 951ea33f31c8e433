// Sets of integers as unions of intervals, and arithmetic on single intervals.
#pragma once

#include "zeval/value.h"

// Ascending, not empty and not touching, so equal sets have equal lists.
typedef VEC(Interval) Intervals;

static inline Interval interval_between(Integer low, Integer high) {
    return (Interval){.has_low = true, .has_high = true, .low = low, .high = high};
}

static inline Interval interval_from(Integer low) {
    return (Interval){.has_low = true, .low = low};
}

static inline Interval interval_up_to(Integer high) {
    return (Interval){.has_high = true, .high = high};
}

bool interval_is_empty(Interval a);
Interval interval_meet(Interval a, Interval b);

// The least interval that holds every sum, or every multiple.
Interval interval_add(Arena *arena, Interval a, Interval b);
Interval interval_scale(Arena *arena, Interval a, Integer factor);

// { x | factor * x in a }, for a factor that is not 0.
Interval interval_unscale(Arena *arena, Interval a, Integer factor);

// Adds an interval, perhaps empty, that starts no lower than any in the list.
void intervals_append(Arena *arena, Intervals *list, Interval interval);
Intervals intervals_of(Arena *arena, Interval interval);

Intervals intervals_complement(Arena *arena, Intervals a);
Intervals intervals_intersect(Arena *arena, Intervals a, Intervals b);
Intervals intervals_unite(Arena *arena, Intervals a, Intervals b);
Intervals intervals_subtract(Arena *arena, Intervals a, Intervals b);

// { x | factor * x + offset in a }, for a factor that is not 0.
Intervals intervals_solve(Arena *arena, Intervals a, Integer factor, Integer offset);

// { x | x op 0 }, for =, \neq and the four orders.
Intervals intervals_of_comparison(Arena *arena, Op op);

bool intervals_contain(Intervals a, Integer number);
bool intervals_equal(Intervals a, Intervals b);
bool intervals_are_finite(Intervals a);

// Of a finite set.
Integer intervals_size(Arena *arena, Intervals a);

// These two: of a set that is not empty. The nearest member is the next above, or else the greatest.
Interval intervals_hull(Intervals a);
Integer intervals_nearest(Intervals a, Integer number);
