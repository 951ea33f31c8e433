// The operators of terms, and the table of their properties. Their order means nothing: ask the table.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    // Leaves.
    TERM_VARIABLE, // name
    TERM_CONSTANT, // name: an axiomatic constant; each instance of a generic one has its own `index`
    TERM_NUMBER,   // number, of either sign
    TERM_ELEMENT,  // index: a literal member of a given set. Different indices are different members
    TERM_CARRIER,  // all values of type->element: \num, a given set or a free type. See term_carrier
    TERM_NATURALS,
    TERM_POSITIVES,
    TERM_OPAQUE, // name: a description of what has no term. Its value cannot be told. See term_is_untold_function

    TERM_NAMED, // (definition, actual parameters...), name: means its definition, and prints as its name
    TERM_IF,    // (condition, then, else), of expressions

    // Structures.
    TERM_BRANCH,  // () or (payload), index: a free type's constant, or its constructor within the domain
    TERM_TUPLE,   // (parts...); also a maplet
    TERM_BINDING, // (parts...), in the order of the type's components
    TERM_SELECT,  // (tuple or binding), index
    TERM_SET,     // (members...)
    TERM_SEQUENCE,

    // Binders: (constraint, body, variable, set, variable, set, ...). The sets are outside the variables' scope.
    TERM_COMPREHENSION,
    TERM_LAMBDA, // a comprehension that is a function: the body is (pattern of all the variables, result)
    TERM_MU,     // the one value that the body takes
    TERM_FORALL,
    TERM_EXISTS,
    TERM_EXISTS_ONE, // exactly one binding

    // Numbers.
    TERM_NEGATE,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE, // rounds down; divisor not 0
    TERM_MODULO, // has the divisor's sign; divisor not 0
    TERM_RANGE,
    TERM_SIZE, // of a finite set
    TERM_MIN,  // of a set that has a least member
    TERM_MAX,

    // Sets.
    TERM_UNION,
    TERM_INTERSECTION,
    TERM_DIFFERENCE,
    TERM_BIG_UNION,
    TERM_BIG_INTERSECTION, // of no sets: the carrier
    TERM_PRODUCT,          // (sets...)

    // Spaces: sets of sets, described by space_of.
    TERM_POWER,
    TERM_POWER_1,
    TERM_FINITE,
    TERM_FINITE_1,
    TERM_SEQ,
    TERM_SEQ_1,
    TERM_ISEQ,
    TERM_REL,
    TERM_PFUN,
    TERM_FUN,
    TERM_PINJ,
    TERM_INJ,
    TERM_PSURJ,
    TERM_SURJ,
    TERM_BIJ,
    TERM_FFUN,
    TERM_FINJ,

    // Relations, with operands in the order written.
    TERM_APPLY, // (relation, argument), where the argument has exactly one image
    TERM_DOMAIN,
    TERM_CODOMAIN, // \ran
    TERM_IDENTITY,
    TERM_INVERSE,
    TERM_COMPOSE, // \comp
    TERM_DOMAIN_RESTRICT,
    TERM_DOMAIN_SUBTRACT,
    TERM_RANGE_RESTRICT,
    TERM_RANGE_SUBTRACT,
    TERM_IMAGE,
    TERM_OVERRIDE,
    TERM_CLOSURE,
    TERM_REFLEXIVE_CLOSURE, // includes the identity on the carrier
    TERM_ITERATE,           // (relation, count): 0 gives the identity on the carrier, and less iterates the inverse

    // Sequences. Each is defined only where its sequence operands are sequences.
    TERM_CONCATENATE,
    TERM_REVERSE,
    TERM_HEAD, // these four: not empty
    TERM_LAST,
    TERM_TAIL,
    TERM_FRONT,
    TERM_FILTER,  // (sequence, set)
    TERM_EXTRACT, // (indices, sequence)
    TERM_SQUASH,  // of a finite function on the integers
    TERM_FLATTEN, // \dcat

    // Atoms.
    TERM_TRUE,
    TERM_FALSE,
    TERM_EQUAL,
    TERM_NOT_EQUAL,
    TERM_MEMBER,
    TERM_NOT_MEMBER,
    TERM_SUBSET_EQUAL,
    TERM_SUBSET,
    TERM_LESS,
    TERM_LESS_EQUAL,
    TERM_GREATER,
    TERM_GREATER_EQUAL,
    TERM_PREFIX, // these three are false unless both operands are sequences
    TERM_SUFFIX,
    TERM_SEGMENT,   // \inseq
    TERM_DISJOINT,  // (indexed family), index: a Family
    TERM_PARTITION, // (indexed family, set), index: a Family

    // Connectives.
    TERM_NOT,
    TERM_NOT_TRUE, // true where its operand is false or undefined, and otherwise false
    TERM_AND,      // (operands...)
    TERM_OR,       // (operands...)
    TERM_IMPLIES,
    TERM_IFF,
    TERM_MARK, // (predicate), mark: where it was written. Only in a Schema's predicate, never in a Template
} Op;

