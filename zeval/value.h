// The values of Z. A Value is immutable, so threads may share it. Whoever walks one walks its type alongside.
//
// In a Witness or an Evaluation, every set that can be listed is a VALUE_SET, at any depth.
#pragma once

#include "support/map.h"
#include "template/term.h"

typedef enum {
    VALUE_INTEGER, // integer
    VALUE_ELEMENT, // index: a member of the given set `type`, as in TERM_ELEMENT
    VALUE_BRANCH,  // index, payload (NULL for a constant)
    VALUE_RECORD,  // count items: a tuple, or a binding in the order of its type's components
    VALUE_SET,     // count items, distinct and in canonical order. So a sequence's pairs come by index

    // The other kinds are symbolic sets: infinite, too large to list, or not known to be finite.
    VALUE_TABLE,     // table: a function that is constant but for finitely many arguments
    VALUE_INTERVALS, // count intervals of integers: ascending, not empty and not touching
    VALUE_OPERATION, // `op` on count items. TERM_CARRIER has none
    VALUE_CLOSURE,   // closure
} ValueKind;

typedef struct Value Value;
typedef VEC(const Value *) Values;

// (domain \cross \{ usual \}) \oplus exceptions
typedef struct {
    const Value *domain;
    const Value *usual;
    const Value *exceptions; // a VALUE_SET of pairs: a function whose arguments lie in the domain
} Table;

// An end that is missing is infinite.
typedef struct {
    bool has_low;
    bool has_high;
    Integer low;
    Integer high;
} Interval;

// A comprehension or lambda, with a value for each of its Term.symbols. That is NULL for a constant that has
// a definition, which may be recursive.
typedef struct {
    const Term *term;
    const Value *const *captured;
} Closure;

struct Value {
    ValueKind kind : 8;
    Op op : 8;
    bool is_plain;    // holds no symbolic set. Two plain values are equal exactly when value_compare says so
    const Type *type; // of an element, or of a set's members. Otherwise NULL
    union {
        Integer integer;
        struct {
            size_t index;
            const Value *payload;
        };
        struct {
            size_t count;
            union {
                const Value *const *items;
                const Interval *intervals;
            };
        };
        const Table *table;
        Closure closure;
    };
};

// The canonical order on values of one type: numbers ascend, and the rest are lexicographic.
int value_compare(const Value *a, const Value *b);

// The values directly inside another, in turn. NULL after the last.
const Value *value_next_part(const Value *value, size_t *position);

// A copy that needs nothing from the arena of the original but its types and terms. `copies` keeps shared parts shared.
const Value *value_copy(Arena *arena, const Value *value, Map *copies, Arena *scratch);

// Whether a value is a listed set of pairs whose first parts are 1, 2, ...
bool value_is_sequence(const Value *value);

// A compact, closed expression for a value of `type`. Where `shape`, its declared set, is given, it says which
// parts to write as sequences.
const Term *value_term(Terms *terms, const Value *value, const Type *type, const Term *shape);
