// What terms depend on besides their variables: constants, and the given sets.
//
//     Reach reach = {.terms = terms, .arena = scratch};
//     reach_term(&reach, p); reach_term(&reach, q);
//
// Every list is in order of discovery and has no repeats.
#pragma once

#include "support/map.h"
#include "template/template.h"

typedef struct {
    Strings names;
    Map seen;
} GivenSets;

typedef struct {
    const Terms *terms;
    Arena *arena;
    TermList constants; // also those in the constructors' domains of each free type that occurs
    GivenSets mentions; // of which some value occurs
    GivenSets extents;  // whose whole extent matters: under a quantifier, a total function or \#
    GivenSets limits;   // whose size a closed term may bound from above; a subset of the extents
    Map visited;
} Reach;

void reach_term(Reach *reach, const Term *term);

// Its type and its shape.
void reach_variable(Reach *reach, const Variable *variable);

// Whether the value of `term` depends on no constant and no given set.
bool term_is_absolute(const Terms *terms, const Term *term, Arena *scratch);
