// What terms depend on besides their variables: constants, and the given sets.
//
//     Reach reach = {.terms = terms, .arena = scratch};
//     reach_term(&reach, p); reach_term(&reach, q);
//
// Every list is in order of discovery and has no repeats.
//
// A given set that is mentioned, but is not among the extents, only ever answers whether a value from elsewhere is in
// it. Such terms keep their values when the set gains elements.
#pragma once

#include "support/map.h"
#include "template/template.h"

typedef struct {
    Strings names;
    Map seen; // name -> Type
} GivenSets;

typedef struct {
    const Terms *terms;
    Arena *arena;
    TermList constants; // also those in the constructors' domains of each free type that occurs
    GivenSets mentions; // of which some value occurs; includes the extents
    GivenSets extents;  // whose whole extent may matter: under a quantifier, a total function or \#
    Map visited;
} Reach;

void reach_term(Reach *reach, const Term *term);

// Its type and its shape.
void reach_variable(Reach *reach, const Variable *variable);

// Its variables and its conjuncts.
void reach_template(Reach *reach, const Template *template);

bool given_sets_hold(const GivenSets *sets, const char *name);

// Whether the value of `term` depends on no constant and no given set.
bool term_is_absolute(const Terms *terms, const Term *term, Arena *scratch);
