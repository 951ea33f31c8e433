// First-order formulas over Booleans, integers and uninterpreted sorts.
//
// They are hash-consed and simplified as they are built: constants fold, integers are in linear normal form, and
// quantifiers go where they can. Every simplification is an equivalence, given the bounds of the symbols.
#pragma once

#include <setjmp.h>

#include "embed/formulas/intern.h"
#include "support/deadline.h"
#include "support/integer.h"
#include "support/map.h"
#include "support/vec.h"

// Any greater number is an uninterpreted sort.
typedef unsigned Sort;
enum { SORT_BOOL, SORT_INT };

// What is known of an integer. A side at NO_BOUND, or at its negative, is open.
typedef struct {
    int64_t low;
    int64_t high;
} SmtBounds;

#define NO_BOUND ((int64_t)1 << 60)
#define UNBOUNDED ((SmtBounds){-NO_BOUND, NO_BOUND})
#define NOT_NEGATIVE ((SmtBounds){0, NO_BOUND})

typedef enum {
    SMT_TRUE,
    SMT_VARIABLE, // for a quantifier, which keeps it within its bounds
    SMT_APPLY,    // symbol (arguments...)
    SMT_SUM,      // constant + factors . (operands...), the operands in order of id; with none, a number
    SMT_MULTIPLY,
    SMT_DIVIDE, // these two are SMT-LIB's
    SMT_MODULO,
    SMT_IF,
    SMT_NOT,
    SMT_AND,
    SMT_EQUAL,        // in an uninterpreted sort
    SMT_ZERO,         // (integer) = 0
    SMT_NOT_POSITIVE, // (integer) <= 0
    SMT_EXISTS,       // (body, variables...), the variables unbounded, and not bound again in the body
} SmtOp;

typedef struct {
    size_t id;
    Sort sort;
    SmtBounds bounds; // of every application
} SmtSymbol;

typedef const struct SmtNode *Smt;
typedef VEC(Smt) Smts;

typedef struct SmtNode {
    SmtOp op;
    Sort sort;
    bool has_quantifier;
    size_t id; // in order of creation
    const Smt *args;
    size_t count;
    const Integer *factors;
    Integer constant;
    const SmtSymbol *symbol;
    SmtBounds bounds;
    Smts variables; // the free ones, in order of id
} SmtNode;

// A table of formulas. When its work or its time runs out, it jumps to `escape`.
typedef struct {
    Arena *arena;
    InternTable nodes;
    size_t next_id;
    Smt yes;
    Smt no;
    int64_t largest; // the largest magnitude that an integer was compared with
    size_t work;
    size_t work_limit;
    Deadline deadline;
    jmp_buf *escape;
} SmtTable;

SmtTable *smt_table_new(Arena *arena, size_t work_limit, Deadline deadline, jmp_buf *escape);
void smt_table_spend(SmtTable *f, size_t work);

// The node with the op, sort, args, factors, constant and symbol of `prototype`, not simplified.
Smt smt_intern(SmtTable *f, const SmtNode *prototype);

// Symbols and variables (smt.c). Each call makes a new one.
const SmtSymbol *smt_symbol(SmtTable *f, Sort sort, SmtBounds bounds);
Smt smt_apply(SmtTable *f, const SmtSymbol *symbol, Smts arguments);
Smt smt_constant(SmtTable *f, Sort sort, SmtBounds bounds);
Smt smt_variable(SmtTable *f, Sort sort, SmtBounds bounds);

// Lists in order of id.
bool smts_contain(Smts sorted, Smt wanted);
Smts smts_merge(SmtTable *f, Smts a, Smts b);
Smts smts_without(SmtTable *f, Smts sorted, Smts unwanted);

// Lists in any order.
Smts smts_of(SmtTable *f, Smt only);
Smts smts_join(SmtTable *f, Smts a, Smts b);

static inline bool smt_mentions(Smt smt, Smt variable) {
    return smts_contain(smt->variables, variable);
}

static inline bool smt_is_number(Smt smt) {
    return smt->op == SMT_SUM && smt->count == 0;
}

static inline Smts smt_bound_variables(Smt quantifier) {
    return (Smts){.items = (Smt *)quantifier->args + 1, .count = quantifier->count - 1};
}

