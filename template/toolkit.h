// The toolkit's names that are operators of their own among the terms. The rest is defined in the prelude.
#pragma once

#include "template/term.h"

typedef enum {
    USE_SET,      // a set, perhaps of generic parameters: \nat, A \pfun B
    USE_FUNCTION, // applied: a + b, \dom f
    USE_RELATION, // in an atom: a < b
} Use;

// From the loosest binding to the tightest.
typedef enum {
    LEVEL_BINDER,
    LEVEL_IFF,
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_RELATION,
    LEVEL_ARROW,
    LEVEL_PRODUCT,
    LEVEL_MAPLET,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_TIMES,
    LEVEL_OVERRIDE,
    LEVEL_RESTRICT,
    LEVEL_PREFIX,
    LEVEL_APPLICATION,
    LEVEL_POSTFIX,
    LEVEL_ATOM,
} Level;

typedef struct {
    const char *name; // canonical
    Op op;
    Use use;
    size_t arity;
    Level level;
    size_t variant; // TERM_SELECT: the index. TERM_COMPOSE: 1 if the operands are swapped
} Primitive;

// The row at `index`, or NULL past the last.
const Primitive *primitive_at(size_t index);

// The first row for `op`, or NULL.
const Primitive *primitive_of(Op op);
