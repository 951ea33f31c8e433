// A binder opened as a search over its variables, with its declarations and constraint as the goals.
#pragma once

#include "zeval/search/search.h"

// A search inside a binder. `close_scope` undoes its bindings.
typedef struct {
    Search search;
    const Term *binder;
    size_t mark;
    const Value **sets; // the declared ones
} BinderScope;

// These two fail, with nothing to close, where a declared set has no value.
bool open_binder(Evaluator *e, const Term *binder, BinderScope *scope);
bool open_closure(Evaluator *e, const Value *closure, Aim aim, BinderScope *scope);

// Binds the symbols of a closure's term as they were when it was made. The caller unbinds.
void restore_captured(Evaluator *e, const Value *closure);

void close_scope(const BinderScope *scope);

// Whether some binding satisfies the goals.
Belief run_and_close(BinderScope *scope);

// How many distinct values end a search.
typedef enum { ALL_VALUES, ONE_VALUE, TWO_VALUES } ValueLimit;

// The values of a term over the bindings of a search.
typedef struct {
    const Term *output;
    Values values;
    ValueLimit enough;
    Belief doubt;    // of the first binding or value that is not true or not defined; otherwise BELIEF_TRUE
    Cause cause;     // of that
    bool is_endless; // a binding with a fresh element in its value is true, so infinitely many are
} GatheredValues;

// Runs and closes the scope.
GatheredValues gather(BinderScope *scope, const Term *output, ValueLimit enough);
