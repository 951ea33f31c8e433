// A relation between calls of operations, such as median(x, y, z) = median(x, z, y), as terms.
#pragma once

#include "verify/reasoner.h"

// One call as it is written, with variables of its own for its results. Its arguments may mention the results of
// earlier calls.
typedef struct {
    const char *operation;
    const Term *written;
    const Term *result;
    OperationCall call;
    TermList runs;        // the operation, on these arguments
    TermList guards;      // those of them that mention no result
    TermList declared;    // those of the guards that are declarations or invariants
    const Term *has_none; // it has no result, or a call in its arguments has none. Never undefined
    const Term *unseen;   // see code_unseen
    const Term *is_idle;  // conditions before it, which need no call, keep the relation from depending on it
} RelationCall;

typedef struct {
    const char *text;
    Variables variables; // the state, which all calls share; the relation's own, as inputs; and the calls' results
    VEC(RelationCall) applications;
    const Term *claim; // with each call's result in its place
} Relation;

// An undeclared name in `text` is a variable, whose type follows from its use. NULL if an error was reported.
const Relation *relation_read(Theory *theory, const char *text, Diagnostics *diagnostics);
