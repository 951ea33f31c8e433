// Questions about sets, and operations on them, for listed and symbolic sets alike.
//
// An operation is worked out at once where a listed operand makes that possible. Otherwise it stays symbolic, is
// asked pointwise, and is listed only on demand. A `side` is a position in a pair: 0 or 1.
#pragma once

#include "zeval/construct.h"

// membership.c

Belief is_member(Evaluator *e, const Value *value, const Value *set);

// The position of the first member of a listed set that is not below `value`; with `by_key`, whose first part is not.
size_t lower_bound(const Value *set, const Value *value, bool by_key);

// Whether a set evidently holds all values of its type.
bool is_everything(const Evaluator *e, const Value *set);

// comparison.c

Belief is_equal(Evaluator *e, const Value *a, const Value *b);
Belief is_subset(Evaluator *e, const Value *a, const Value *b);

// extent.c

Belief is_empty(Evaluator *e, const Value *set);
Belief is_finite(Evaluator *e, const Value *set);
const Value *size_of(Evaluator *e, const Value *set);

// listing.c

// The set as a VALUE_SET. It cannot be told if that takes more than `limit` members, or work out of proportion.
const Value *list_set(Evaluator *e, const Value *set, size_t limit);

// What an earlier list_set gave, or else `set`.
const Value *listed_if_known(const Evaluator *e, const Value *set);

// The value with every set in it listed that can be within `limit`.
const Value *settle(Evaluator *e, const Value *value, size_t limit);

// A set of integers as intervals.
bool as_intervals(Evaluator *e, const Value *set, size_t limit, Intervals *intervals);

// All tuples or bindings with a part from each of these listed sets.
const Value *list_product(Evaluator *e, const Type *type, const Value *const *sets, size_t count, size_t limit);

bool carrier_is_finite(const Evaluator *e, const Type *given);

// The size of a finite given set. It is 0 for an infinite one, and for a generic parameter that is empty.
size_t carrier_size(const Evaluator *e, const Type *given);
const Value *carrier_of(Evaluator *e, const Type *type);
const Value *branch_domain(Evaluator *e, const Type *free_type, size_t branch);

// algebra.c

// Any operator from sets to a set, whose members have `type`.
const Value *operate(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count);

// TERM_UNION, TERM_INTERSECTION or TERM_DIFFERENCE. Like the functions below, it passes on a missing operand.
const Value *combine(Evaluator *e, Op op, const Value *a, const Value *b);

enum { WHOLE = 2 };

// The members of a listed set whose part at `side`, or WHOLE, is in `other` or is not, as `wanted` says.
const Value *filter_set(Evaluator *e, const Value *set, size_t side, const Value *other, bool wanted);

// relations.c

// A relational operator worked out, or else left symbolic.
const Value *operate_on_relations(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count);

// The domain (0) or range (1).
const Value *column_of(Evaluator *e, const Value *relation, size_t side);
const Value *invert(Evaluator *e, const Value *relation);
const Value *iterate(Evaluator *e, const Value *relation, Integer count);

// The arguments at which a table has its usual value.
const Value *usual_arguments(Evaluator *e, const Table *table);

// images.c

// The set of what `relation` pairs with `key`, which stands at `side`.
const Value *images(Evaluator *e, const Value *relation, const Value *key, size_t side);

// The union of the images of a listed set of keys.
const Value *images_of_all(Evaluator *e, const Value *relation, const Value *keys, size_t side);
const Value *apply(Evaluator *e, const Value *relation, const Value *argument);

// spaces.c

Belief is_in_space(Evaluator *e, const Value *value, const Value *space);
const Value *list_space(Evaluator *e, const Value *space, size_t limit);

// Whether no key at `side` has two images.
Belief is_function(Evaluator *e, const Value *relation, size_t side);

// sequences.c

const Value *operate_on_sequences(Evaluator *e, Op op, const Type *result, const Value *const *operands);
Belief compare_sequences(Evaluator *e, Op op, const Value *part, const Value *whole);

// Some of the segments of a listed sequence.
typedef struct {
    const Value *whole;
    bool is_prefix;
    bool is_suffix;
    size_t length; // or SIZE_MAX for any
} Segments;

// `type` is that of a sequence.
const Value *list_segments(Evaluator *e, Segments segments, const Type *type, size_t limit);
