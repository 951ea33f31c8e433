// The inside of a Theory, and the translation from syntax to terms. For this layer only.
//
// A schema has no term of its own. It is translated at given values of its components, into the predicate that
// says that they form one of its bindings; all of the schema calculus follows from that.
#pragma once

#include "support/map.h"
#include "template/constants/axioms.h"
#include "template/elements.h"
#include "template/states.h"
#include "template/theory.h"

// The actual parameters of a generic paragraph.
typedef struct {
    const Paragraph *paragraph;
    const Type *const *types;
    const Term *const *sets;
    size_t depth; // of instances within instances
} Instance;

// The constants of one instance of an axiomatic paragraph.
typedef struct {
    Instance instance;
    const Term *constants; // a TERM_BINDING
} AxiomBox;

struct Theory {
    Arena *arena;
    const Specification *specification;
    Terms *terms;
    Axioms *axioms;
    Elements *elements;
    States *states; // NULL until theory_states is called
    Globals schema_names;
    Map primitives;                      // Global -> Primitive
    Map sets;                            // (Global, actual parameters) -> its value
    Map predicates;                      // (Global, actual parameters and components) -> its predicate
    Map boxes;                           // (Paragraph, actual parameters) -> AxiomBox
    Map schemas;                         // Global -> Schema
    Map plain;                           // marked term -> plain term
    TermList parameters;                 // the given sets that stand for formal parameters
    VEC(const AxiomBox *) pending;       // boxes whose axioms are not translated yet
    VEC(const AxiomBox *) generic_boxes; // a constant's index is its box's position here, from 1
    Map family_sizes;                    // (Paragraph, instance_family) -> size_t, how many boxes it has
    Map families;                        // instance_family -> Variables, the constants that are related so far
    size_t related;                      // how many constants relate_instances has seen
};

// Names and the terms that they stand for. Inner ones hide outer ones.
typedef struct Locals {
    const struct Locals *outer;
    const Term *binding; // a TERM_BINDING
} Locals;

typedef struct {
    Theory *theory;
    Instance instance;
    const Locals *locals;
} Context;

// lower_node.c
const Type *lower_type(const Context *context, const Type *type);
const Term *lower_expression(const Context *context, const Node *node);
const Term *lower_predicate(const Context *context, const Node *node); // marked
const Term *locals_find(const Locals *locals, const char *name);
const Term *marked(Theory *theory, Mark mark, const Term *predicate);
const Term *select_part(Terms *terms, const Term *record, size_t index);

// lower_binder.c

// A binding of new variables for a signature. They capture nothing that `context` or `also` (may be NULL) names.
const Term *fresh_variables(const Context *context, const Type *signature, const Locals *also);

// Binds the fresh `variables`. Their declared sets are taken out of the marked `constraint`.
const Term *bind_variables(Theory *theory, Op op, const Term *variables, const Term *constraint, const Term *body);

// lower_schema.c: marked predicates that say that `components`, which may name more, satisfy a schema.
const Term *lower_schema(const Context *context, const Node *schema, const Locals *components);
const Term *lower_schema_body(const Context *context, const Global *name, const Locals *components);
const Term *lower_schema_text(const Context *context, const SchemaText *text, const Locals *components);

// lower_global.c

// All the values of a type as written in the context's paragraph, where a formal parameter is its actual set.
const Term *inferred_set(const Context *context, const Type *type);

Instance instance_at(const Context *context, const Node *reference);
const Term *lower_global(const Context *context, const Node *reference);
const Term *lower_named_schema(Theory *theory, const Global *name, Instance instance, const Term *binding);
const AxiomBox *axiom_box(Theory *theory, Instance instance);

// Translates the axioms of the constants that have come into use.
void lower_pending_boxes(Theory *theory);

// instances.c: keys for the instances of a generic constant. `name` may be NULL.

// The same for actual parameters that differ only in the abbreviations that they use.
const Term *instance_identity(Theory *theory, const char *name, const Term *const *sets, size_t count);

// The same for actual parameters of the same types.
const Term *instance_family(Terms *terms, const char *name, const Term *const *sets, size_t count);

// Adds and settles the axioms that make instances at equal sets equal. The other axioms must be settled.
void relate_instances(Theory *theory);

// lower_toolkit.c
void find_primitives(Theory *theory);

// A toolkit function applied to `argument`, or the atom that `argument` is in a toolkit relation.
// NULL if `function` is not such a primitive.
const Term *lower_primitive_use(const Context *context, const Node *function, const Node *argument, bool is_atom);

// A primitive as a value. NULL if `reference` names none.
const Term *lower_primitive(Theory *theory, const Node *reference, Instance instance);

// theory.c

// Every function that translates ends with this, so that each constant in use has its axioms.
void settle_theory(Theory *theory);

// A TERM_BINDING of those among `variables` that are no constants.
const Term *variables_binding(Theory *theory, const Variables *variables);

// signature.c

// The variables of `binding` in the order that the marked `predicate` declares them, with their shapes.
Variables declared_variables(Theory *theory, const Term *binding, const Term *predicate);