enum { OP_COUNT = TERM_MARK + 1 };

typedef enum {
    OP_BINDER = 1 << 0,
    OP_OPERATION = 1 << 1,    // computes an expression from the values of its operands: no leaf, structure or binder
    OP_ARITHMETIC = 1 << 2,   // from numbers to a number
    OP_LINEAR = 1 << 3,       // - + *: arithmetic that is linear in each operand
    OP_DIVISION = 1 << 4,     // \div \mod
    OP_SET_ALGEBRA = 1 << 5,  // \cup \cap \setminus
    OP_ON_SEQUENCES = 1 << 6, // an operation on sequences, or squash
    OP_NEEDS_ITEM = 1 << 7,   // undefined for the empty sequence
    OP_PARTIAL = 1 << 8,      // may be undefined although its operands are defined
    OP_USES_CARRIER = 1 << 9, // its value may hold all of a type, whatever its operands hold
    OP_TRUTH = 1 << 10,       // true, false
    OP_EQUALITY = 1 << 11,    // = \neq
    OP_MEMBERSHIP = 1 << 12,  // \in \notin
    OP_INCLUSION = 1 << 13,   // \subseteq \subset
    OP_ORDER = 1 << 14,       // < \leq > \geq
    OP_SUBSEQUENCE = 1 << 15, // \prefix \suffix \inseq
    OP_FAMILY = 1 << 16,      // \disjoint \partition
    OP_NEGATION = 1 << 17,    // \lnot, not true
    OP_JUNCTION = 1 << 18,    // \land \lor
    OP_IMPLICATION = 1 << 19, // \implies \iff
    OP_MARK = 1 << 20,
    OP_RECORD = 1 << 21,      // a tuple or a binding
    OP_CONSTRUCTOR = 1 << 22, // one-to-one in its operands: a record, or a branch of a free type

    OP_BASIC_ATOM = OP_EQUALITY | OP_MEMBERSHIP | OP_INCLUSION | OP_ORDER,
    OP_ATOM = OP_BASIC_ATOM | OP_SUBSEQUENCE | OP_FAMILY,                 // a predicate whose operands are expressions
    OP_CONNECTIVE = OP_NEGATION | OP_JUNCTION | OP_IMPLICATION | OP_MARK, // a predicate whose operands are predicates
    OP_PROPOSITION = OP_TRUTH | OP_ATOM | OP_CONNECTIVE, // a predicate that is neither bound nor opaque
} OpProperty;

// How one value may stand to another, as a set of bits. Values that differ and are not numbers may be either way round.
enum { BELOW = 1, SAME = 2, ABOVE = 4, APART = BELOW | ABOVE, ANY_ORDER = APART | SAME };

// What a member of a space must be. The operands are (elements), or (source, target) for an arrow.
typedef struct {
    bool is_arrow;
    bool is_sequence;
    bool is_function; // sequences too
    bool is_total;
    bool is_injective;
    bool is_surjective;
    bool is_finite;
    bool is_nonempty;
} Space;

typedef struct {
    unsigned properties; // a set of OpProperty
    unsigned orders;     // how the first operand of a true atom may stand to the second, or 0 if it does not say
    Op opposite;         // the atom that is true where this one is false, or TERM_VARIABLE
    const Space *space;
} OpRow;

extern const OpRow op_table[OP_COUNT];

// Whether it has one of these properties.
static inline bool op_is(Op op, unsigned properties) {
    return op_table[op].properties & properties;
}

// NULL if `op` makes no space.
static inline const Space *space_of(Op op) {
    return op_table[op].space;
}

// How b may stand to a, given how a may stand to b.
static inline unsigned orders_mirrored(unsigned orders) {
    return (orders & SAME) | (orders & BELOW ? ABOVE : 0) | (orders & ABOVE ? BELOW : 0);
}
