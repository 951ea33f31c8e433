// The evaluator's state: the values of symbols, the memo, and the limits on its work.
//
// Each symbol has one slot. Binding it saves the old content on a trail, and gives the slot a new stamp. Bindings
// end in reverse order, so the newest stamp among a term's symbols identifies all their values: it keys the memo.
//
// A function that returns a value returns NULL if there is none, and leaves in `fault` whether it is undefined or
// cannot be told. Every value lies in the carrier of its type, since literals and constructors check that.
#pragma once

#include "support/deadline.h"
#include "template/template.h"
#include "zeval/belief.h"
#include "zeval/value.h"

enum { SMALL_NUMBERS = 64 };

// Why something is undefined or cannot be told, and the innermost term that is.
typedef struct {
    const char *what;
    const Term *term;
} Cause;

typedef struct {
    const Value *value; // NULL while unbound
    size_t stamp;
    size_t level; // its position on the trail
} Slot;

typedef struct {
    size_t generation; // 0 for no entry
    size_t stamp;
    const Value *value;
    Belief belief; // a predicate's truth, or the fault of an expression without a value
    Cause cause;
} Memo;

typedef struct TermEntry TermEntry;
typedef VEC(TermEntry *) TermEntries;

// What is kept for one term.
struct TermEntry {
    const Term *term;
    const Term *definition; // of a constant, which then has no slot
    Slot slot;
    Memo memo;
    TermEntries inputs; // see entry_inputs
    size_t awaited_at;  // see is_awaited
    bool has_inputs;
    bool is_in_types; // a constructor's domain depends on this symbol, so any term may
};

typedef struct {
    TermEntry *entry;
    Slot slot;
} Saved;

typedef struct {
    Arena *arena;
    Terms *terms;
    Deadline deadline;
    Carriers carriers;

    size_t steps;
    size_t step_limit;
    size_t next_poll;
    size_t depth;
    const char *halt;     // the limit that ended all work, or NULL
    size_t interruptions; // counts the failures that may not recur, and so must not be remembered
    Belief fault;
    Cause cause;
    bool has_undefined_set;   // a comprehension was undefined as a whole, though a pointwise view of it may not be
    bool is_testing_symmetry; // by an inclusion, whose own search would ask for the same inclusion again

    Map entries;
    VEC(Saved) trail;
    size_t clock;
    size_t generation;
    size_t openings;
    Map carrier_terms;
    Map plans;       // (binder, purpose) -> its goals
    Map listings;    // symbolic set -> what came of listing it
    Map memberships; // (value, closure) -> Belief
    Map calls;       // a closure and the hash of an argument -> (argument, images)
    Map inverses;    // listed relation -> its inverse
    const Value *small_numbers[SMALL_NUMBERS];

    // See elements.h.
    TermList roots;
    Values root_values;
    bool has_inventory;
    Values elements;
    size_t first_fresh;
    Values numerals;

    uint64_t random_state;
    size_t variety;
} Evaluator;

// The evaluator owns an arena, in which it and its values live. Their types live in the arena of `terms`.
Evaluator *evaluator_new(Terms *terms, Carriers carriers, Deadline deadline);
void evaluator_free(Evaluator *e);

// Frees the values made since `mark`, and forgets all symbols, roots and memos. Its limits and dice stay.
void evaluator_rewind(Evaluator *e, ArenaMark mark);

// Counts work. False, with the fault set, once a limit is reached.
bool spend(Evaluator *e, size_t steps);
bool is_spent(const Evaluator *e);

// Allows at most `steps` more, and returns the limit to put back afterwards.
size_t limit_steps(Evaluator *e, size_t steps);

// One step and one level of recursion. After true, the caller decrements `depth`.
bool descend(Evaluator *e);

// These set the fault, and return NULL.
const Value *undefined(Evaluator *e, const char *what);
const Value *cannot_tell(Evaluator *e, const char *what);

// The fault of a value that hangs on a condition which is neither true nor false.
const Value *fail_with(Evaluator *e, Belief condition);

// Sets the cause, and returns BELIEF_ANY.
Belief undecided(Evaluator *e, const char *what);

// The cause as a phrase.
const char *cause_string(Cause cause, Arena *arena);

TermEntry *entry_of(Evaluator *e, const Term *term);

// The symbols that a term's value depends on, with each defined constant replaced by those of its definition.
const TermEntries *entry_inputs(Evaluator *e, TermEntry *entry);

// Whether all that a term depends on is bound.
bool entry_is_ready(Evaluator *e, TermEntry *entry);
bool is_ready(Evaluator *e, const Term *term);

// NULL hides the symbol's outer value. `unbind` undoes all since the trail had `mark` entries.
void bind_symbol(Evaluator *e, const Term *symbol, const Value *value);
void unbind(Evaluator *e, size_t mark);

// A variable that no specification can name, to stand for a value inside a term.
const Term *placeholder(Evaluator *e, size_t number, const Type *type);

const Value *value_of(Evaluator *e, const Term *expression);
Belief belief_in(Evaluator *e, const Term *predicate);

// The same, one level deep and without the memo.
const Value *compute_value(Evaluator *e, const Term *expression);
Belief compute_belief(Evaluator *e, const Term *predicate);

// The last step of those, for an operator or atom that is strict and has operands. It does not keep the array.
const Value *value_from_operands(Evaluator *e, const Term *expression, const Value *const *operands);
Belief belief_from_operands(Evaluator *e, const Term *predicate, const Value *const *operands);

// Evaluates operands strictly: one that is undefined outweighs one that cannot be told.
bool values_of(Evaluator *e, const Term *const *terms, size_t count, const Value **values);
