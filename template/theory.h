// A checked specification as terms: its schemas, constants and axioms.
//
// Functions that take a plain `Theory *` may add terms to its table. Call them from one thread, and only while no
// table on top of theory_terms is in use by another. Those that take a `const Theory *` only read.
#pragma once

#include "template/template.h"
#include "zparse/specification.h"

typedef struct Theory Theory;

// A schema, flattened. The predicate includes the declarations. It is *marked*: TERM_MARK nodes among its
// connectives and quantifiers say where each part came from. Expressions hold no marks.
typedef struct {
    const char *name;
    Span span;
    Variables variables; // in order of declaration
    const Term *predicate;
} Schema;

typedef VEC(const Global *) Globals;
typedef VEC(const Schema *) Schemas;

// NULL if there is none of that name among `globals`.
const Global *globals_find(const Globals *globals, const char *name);

// The theory lives in `arena`, which the specification must outlive.
Theory *theory_new(Arena *arena, const Specification *specification);
const Specification *theory_specification(const Theory *theory);
Terms *theory_terms(const Theory *theory);
Arena *theory_arena(const Theory *theory);

// The user's named schemas, in source order.
Globals theory_schema_names(const Theory *theory);

// Flattens a named schema, once. A generic one gets a new given set for each parameter.
const Schema *theory_schema(Theory *theory, const Global *name);

// That given set, for a formal parameter.
const Type *theory_parameter_type(const Theory *theory, const char *parameter, Arena *arena);

// Each conjecture as a schema without variables. One that has no name is called after its line.
Schemas theory_conjectures(Theory *theory);

// `predicate` without its marks, and without declarations that say nothing.
const Term *theory_plain(Theory *theory, const Term *predicate);

// Reads a phrase in which the names of `locals` (may be NULL) stand for those variables. The phrase's signature is
// filled in here. The result has no marks. NULL if an error was reported.
const Term *theory_read(Theory *theory, Phrase phrase, const Variables *locals, Diagnostics *diagnostics);

// Reads a schema expression, and flattens it under `name`. NULL if an error was reported.
const Schema *theory_read_schema(Theory *theory, Phrase phrase, const char *name, Diagnostics *diagnostics);

// The constants that are known so far, in source order, and all the axioms about them.
const Template *theory_axioms(const Theory *theory);

// The actual parameters of an instance of a generic constant. None for any other symbol.
TermList theory_constant_parameters(const Theory *theory, const Term *constant);

// For axioms that cannot be satisfied, and all that share constants with them: from now on each enters a template
// only through a constant that its own box declares, or if it has none through its last declared one. Otherwise any
// shared constant or extent would be enough.
void theory_isolate_axioms(Theory *theory, const Conjuncts *inconsistent);

// The same for axioms that could be neither satisfied nor refuted, and for those alone.
void theory_set_axioms_aside(Theory *theory, const Conjuncts *unsettled);

// The independent groups of axioms that may forbid some given set to be infinite. Each enters every template that
// mentions such a set.
Templates theory_size_limits(const Theory *theory, Arena *arena);

// Notes that one of those groups has a model in which all given sets are infinite.
void theory_lift_size_limits(Theory *theory, const Template *group);

// The name of a TERM_ELEMENT: the user's, if a phrase gave it one, and otherwise such as account1. It is never a
// name that the specification or one of its schemas declares, nor that of another element.
const char *theory_element_name(const Theory *theory, const Type *given, size_t index, Arena *arena);

// Whether theory_element_name gives `name` for some element of `given`.
bool theory_names_element(const Theory *theory, const Type *given, const char *name, Arena *arena);

// How many names phrases have given to elements.
size_t theory_named_elements(const Theory *theory);
