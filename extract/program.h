// A C function with all that it calls, as a small typed tree in which every conversion is written out.
//
// What has no node here was refused while reading. The nodes of an ACSL annotation that compute have no type, since
// its integers are unbounded.
#pragma once

#include "extract/type.h"
#include "support/diagnostics.h"

typedef enum {
    // Places. Used as a value, a place is read.
    NODE_VARIABLE,    // variable
    NODE_FIELD,       // (struct), index
    NODE_DEREFERENCE, // (pointer)

    NODE_NUMBER, // number
    NODE_NULL,
    NODE_LIST,       // (members...), where NULL is zero
    NODE_ADDRESS,    // (place)
    NODE_DECAY,      // (array)
    NODE_CONVERT,    // (operand)
    NODE_NEGATE,     // (operand)
    NODE_COMPLEMENT, // (operand)
    NODE_ABSOLUTE,   // (operand)
    NODE_BINARY,     // (left, right), op; a pointer comes first
    NODE_COMPARE,    // (left, right), index: the Orders in which it is true
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_CHOICE, // (condition, then, else)
    NODE_COMMA,
    NODE_ASSIGN, // (place, value)
    NODE_UPDATE, // (place, operand), op, working type, is_postfix
    NODE_CALL,   // (arguments...), callee
    NODE_ABORT,  // a failed assert, or abort()

    // In annotations only.
    NODE_IMPLIES,
    NODE_IFF,
    NODE_FORALL, // (body), variable
    NODE_EXISTS,
    NODE_AT_START, // (operand), as it was when the function was called
    NODE_AT_LOOP,  // (operand), as it was when the loop was entered

    NODE_BLOCK,   // (statements...)
    NODE_DECLARE, // () or (value), variable
    NODE_IF,      // (condition, then, else or NULL)
    NODE_LOOP,    // indexed by LoopPart; is_postfix for do-while
    NODE_SWITCH,  // (value, block)
    NODE_CASE,    // number; like the next two, it is a statement of its own
    NODE_DEFAULT,
    NODE_LABEL, // name
    NODE_GOTO,  // name
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, // () or (value)
} NodeKind;

// All but the body may be NULL.
typedef enum { LOOP_TEST, LOOP_BODY, LOOP_STEP, LOOP_INVARIANT } LoopPart;

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
} Operator;

// A comparison is a set of these.
typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_UNEQUAL = 5, ORDER_ANY = 7 } Order;

typedef struct Node Node;
typedef struct Function Function;
typedef VEC(const Node *) Nodes;

// A constant is a const object that lasts for the whole program, such as a table or a string.
// What a parameter of the extracted function points to is the caller's, and an annotation's own variable is bound.
typedef enum { STORAGE_LOCAL, STORAGE_GLOBAL, STORAGE_CONSTANT, STORAGE_CALLERS, STORAGE_BOUND } Storage;

typedef struct {
    const char *name;
    const Type *type;
    Storage storage;
    Span span;
    const Node *value;    // of a constant
    size_t length;        // of a parameter that was declared as an array, or 0
    bool leads_to_const;  // of a parameter
    const char *spelling; // of a parameter: its type in C, or that of what it leads to, without const
} Variable;

typedef VEC(const Variable *) Variables;

struct Node {
    NodeKind kind;
    const Type *type;
    Span span;
    Nodes parts;
    Operator op;
    size_t index;
    Integer number;
    const char *name;
    const Variable *variable;
    const Function *callee;
    const Type *working_type;
    bool is_postfix;
};

// A Z operation that stands for a function.
typedef struct {
    const char *function;
    const char *schema; // a Z name
    const char *output;
    Strings inputs; // as declared
} Contract;

typedef VEC(Contract) Contracts;

struct Function {
    const char *name;
    Span span;
    const Type *result;
    Variables parameters;
    const Node *body;         // NULL if it has a contract
    const Contract *contract; // whose inputs are in the order of the parameters
    bool has_invariant;
};

typedef struct {
    VEC(const Function *) functions; // the one to extract comes first
    Variables globals;               // that they mention
    Strings undefined;               // functions and variables that the user's files declare and do not define
    Strings files;                   // the source, and all that it includes
    Types types;
    bool keeps_parameters; // each is an input, and each that could be written through is an output
} Program;

typedef struct {
    const char *path;
    const char *function;
    Strings flags; // for the compiler
    Contracts contracts;
    bool ignores_invariants;
} Subject;

// NULL if an error was reported. It lives in the diagnostics' arena.
Program *program_read(const Subject *subject, Diagnostics *diagnostics);

static inline const Node *node_part(const Node *node, size_t index) {
    return node->parts.items[index];
}
