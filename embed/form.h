// Forms: the values of Z at compile time, with formulas at their leaves. The solver sees only those leaves.
//
// Forms are hash-consed. Whatever values its leaves take, a form denotes a value of its type, and its flags are true
// of that value. So a fact about all sets may be asserted of any form, even of one that stands for an undefined term.
#pragma once

#include <assert.h>

#include "embed/formulas/smt.h"
#include "template/term.h"

typedef struct Embedder Embedder;

typedef enum {
    FORM_SCALAR, // [value]: an integer, an element of a given set, or the number of an enumeration's constant
    FORM_RECORD, // (parts...): a tuple or a binding
    FORM_TAGGED, // [tag] (payloads...), type: a payload is NULL for a constant, and for a branch that the tag rules out
    FORM_TREE,   // [handle], type: a value of a recursive free type, as a member of an uninterpreted sort
    FORM_SCOPE,  // (value, outer, declared set), term: bound variables. The empty scope is NULL

    // Sets. Their `type` is that of their members.
    FORM_LISTED,    // [guards...] (members...)
    FORM_RANGE,     // [low, high]
    FORM_FROM,      // [low]
    FORM_CARRIER,   // all of the type
    FORM_PREDICATE, // [formula], in formals that stand for a member's key
    FORM_HANDLE,    // [handle]: a set as a member of an uninterpreted sort
    FORM_GRAPH,     // (domain, result): a function. The result is in formals that stand for the argument's key
    FORM_SEQUENCE,  // [length] (function)
    FORM_CHOICE,    // [condition] (then, else)
    FORM_UNION,     // (sets...)
    FORM_INTERSECTION,
    FORM_DIFFERENCE,
    FORM_PRODUCT,
    FORM_SPACE, // (sets...), index: an Op that has a Space
    FORM_BIG_UNION,
    FORM_BIG_INTERSECTION,
    FORM_COLUMN,        // (relation), index: 0 for its domain and 1 for its range
    FORM_RESTRICTION,   // (relation, set), index: the column that is in the set
    FORM_SUBTRACTION,   // (relation, set), index: the column that is not
    FORM_OVERRIDE,      // (old, new, the part of old that is kept)
    FORM_INVERSE,       // (relation)
    FORM_IDENTITY,      // (set)
    FORM_COMPOSITION,   // (first, second)
    FORM_COMPREHENSION, // (scope), term: compiled afresh for each use
} FormKind;

typedef struct Form Form;
typedef VEC(const Form *) Forms;

struct Form {
    FormKind kind;
    const Type *type;
    Smts leaves; // in brackets above
    Forms args;  // in parentheses above
    Smts formals;
    const Term *term; // also the domain of a FORM_GRAPH that is the default of a total function
    size_t index;

    bool is_function;
    bool is_disjoint; // a list or union has no member twice, nor a key if it is a function
    bool is_finite;   // only as given for a FORM_PREDICATE; see form_finite

    bool is_literal; // a constant without sets, so equal to no other such form
    size_t id;
    Smts variables; // the free ones
};

// A form that stands for a term wherever that is defined.
typedef struct {
    const Form *form;
    Smt defined;
} Partial;

// Copies the leaves and args.
const Form *form_intern(Embedder *e, const Form *prototype);

// For the lists of a prototype.
#define LEAVES(...) ((Smts){.items = (Smt[]){__VA_ARGS__}, .count = sizeof((Smt[]){__VA_ARGS__}) / sizeof(Smt)})
#define FORMS(...)                                                                                                     \
    ((Forms){.items = (const Form *[]){__VA_ARGS__}, .count = sizeof((const Form *[]){__VA_ARGS__}) / sizeof(Form *)})

static inline Smt form_leaf(const Form *form) {
    assert(form && form->leaves.count);
    return form->leaves.items[0];
}

static inline const Form *form_part(const Form *form, size_t index) {
    assert(form && index < form->args.count);
    return form->args.items[index];
}

const Form *form_scalar(Embedder *e, Smt value);
const Form *form_number(Embedder *e, int64_t number);
const Form *form_record(Embedder *e, Forms parts);
const Form *form_pair(Embedder *e, const Form *first, const Form *second);

// `payload` is NULL for a constant.
const Form *form_branch(Embedder *e, const Type *type, size_t index, const Form *payload);
Smt form_is_branch(Embedder *e, const Form *value, size_t index);

// Some value of the right type where the branch is another.
const Form *form_payload(Embedder *e, const Form *value, size_t index);

// A simple value of the type, always the same.
const Form *form_default(Embedder *e, const Type *type);

// A branch of a free type through which its values can end.
size_t free_type_ending(Embedder *e, const Type *type);

const Form *form_if(Embedder *e, Smt condition, const Form *then, const Form *otherwise);
Partial partial_if(Embedder *e, Smt condition, Partial then, Partial otherwise);
Smt form_equal(Embedder *e, const Form *a, const Form *b);
const Form *form_replace(Embedder *e, Replacement *replacement, const Form *form);

// That a value lies in the carrier of its type: payloads in their domains, and elements in a finite carrier.
Smt form_valid(Embedder *e, const Type *type, const Form *value);

// Whether all values of the type do.
bool type_always_valid(Embedder *e, const Type *type);
