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
#include "template/op.h"
#include "zparse/type.h"

// What \disjoint and \partition ask of an indexed family: Spivey a function, and ISO Z only a relation.
typedef enum { FAMILY_FUNCTION, FAMILY_RELATION } Family;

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

// Whether its operator has one of these properties.
static inline bool term_is(const Term *term, unsigned properties) {
    return op_is(term->op, properties);
}

static inline bool term_is_symbol(const Term *term) {
    return term->op == TERM_VARIABLE || term->op == TERM_CONSTANT;
}

// An opaque expression of which one thing is known: it is a total function of its operands, one for each name and type.
static inline bool term_is_untold_function(const Term *term) {
    return term->op == TERM_OPAQUE && term->type && term->index;
}

static inline bool term_is_record(const Term *term) {
    return term_is(term, OP_RECORD);
}

static inline bool term_is_comparison(const Term *term) {
    return term_is(term, OP_ORDER);
}

static inline bool term_is_binder(const Term *term) {
    return term_is(term, OP_BINDER);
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
