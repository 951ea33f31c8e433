// What the evaluator knows of a predicate: the set of truth values that it may have.
//
// The connectives are strong Kleene logic, applied to every possibility. So "undefined and cannot tell" is known
// not to be true, though not whether it is false.
#pragma once

#include <stdbool.h>

typedef unsigned Belief;

enum { BELIEF_FALSE = 1, BELIEF_TRUE = 2, BELIEF_UNDEFINED = 4, BELIEF_ANY = 7 };

static inline Belief belief_of(bool truth) {
    return truth ? BELIEF_TRUE : BELIEF_FALSE;
}

static inline bool belief_is_boolean(Belief a) {
    return a == BELIEF_TRUE || a == BELIEF_FALSE;
}

static inline bool belief_is_definite(Belief a) {
    return belief_is_boolean(a) || a == BELIEF_UNDEFINED;
}

static inline Belief belief_not(Belief a) {
    return (a & BELIEF_UNDEFINED) | (a & BELIEF_TRUE ? BELIEF_FALSE : 0) | (a & BELIEF_FALSE ? BELIEF_TRUE : 0);
}

static inline Belief belief_not_true(Belief a) {
    return (a & BELIEF_TRUE ? BELIEF_FALSE : 0) | (a != BELIEF_TRUE ? BELIEF_TRUE : 0);
}

static inline Belief belief_and(Belief a, Belief b) {
    const bool may_be_undefined = a != BELIEF_FALSE && b != BELIEF_FALSE && ((a | b) & BELIEF_UNDEFINED);
    return ((a | b) & BELIEF_FALSE) | (a & b & BELIEF_TRUE) | (may_be_undefined ? BELIEF_UNDEFINED : 0);
}

static inline Belief belief_or(Belief a, Belief b) {
    return belief_not(belief_and(belief_not(a), belief_not(b)));
}

static inline Belief belief_iff(Belief a, Belief b) {
    return belief_or(belief_and(a, b), belief_and(belief_not(a), belief_not(b)));
}
