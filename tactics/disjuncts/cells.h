// The inside of Facts: a cell for each term, and what is known of the values of expressions.
#pragma once

#include "support/map.h"
#include "tactics/disjuncts/facts.h"

typedef struct Cell {
    const Term *term;
    bool is_opaque; // two such terms may be the same pointer and differ in value
    bool has_value;
    bool is_noted; // by note_strict_parts
    bool is_true;
    bool is_false;

    struct Cell *parent; // NULL at the root of a class, where the following apply
    size_t size;
    const Term *literal; // a numeral, an element, a branch or a display
    int64_t low;
    int64_t high;
    size_t constraints; // the first, from 1
} Cell;

typedef enum { COMPARES, IS_IN, IS_NOT_IN, HAS_MEMBER } ConstraintKind;

typedef struct {
    ConstraintKind kind;
    unsigned orders; // COMPARES only
    Cell *other;
    size_t next;
} Constraint;

typedef struct {
    void *place;
    size_t size;
    uint64_t old;
} TrailEntry;

struct Facts {
    Arena *arena;
    Terms *terms;
    Map cells;
    VEC(Constraint) constraints;
    VEC(TrailEntry) trail;
    size_t trial_depth;
};

// Every change to a cell is logged on the trail, to be undone.
void trail_remember(Facts *facts, void *place, size_t size);
#define ASSIGN(facts, place, value) (trail_remember(facts, &(place), sizeof(place)), (place) = (value))

// The cell of a term. A name and its definition have the same cell.
Cell *cell_of(Facts *facts, const Term *term);

// Each of these says whether there is still no contradiction. The terms have values.
bool assume_order(Facts *facts, const Term *left, unsigned orders, const Term *right);
bool assume_in(Facts *facts, const Term *element, const Term *set);
bool assume_not_in(Facts *facts, const Term *element, const Term *set);
