// Draws likely members from sets that cannot be listed. The random numbers are seeded, so the draws are repeatable.
//
// Attempt 0 gives a value that makes a good test: small, not zero, not empty, and unlike those drawn before.
// Attempts 1 and 2 give the extremes. Later ones are random, grow slowly, and use the numerals of the root terms.
#pragma once

#include "zeval/evaluator.h"
#include "zeval/sets/intervals.h"

// What a drawn value should be like. The arrays are indexed by side, or WHOLE. Anything may be missing.
typedef struct {
    const Value *within[3];
    const Value *including[3];
    Values fields; // of a record, by position
    Intervals sizes;
    bool has_loose_sizes; // some are those of the domain or range
} DrawRequest;

// A value in the carrier of the set's type, or NULL. It may hold fresh elements, which it does not leave in play.
const Value *draw(Evaluator *e, const Value *set, const DrawRequest *request, size_t attempt);

// The position in a listed set of the member to try first.
size_t preferred_position(Evaluator *e, const Value *set, size_t attempt);
