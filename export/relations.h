// What `ttf prove --relation` found, and its two formats.
#pragma once

#include "export/report.h"

// One application of an operation in a relation, at some values of the relation's variables.
typedef struct {
    const char *operation;
    Formula written;
    const Case *example; // without results in a test, or where the operation has none
} Invocation;

// Values of the relation's variables, and the calls that they lead to.
typedef struct {
    const Case *values; // as inputs
    VEC(Invocation) calls;
} RelationInstance;

typedef struct {
    Answer answer; // refuted or undefined
    Formulas predicate;
    RelationInstance instance;
} Violation;

typedef struct {
    const char *name; // the relation as it was typed
    Answer answer;
    const char *reason; // why it is unknown, or why there may be further violations; otherwise NULL
    const char *note;   // may be NULL
    VEC(Violation) violations;
    VEC(RelationInstance) tests; // metamorphic ones, if it is unknown
} RelationResult;

typedef struct {
    Strings files;
    VEC(RelationResult) relations;
    bool has_inconsistent_axioms;
    Cut cut;
} RelationResults;

Report relations_report(const RelationResults *decided);
