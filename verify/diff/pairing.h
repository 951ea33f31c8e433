// Two versions of one operation over one set of variables, with their results in independent groups.
#pragma once

#include "template/joint.h"
#include "template/substitute.h"
#include "verify/reasoner.h"

// All predicates here use the versions' own names for their results, so what the versions share is the same term.
typedef struct {
    const Schema *schema;
    Variables known; // its state and inputs
    Variables results;
    TermList premises;     // what the context says of the variables that only this version has
    TermList lone;         // results that the other version lacks
    TermList guards;       // conjuncts without results, other than the context
    Substitution renaming; // to what its results are called in a question about both versions
    OperationCall call;    // in such a question
} PairedVersion;

// Each version is the conjunction of the context, its guards and its effects in all the groups.
typedef struct {
    TermList results; // that both versions have
    Conjuncts effects[VERSION_COUNT];
} ResultGroup;

typedef struct {
    Reasoner *reasoner;
    Variables known; // the state and inputs of either version
    PairedVersion sides[VERSION_COUNT];
    VEC(ResultGroup) groups;
} Pairing;

// Begins a topic whose context is what both versions declare, their common invariants, and the declarations of what
// only one of them has. Variables of one name must have one type.
Pairing pairing_new(Reasoner *reasoner, const Schema *old, const Schema *new);

// A version's effects in `group`, or in all groups if that is NULL.
TermList pairing_effects(const Pairing *pairing, Version version, const ResultGroup *group);
