// A *move* is asked to give a term another truth, value or member. It passes the request down to the operands, with
// random choices where there are several ways, until it reaches variables and assigns them. A move may fail or break
// something else: only the evaluation afterwards counts.
#pragma once

#include "machine/state.h"

typedef struct {
    Register *home;
    const Value *value;
    size_t moved_at;
} SlotChange;

typedef VEC(SlotChange) SlotChanges;

typedef struct {
    Machine *machine;
    Evaluator *e;
    size_t clock;
    size_t requests;     // that the present move may still make
    SlotChanges undo;    // of the template's variables, in the present move
    Map counterexamples; // quantifier -> Plan
} Mover;

// truths.c
void want_truth(Mover *m, const Term *predicate, bool truth);

// values.c
void want_value(Mover *m, const Term *expression, const Value *value);
void want_other_value(Mover *m, const Term *expression);
void want_defined(Mover *m, const Term *term);

// members.c
void want_member(Mover *m, const Term *set, const Value *member, bool is_in);

// Makes the listed members of `part` members of `whole`, by shrinking the one or growing the other.
void want_included(Mover *m, const Term *part, const Term *whole, bool shrinks);

// sizes.c
void want_size(Mover *m, const Term *set, Integer goal);

// Adds a new member, or drops one.
void want_resized(Mover *m, const Term *set, bool is_larger);

// Keeps the pairs that have one of the keys, and draws the others at once.
void want_domain(Mover *m, const Term *relation, const Value *keys);

// binders.c

// Makes a quantifier true or false.
void want_quantified(Mover *m, const Term *quantifier, bool truth);

// Makes `member` a member of a comprehension, or none. Returns a member that is like it, where it cannot be one itself.
const Value *want_comprehended(Mover *m, const Term *comprehension, const Value *member, bool is_in);

// mover.c

// From 0 to `sides` - 1.
size_t mover_roll(Mover *m, size_t sides);

// Counts a request. False if the move has made too many, or the term has no variable that may change.
bool mover_may_change(Mover *m, const Term *term);

// Which of two terms to change: as a rule the one whose variables have rested longer, so that changes spread.
size_t mover_side(Mover *m, const Term *first, const Term *second);

void mover_assign(Mover *m, const Term *variable, const Value *value);

// Gives one of the term's variables another value.
void mover_shake(Mover *m, const Term *term);

// NULL if there is none. Small sets are listed.
const Value *mover_value(Mover *m, const Term *expression);
const Value *mover_listed(Mover *m, const Term *set);
Belief mover_belief(Mover *m, const Term *predicate);

// The declared set that a term's value lies in or is likely to, or NULL.
const Term *mover_shape(Mover *m, const Term *expression);

// A random member of `shape`, which may be NULL, or else of the type. NULL if none comes to hand.
const Value *mover_invent(Mover *m, const Term *shape, const Type *type);

// A random member of a listed set, or NULL.
const Value *mover_pick(Mover *m, const Value *set);

// A first (0) or second (1) part for a pair of the relation, or NULL.
const Value *mover_invent_part(Mover *m, const Term *relation, size_t side);

// NULL if either part is.
const Value *mover_pair(Mover *m, const Value *first, const Value *second);

// Whether a set is declared as a sequence, and `value`, which may be NULL, is one.
bool mover_is_sequence(Mover *m, const Term *set, const Value *value);
