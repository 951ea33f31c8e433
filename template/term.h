// Terms: the expressions and predicates of Z once schemas, generics and \LET are gone.
//
// Terms are immutable and hash-consed: within a table and its bases, equal terms are the same pointer. They form
// a graph that may be exponentially smaller than its tree, so every walk keeps a memo.
//
// Meaning. An expression may be *undefined*, and a predicate is true, false or undefined.
//   - Operators and atoms are strict: an undefined operand makes them undefined. So does one outside the domain
//     noted below. IF needs only its condition and the chosen branch.
//   - Connectives and quantifiers follow strong Kleene logic; a quantifier is strict in its declared sets.
//   - A comprehension whose constraint or element is undefined for some binding is undefined as a whole, but
//     membership and application look only at the bindings that match: `e \in \{ D | P @ b \}` means
//     `\exists D | P @ e = b`. Whoever looks pointwise may thus find an answer where the whole is undefined, and
//     it is the answer that dropping the undefined bindings gives. A proof that a predicate is never true must
//     therefore drop them, and a proof that it is always true must not.
//   - Every symbol's value lies in the carrier of its type. A free type's carrier holds only the values whose
//     payloads lie in their constructors' domains.
#pragma once

#include "support/integer.h"
#include "support/map.h"
#include "support/source.h"
#include "zparse/type.h"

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

// What \disjoint and \partition ask of an indexed family: Spivey a function, and ISO Z only a relation.
typedef enum { FAMILY_FUNCTION, FAMILY_RELATION } Family;

enum { OP_COUNT = TERM_MARK + 1 };

typedef enum {
    MARK_WRITTEN,     // a predicate or an operand of a connective, as the user wrote it
    MARK_SCHEMA,      // all of the named schema, at a reference to it
    MARK_INVARIANT,   // all of a state schema, included as S, S', \Delta S or \Xi S
    MARK_DECLARATION, // x \in S, from x : S
    MARK_FRAME,       // the equations of \Xi S
} MarkKind;

typedef struct {
    MarkKind kind;
    Span span;
    const char *schema; // MARK_SCHEMA only
} Mark;

typedef struct Term Term;
typedef VEC(const Term *) TermList;

struct Term {
    Op op;
    bool is_total;    // evidently defined for all values of its symbols
    bool is_marked;   // holds a TERM_MARK
    uint64_t hash;    // of the content, so the same in every run
    const Type *type; // NULL for a predicate
    const Term *const *args;
    size_t count;
    const char *name;
    size_t index;
    Integer number;
    const Mark *mark;
    TermList symbols; // its free variables and its constants, in no meaningful order
};

// A table of terms. It must not grow while a table on top of it is in use, and can then be shared by threads.
typedef struct Terms Terms;

Terms *terms_new(Arena *arena, const Terms *base);
Arena *terms_arena(const Terms *terms);

// The declared set of a constructor's payload. It may mention constants, which Term.symbols does not list.
const Term *terms_branch_domain(const Terms *terms, const Type *free_type, size_t branch);
void terms_set_branch_domain(Terms *terms, const Type *free_type, size_t branch, const Term *domain);

// The term of this table with the op, type, args, count, name, index, number and mark of `prototype`.
// The table copies the args, name, number and mark. It keeps the type, which must outlive it.
const Term *term_intern(Terms *terms, const Term *prototype);

static inline bool term_is_symbol(const Term *term) {
    return term->op == TERM_VARIABLE || term->op == TERM_CONSTANT;
}

// An opaque expression of which one thing is known: it is a total function of its operands, one for each name and type.
static inline bool term_is_untold_function(const Term *term) {
    return term->op == TERM_OPAQUE && term->type && term->index;
}

static inline bool term_is_record(const Term *term) {
    return term->op == TERM_TUPLE || term->op == TERM_BINDING;
}

static inline bool term_is_comparison(const Term *term) {
    return term->op >= TERM_LESS && term->op <= TERM_GREATER_EQUAL;
}

static inline bool term_is_binder(const Term *term) {
    return term->op >= TERM_COMPREHENSION && term->op <= TERM_EXISTS_ONE;
}

static inline const Term *binder_constraint(const Term *binder) {
    return binder->args[0];
}

static inline const Term *binder_body(const Term *binder) {
    return binder->args[1];
}

static inline size_t binder_count(const Term *binder) {
    return binder->count / 2 - 1;
}

static inline const Term *binder_variable(const Term *binder, size_t i) {
    return binder->args[2 + 2 * i];
}

static inline const Term *binder_set(const Term *binder, size_t i) {
    return binder->args[3 + 2 * i];
}

bool binder_binds(const Term *binder, const Term *variable);

// Whether `symbol` is free in `term`.
bool term_mentions(const Term *term, const Term *symbol);

// Whether a member of the set `symbols` is free in `term`.
bool term_mentions_any(const Term *term, const Map *symbols);

// Adds those that are free in `term` to the set `symbols`.
void term_note_symbols(Arena *arena, Map *symbols, const Term *term);

// Whether a term mentions no variable, only constants.
bool term_is_fixed(const Term *term);

// Looks through TERM_NAMED.
const Term *term_unfold(const Term *term);

// Whether a set evidently holds every value of its type, as \power (\num \cross NAME) does.
bool term_is_carrier(const Term *set);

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

// NULL if `op` makes no space.
const Space *space_of(Op op);
