// The typed syntax tree: a specification as its author wrote it, with every name resolved and every type known.
//
// Operators leave no trace of their own. With canonical names (markup.h):
//     a + b        APPLY(GLOBAL "_ + _", TUPLE(a, b))
//     R \inv       APPLY(GLOBAL "_ \inv", R)
//     a < b < c    AND(MEMBER(TUPLE(a, b), GLOBAL "_ < _"), MEMBER(TUPLE(b, c), GLOBAL "_ < _"))
//     A \pfun B    GLOBAL "_ \pfun _" with the actuals A and B
// Redundant brackets are gone. What the author left implicit is filled in: characteristic tuples, the types of
// generic parameters, and the reading of a schema as a predicate.
#pragma once

#include "support/source.h"
#include "zparse/type.h"

typedef struct Node Node;
typedef struct Global Global;
typedef VEC(Node *) Nodes;

typedef enum {
    // Expressions.
    NODE_NUMBER,        // name: its decimal digits
    NODE_LOCAL,         // name: declared by the nearest enclosing schema text that has it
    NODE_PARAMETER,     // name, index: a formal parameter of the paragraph
    NODE_GLOBAL,        // global, instance; items: the actual parameters, or none where they are inferred
    NODE_ELEMENT,       // name: an undeclared element of a given set, in a phrase that allows them
    NODE_TUPLE,         // items
    NODE_PRODUCT,       // items
    NODE_POWER,         // items: 1
    NODE_SET,           // items
    NODE_SEQUENCE,      // items
    NODE_BAG,           // items
    NODE_BINDING,       // items, in the order of the type's components; also what \theta S stands for
    NODE_COMPONENT,     // items: a tuple; index, from 0
    NODE_SELECT,        // items: a binding; name
    NODE_APPLY,         // items: function, argument
    NODE_COMPREHENSION, // text; items: the element
    NODE_LAMBDA,        // text; items: the characteristic tuple, the result
    NODE_MU,            // text; items: the result
    NODE_LET,           // text, of definitions only; items: the body, which may be a predicate
    NODE_IF,            // items: condition, then, else; the branches may be predicates

    // Predicates, whose type is NULL.
    NODE_TRUE,
    NODE_FALSE,
    NODE_EQUAL,  // items: 2
    NODE_MEMBER, // items: element, set
    NODE_HOLDS,  // items: a NODE_BINDING of the names in scope, a schema. This is a schema used as a predicate

    // Predicates when the type is NULL. Otherwise schema calculus, with schemas as operands.
    NODE_NOT,        // items: 1
    NODE_AND,        // items: 2 or more; also for lines and semicolons
    NODE_OR,         // items: 2 or more
    NODE_IMPLIES,    // items: 2
    NODE_IFF,        // items: 2
    NODE_FORALL,     // text; items: the body
    NODE_EXISTS,     // text; items: the body
    NODE_EXISTS_ONE, // text; items: the body

    // Schemas. Any expression whose type is a set of bindings is one, and may be an operand here.
    NODE_SCHEMA,   // text
    NODE_DECORATE, // items: 1; name: what is appended to each component
    NODE_RENAME,   // items: 1; names: new, old, new, old, ...
    NODE_HIDE,     // items: 1; names
    NODE_PROJECT,  // items: 2
    NODE_PRE,      // items: 1
    NODE_COMPOSE,  // items: 2
    NODE_PIPE,     // items: 2
    NODE_DELTA,    // items: 1; only where the user has not defined \Delta S
    NODE_XI,       // items: S, then the user's own \Delta S if there is one; only where they have not defined \Xi S
} NodeKind;

typedef enum {
    DECLARATION_VARIABLE,   // name : expression. `x, y : S` is two of them, which share S
    DECLARATION_DEFINITION, // name == expression
    DECLARATION_INCLUSION,  // expression, a schema
} DeclarationKind;

typedef struct {
    DeclarationKind kind;
    Span span;
    const char *name;
    Node *expression;
} Declaration;

// The declared names are in scope in the predicate, and not in the declarations.
typedef struct {
    VEC(Declaration) declarations;
    Node *predicate;       // NULL if there is none
    const Type *signature; // a TYPE_BINDING of all that is declared
} SchemaText;

struct Node {
    NodeKind kind;
    Span span;
    const Type *type;
    Nodes items;
    const char *name;
    Strings names;
    size_t index;
    SchemaText *text;
    const Global *global;
    bool is_iso;                 // where the dialects give `global` different meanings, it has ISO's
    const Type *const *instance; // for each formal parameter of `global`, the type of its actual's elements
};

typedef enum {
    PARAGRAPH_GIVEN,      // globals
    PARAGRAPH_FREE,       // globals: the types, which may refer to each other, and their branches
    PARAGRAPH_DEFINITION, // globals: 1; body: an expression. Abbreviations and named schemas
    PARAGRAPH_AXIOMS,     // globals; text. In its predicate the declared names are NODE_GLOBAL
    PARAGRAPH_CONSTRAINT, // body: a predicate
    PARAGRAPH_CONJECTURE, // body: a predicate; name, if it has one
} ParagraphKind;

typedef struct {
    ParagraphKind kind;
    Span span;
    const char *name;
    Strings parameters; // the formal ones, if it is generic
    VEC(const Global *) globals;
    SchemaText *text;
    Node *body;
    bool in_prelude;
} Paragraph;

typedef enum {
    GLOBAL_GIVEN,      // also \num itself, whose type is a set of TYPE_INTEGER
    GLOBAL_FREE,       // a free type
    GLOBAL_BRANCH,     // owner, index; domain for a constructor
    GLOBAL_DEFINITION, // see its paragraph's body
    GLOBAL_CONSTANT,   // declared by its paragraph's text
} GlobalKind;

struct Global {
    GlobalKind kind;
    const char *name;
    Span span;
    const Type *type; // over the paragraph's parameters
    const Paragraph *paragraph;
    const Type *owner; // the free type
    size_t index;      // among its branches
    Node *domain;
};