// Connectives (logic.c).
Smt smt_not(SmtTable *f, Smt a);
Smt smt_all(SmtTable *f, Smts operands);
Smt smt_any(SmtTable *f, Smts operands);
Smt smt_and(SmtTable *f, Smt a, Smt b);
Smt smt_or(SmtTable *f, Smt a, Smt b);
Smt smt_implies(SmtTable *f, Smt a, Smt b);
Smt smt_if(SmtTable *f, Smt condition, Smt then, Smt otherwise);
Smt smt_equal(SmtTable *f, Smt a, Smt b); // of any sort

// Integers (arithmetic.c).
Smt smt_integer(SmtTable *f, Integer number);
Smt smt_number(SmtTable *f, int64_t number);
Smt smt_linear(SmtTable *f, Integer constant, const Integer *factors, const Smt *operands, size_t count);
Smt smt_total(SmtTable *f, Smts operands);
Smt smt_add(SmtTable *f, Smt a, Smt b);
Smt smt_offset(SmtTable *f, Smt a, int64_t offset);
Smt smt_subtract(SmtTable *f, Smt a, Smt b);
Smt smt_negate(SmtTable *f, Smt a);
Smt smt_multiply(SmtTable *f, Smt a, Smt b);
Smt smt_divide(SmtTable *f, Smt a, Smt b); // rounds down
Smt smt_modulo(SmtTable *f, Smt a, Smt b);
Smt smt_euclidean(SmtTable *f, SmtOp divide_or_modulo, Smt a, Smt b);
Smt smt_at_least_zero(SmtTable *f, Smt a);       // max(a, 0)
Smt smt_when(SmtTable *f, Smt condition, Smt a); // a, or else 0
Smt smt_compare(SmtTable *f, SmtOp zero_or_not_positive, Smt a);
Smt smt_at_most(SmtTable *f, Smt a, Smt b);
Smt smt_less(SmtTable *f, Smt a, Smt b);
Smt smt_between(SmtTable *f, Smt low, Smt a, Smt high);

// Writes `a` as factor * variable + rest. False if the variable occurs in any other way.
bool smt_isolate(SmtTable *f, Smt a, Smt variable, Integer *factor, Smt *rest);

// Replaces variables, all at once (smt.c). One Replacement may serve many formulas.
typedef struct {
    Smts variables;
    Smts values;
    Map memo;
} Replacement;

Replacement replacement_renaming(SmtTable *f, Smts variables); // by new variables
bool replacement_touches(const Replacement *replacement, Smts variables);
Smt smt_replace(SmtTable *f, Replacement *replacement, Smt smt);
Smt smt_at(SmtTable *f, Smt smt, Smt variable, Smt value);

// `smt` with other operands, simplified.
Smt smt_rebuild(SmtTable *f, Smt smt, const Smt *args);

// Quantifiers (quantifiers.c).
Smt smt_exists(SmtTable *f, Smts variables, Smt body);
Smt smt_forall(SmtTable *f, Smts variables, Smt body);

// The value that a conjunct of `formula` forces on the variable, or NULL.
Smt smt_solve(SmtTable *f, Smt formula, Smt variable);

// Values for some of the variables, in terms of none of them, such that one solution holds wherever the formula is
// true (solutions.c). None if there would be too many.
typedef VEC(Replacement) Solutions;
Solutions smt_solutions(SmtTable *f, Smt formula, Smts variables);

// The closest two ends between which conjuncts of `formula` keep the variable. False if there are none.
bool smt_confines(SmtTable *f, Smt formula, Smt variable, Smt *low, Smt *high);

// That `value` is within the bounds of `variable`.
Smt smt_fits(SmtTable *f, Smt variable, Smt value);

// A formula in one integer variable that is constant between finitely many places (boundaries.c).
typedef struct {
    Smt formula;
    Smts starts; // every place where it turns true, going up, is among these
    Smts stops;  // and where it turns false
    Smt far_below;
    Smt far_above;
} Stretches;

// False if the formula is not evidently of that kind. The variable must be unbounded.
bool smt_stretches(SmtTable *f, Smt formula, Smt variable, Stretches *stretches);

// How many values make it true, if it is false far below and far above.
Smt stretches_count(SmtTable *f, const Stretches *stretches, Smt variable);
