// Evaluates quantifiers, \mu and comprehensions, and the questions about other sets that come down to a quantifier.
//
// A `side` picks a part of each member of a closure: 0 or 1 of a pair, or WHOLE.
#pragma once

#include "zeval/evaluator.h"
#include "zeval/sets/intervals.h"

Belief quantify(Evaluator *e, const Term *quantifier);
const Value *unique_value(Evaluator *e, const Term *mu);

// Whether some member has `value` at `side`.
Belief closure_has(Evaluator *e, const Value *closure, size_t side, const Value *value);
const Value *closure_images(Evaluator *e, const Value *closure, const Value *key, size_t side);
const Value *closure_list(Evaluator *e, const Value *closure, size_t limit);
Belief closure_is_finite(Evaluator *e, const Value *closure);

// Whether every member's part at `side` is in `set`.
Belief closure_is_within(Evaluator *e, const Value *closure, size_t side, const Value *set);

// These three look at the closure's text. They fail, or say no, where that does not tell.
bool closure_as_intervals(Evaluator *e, const Value *closure, Intervals *intervals);
const Value *closure_column(Evaluator *e, const Value *closure, size_t side);
bool closure_is_function(const Value *closure, size_t side);

// Some member, as `draw` would pick it, or NULL.
const Value *closure_draw(Evaluator *e, const Value *closure, size_t attempt);

// laws.c

// \forall x : set @ x \in other
Belief has_no_member_outside(Evaluator *e, const Value *set, const Value *other);

// No key at `side` has two partners.
Belief has_no_fork(Evaluator *e, const Value *relation, size_t side);

// Whether `value` is in some set of a family, or in every one.
Belief is_in_family(Evaluator *e, const Value *value, const Value *family, bool in_every);
