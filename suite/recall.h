// Turns a Case, which is text, back into values for the variables of a template.
//
//     const Template *template = class_template(tree, tree->root, NULL, arena);
//     RecalledCase case = recall_case(theory, template, example, arena);
//     if (!case.fault) { judge(template, &case.candidate, terms_new(arena, theory_terms(theory)), deadline); }
#pragma once

#include "suite/plain_reader.h"
#include "suite/suite.h"

typedef struct {
    // Values for the constants, the state and the inputs, and for those results that the case has. It has none for
    // hidden variables, whose names depend on the tree, nor for loose constants that the case lacks.
    Candidate candidate;

    // What the case says of the constants that the specification defines, as equations.
    TermList definitions;

    PlainReader reader; // it has the elements' names, and reads further values with them
    const char *fault;  // NULL, or why the case does not fit the template's signature
} RecalledCase;

// It adds terms to the theory's table, so no table on top of that may be in use. It evaluates nothing.
RecalledCase recall_case(Theory *theory, const Template *template, const Case *example, Arena *arena);

// Whether a case has an entry for a variable. A toolkit function, or an instance of a generic definition, is no data.
bool recall_lists(const Theory *theory, const Variable *variable);

// What a case calls a variable: its name without the decoration that its part implies.
const char *recall_name(const Theory *theory, const Variable *variable, Arena *arena);

// NULL if there is none.
const Entry *entries_find(const Entries *entries, const char *name);
