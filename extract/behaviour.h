// What symbolic execution finds out about a function: its paths, its decisions and its obligations.
#pragma once

#include "extract/names.h"
#include "extract/term.h"

// A way for a run to have no meaning, or for its summary to be wrong.
typedef enum {
    HAZARD_NONE,
    HAZARD_OVERFLOW,
    HAZARD_DIVISION,
    HAZARD_INDEX,
    HAZARD_SHIFT,
    HAZARD_UNSET,
    HAZARD_POINTER,
    HAZARD_RETURN,
    HAZARD_ASSERTION,
    HAZARD_CONTRACT,
    HAZARD_INVARIANT_ENTRY,
    HAZARD_INVARIANT_STEP,
} Hazard;

// A path condition, last conjunct first. Paths that start alike share their trails, and NULL is the empty one.
typedef struct Trail {
    const struct Trail *before;
    const Term *fact;
    Span span;
    const char *remark; // such as "is true", about the code at `span`; NULL if the fact rules out `hazard`
    Hazard hazard;
} Trail;

// One way of coming to a point in the code, and a predicate about that moment.
typedef struct {
    const Trail *trail;
    const Term *predicate;
} Visit;

typedef VEC(Visit) Visits;

typedef struct {
    Hazard hazard;
    Span span;
    uint32_t position; // the offset of the statement of the extracted function that is running then
    Visits visits;     // each with what must hold
} Obligation;

typedef struct {
    const Node *node; // a condition, or a case
    Nodes conditions;
    Visits visits; // each with the values of the conditions
} Decision;

// A parameter, a global or the result.
typedef struct {
    const Variable *variable; // NULL for the result
    const char *name;         // in Z, without decoration
    const Type *type;         // of a pointer: of what it points to
    const Term *before;       // its symbol, or NULL if it is no input
    const Term *after;        // its symbol, or NULL if it is no output
    const Term *object;
} Port;

typedef struct {
    const Trail *trail;
    TermList values; // at the end, for each port
    Indices lines;   // of the function's file that it runs, in ascending order
} Path;

typedef struct {
    const Function *function;
    VEC(Port) ports;
    VEC(Path) paths;
    VEC(Obligation *) obligations;
    VEC(Decision *) decisions;

    // Where nothing is known of the rest of a run: a loop or a recursion reached the bound, or an invariant fails.
    Visits cuts;
    uint32_t first_cut; // no statement before this offset of the function runs after a cut
    Span bounded;       // the first loop or call that reached the bound, or no place
    size_t unroll;
    bool is_summarised; // some loop is
    bool has_contract;
    bool is_merged; // some path takes both ways of a branch
} Behaviour;

// `unroll` may be 0, for a bound that suits the function. NULL if an error was reported.
const Behaviour *behaviour_explore(Program *program, size_t unroll, Terms *terms, Names *names,
                                   Diagnostics *diagnostics);

// A decision's outcome in terms of the predicates `cond1 = 1`, `cond2 = 1` and so on.
const Term *decision_shape(Terms *terms, const Decision *decision);

static inline bool port_is_global(const Port *port) {
    return port->variable && port->variable->storage == STORAGE_GLOBAL;
}
