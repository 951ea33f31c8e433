// Replaces symbols with terms, all at once, renaming bound variables where they would capture.
//
//     Substitution substitution = {.terms = terms, .arena = scratch};
//     substitution_add(&substitution, x, e);
//     substitute(&substitution, p);
//
// One Substitution may serve many terms, and shares the work on their common parts.
#pragma once

#include "support/map.h"
#include "template/term.h"

typedef struct {
    Terms *terms;
    Arena *arena;       // for the maps alone
    bool joins_offsets; // a term that changes has x + 1 + 1 as x + 2, so a chain of equations stays shallow
    Map replacements;
    Map memo;
} Substitution;

void substitution_add(Substitution *substitution, const Term *symbol, const Term *replacement);
const Term *substitute(Substitution *substitution, const Term *term);

// One replacement in one term.
const Term *term_substitute(Terms *terms, const Term *term, const Term *symbol, const Term *replacement);

// `name` with a number before its decoration: x' and 2 give x_2'. An operator's name gives op_2.
const char *name_numbered(Arena *arena, const char *name, size_t number);

// Whether a symbol of this name, of any type, is free in `term`.
bool term_mentions_name(const Term *term, const char *name);
