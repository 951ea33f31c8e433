// A test template: typed variables and a list of conjuncts. Everything that needs solving becomes one.
//
// A binding of all the variables is *in* the template when it makes every conjunct true. Every symbol that a
// conjunct, a shape, a definition or a constructor's domain mentions is among the variables.
#pragma once

#include "template/term.h"

typedef enum { PART_CONSTANT, PART_STATE, PART_INPUT, PART_AFTER, PART_OUTPUT, PART_HIDDEN } Part;

static inline bool part_is_result(Part part) {
    return part == PART_AFTER || part == PART_OUTPUT;
}

typedef struct {
    const Term *symbol;
    Part part;

    // Its declared set, which picks its encoding and its JSON form. A witness prefers to lie in it. A proof may
    // assume that only from a conjunct, since a disjunct need not declare the variable.
    const Term *shape;

    // For a constant that axioms define, or NULL. In a witness the constant has this term's value, so no candidate
    // gives it one. A function or relation may mention itself here, and others that do the same.
    const Term *definition;

    // The axioms allow no other value, so a proof may use the definition too.
    bool is_determined;

    // A constructor's domain mentions this constant, so terms may depend on it without listing it.
    bool is_in_types;
} Variable;

typedef enum {
    ROLE_AXIOM,
    ROLE_INVARIANT,
    ROLE_GUARD,   // the operation's own, over what is known before it runs
    ROLE_EFFECT,  // the operation's own, about its results
    ROLE_TACTIC,  // added to split a class
    ROLE_SETTING, // no part of the specification: the user's option, or the suite's choice of a constant
} Role;

typedef struct {
    const Term *term;
    Role role;
    bool is_declaration; // it is `x \in S`, from `x : S`
    Span span;           // may be no place
    const char *schema;  // the innermost named one, or NULL

    // The constant whose definition was read from this axiom, or NULL. The axiom holds by construction when the
    // constant has that value, provided that the definition is defined throughout.
    const Term *defines;

    // The definition was read from an instance of the axiom, which says more than the definition does.
    bool exceeds_definition;
} Conjunct;

typedef VEC(Variable) Variables;
typedef VEC(Conjunct) Conjuncts;

typedef struct {
    Variables variables; // constants first, then as declared, then the hidden ones
    Conjuncts conjuncts; // axioms first; no term occurs twice
} Template;

typedef VEC(const Template *) Templates;

// What is known of the bindings that are in a template.
typedef enum { STATUS_UNKNOWN, STATUS_COVERED, STATUS_INFEASIBLE, STATUS_PRUNED } Status;

// NULL if `symbol` is not among them.
const Variable *variables_find(const Variables *variables, const Term *symbol);

// The first of that name, whatever its type, or NULL.
const Variable *variables_named(const Variables *variables, const char *name);

// Whether all the variables that `term` mentions are among `known`.
bool variables_cover(const Variables *known, const Term *term);

bool conjuncts_hold(const Conjuncts *conjuncts, const Term *term);

// A given set that is finite in a candidate: its members are the elements 0 to size - 1. Any other is infinite.
typedef struct {
    const Type *type;
    size_t size;
} Carrier;

typedef struct {
    const Term *symbol;
    const Term *value;
} Assignment;

typedef VEC(Carrier) Carriers;
typedef VEC(Assignment) Assignments;

// A binding that is proposed for a template, and not judged yet. A value may mention other variables, without a cycle.
typedef struct {
    Carriers carriers;
    Assignments assignments;
} Candidate;
