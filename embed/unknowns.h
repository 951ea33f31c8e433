// Forms for values that the solver is to choose. This is where the two kinds of query differ.
#pragma once

#include "embed/embedder.h"

// What a declared set says about its members (shapes.c). A shape is a term for such a set, or NULL for the whole type.
// Nothing is said that is not true of every member.

// What is known of each member of a set of sets.
typedef struct {
    Space space;
    const Term *elements; // the shape of their elements, or NULL
    const Term *source;   // of relations, or NULL
    const Term *target;   // of relations and sequences, or NULL
    size_t most;          // elements, or SIZE_MAX
} SetShape;

SetShape shape_of_sets(Embedder *e, const Term *shape);
const Term *shape_of_part(Embedder *e, const Term *shape, size_t index);
SmtBounds shape_of_integers(Embedder *e, const Term *shape);
SmtBounds shape_of_elements(Embedder *e, const Term *shape); // of a given set, in a bounded query

// A new value with a few slots for each set (slots.c). With `variables`, its leaves are new variables, which are added
// to that list; otherwise they are constants. It is well formed if the `conditions` hold, which are added too.
const Form *slots_new(Embedder *e, const Type *type, const Term *shape, Smts *variables, Smts *conditions);

// A new value, made of uninterpreted functions, that can be any valid member of the shape (symbols.c).
const Form *symbols_new(Embedder *e, const Type *type, const Term *shape);

const Form *form_element(Embedder *e, const Type *given, size_t index);

// Scalars that determine a value, and that it determines.
Smts form_key(Embedder *e, const Form *value);
Smt handle_member(Embedder *e, const Form *handle, const Form *value);

// A FORM_HANDLE as a FORM_SEQUENCE, defined where it is one. Its length and items are functions of the handle.
Partial handle_as_sequence(Embedder *e, const Form *handle);

// Whether `set` is a handle of a type that has been read in that way.
bool is_sequence_handle(Embedder *e, const Form *set);

const Form *tree_unfold(Embedder *e, const Form *tree); // a FORM_TAGGED
Smt tree_valid(Embedder *e, const Form *tree);

// States that sets with the same members have the same handle.
void assert_extensionality(Embedder *e);

// In either kind of query: a new value that depends on the parameters.
const Form *form_unknown(Embedder *e, const Type *type, Smts parameters);
Smt smt_unknown(Embedder *e, Sort sort, SmtBounds bounds, Smts parameters);

// In either kind of query: a value in new variables, which under the guard range over the type.
const Form *form_arbitrary(Embedder *e, const Type *type, Smts *variables, Smt *guard);
