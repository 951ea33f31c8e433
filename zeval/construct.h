// Makes values in an evaluator's arena. Arrays are kept, not copied. A set's `type` is that of its members.
#pragma once

#include "zeval/evaluator.h"
#include "zeval/sets/intervals.h"

const Value *make_integer(Evaluator *e, Integer number);
const Value *make_count(Evaluator *e, size_t number);
const Value *make_element(Evaluator *e, const Type *given, size_t index);

// The caller knows that the payload lies in the constructor's domain.
const Value *make_branch(Evaluator *e, size_t index, const Value *payload);

const Value *make_record(Evaluator *e, const Value *const *parts, size_t count);
const Value *make_pair(Evaluator *e, const Value *first, const Value *second);

// The pair that has `key` at position `side`.
const Value *make_pair_on(Evaluator *e, size_t side, const Value *key, const Value *other);

// Of members that are distinct and in order.
const Value *make_ordered_set(Evaluator *e, const Type *type, Values members);

// Of any members, which it reorders. It fails if it cannot tell whether two are equal.
const Value *make_set(Evaluator *e, const Type *type, Values members);
const Value *make_singleton(Evaluator *e, const Type *type, const Value *member);
const Value *make_empty(Evaluator *e, const Type *type);

// `type` is that of the pairs.
const Value *make_sequence(Evaluator *e, const Type *type, const Value *const *items, size_t count);

const Value *make_intervals(Evaluator *e, Intervals intervals);
const Value *make_table(Evaluator *e, const Type *type, Table table);

// Copies the operands.
const Value *make_operation(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count);

// With the present values of the term's symbols.
const Value *make_closure(Evaluator *e, const Term *term);

// Sorts by value_compare, and drops what that finds equal.
void sort_distinct(Values *values);

// Room for `count` values, none yet.
Values values_with_room(Evaluator *e, size_t count);

static inline Intervals intervals_in(const Value *value) {
    return (Intervals){.items = (Interval *)value->intervals, .count = value->count};
}

static inline bool is_operation(const Value *value, Op op) {
    return value->kind == VALUE_OPERATION && value->op == op;
}
