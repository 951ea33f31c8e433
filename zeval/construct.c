// A listed set is sorted by representation. That is enough to remove repeats among plain members; one that holds a
// symbolic set is compared with every other by its meaning.
#include "zeval/construct.h"

#include <assert.h>
#include <stdlib.h>

#include "support/tunables.h"
#include "zeval/sets/sets.h"

static const Value *keep(Evaluator *e, Value value) {
    return arena_copy(e->arena, &value, 1, sizeof value);
}

static bool are_plain(const Value *const *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!values[i]->is_plain) {
            return false;
        }
    }
    return true;
}

const Value *make_integer(Evaluator *e, Integer number) {
    const Value value = {.kind = VALUE_INTEGER, .is_plain = true, .integer = number};
    if (number.big || number.small < 0 || number.small >= SMALL_NUMBERS) {
        return keep(e, value);
    }
    if (!e->small_numbers[number.small]) {
        e->small_numbers[number.small] = keep(e, value);
    }
    return e->small_numbers[number.small];
}

const Value *make_count(Evaluator *e, size_t number) {
    return make_integer(e, integer_of((int64_t)number));
}

const Value *make_element(Evaluator *e, const Type *given, size_t index) {
    return keep(e, (Value){.kind = VALUE_ELEMENT, .is_plain = true, .type = given, .index = index});
}

const Value *make_branch(Evaluator *e, size_t index, const Value *payload) {
    const bool is_plain = !payload || payload->is_plain;
    return keep(e, (Value){.kind = VALUE_BRANCH, .is_plain = is_plain, .index = index, .payload = payload});
}

const Value *make_record(Evaluator *e, const Value *const *parts, size_t count) {
    return keep(e, (Value){.kind = VALUE_RECORD, .is_plain = are_plain(parts, count), .count = count, .items = parts});
}

const Value *make_pair(Evaluator *e, const Value *first, const Value *second) {
    return make_record(e, arena_copy(e->arena, (const Value *[]){first, second}, 2, sizeof first), 2);
}

const Value *make_pair_on(Evaluator *e, size_t side, const Value *key, const Value *other) {
    assert(side < 2);
    return side ? make_pair(e, other, key) : make_pair(e, key, other);
}

const Value *make_ordered_set(Evaluator *e, const Type *type, Values members) {
    const bool is_plain = are_plain(members.items, members.count);
    return keep(
        e,
        (Value){.kind = VALUE_SET, .is_plain = is_plain, .type = type, .count = members.count, .items = members.items});
}

static int compare_entries(const void *a, const void *b) {
    return value_compare(*(const Value *const *)a, *(const Value *const *)b);
}

void sort_distinct(Values *values) {
    size_t sorted = 1;
    while (sorted < values->count && value_compare(values->items[sorted - 1], values->items[sorted]) < 0) {
        sorted++;
    }
    if (sorted >= values->count) {
        return;
    }
    qsort((void *)values->items, values->count, sizeof *values->items, compare_entries);
    size_t kept = 1;
    for (size_t i = 1; i < values->count; i++) {
        if (value_compare(values->items[kept - 1], values->items[i])) {
            values->items[kept++] = values->items[i];
        }
    }
    values->count = kept;
}

static bool drop_equals(Evaluator *e, Values *values) {
    size_t kept = 0;
    for (size_t i = 0; i < values->count; i++) {
        Belief is_repeat = spend(e, kept) ? BELIEF_FALSE : BELIEF_ANY;
        for (size_t j = 0; j < kept && is_repeat == BELIEF_FALSE; j++) {
            is_repeat = is_equal(e, values->items[j], values->items[i]);
        }
        if (!belief_is_boolean(is_repeat)) {
            return fail_with(e, is_repeat);
        }
        if (is_repeat == BELIEF_FALSE) {
            values->items[kept++] = values->items[i];
        }
    }
    values->count = kept;
    return true;
}

const Value *make_set(Evaluator *e, const Type *type, Values members) {
    if (!spend(e, members.count)) {
        return NULL;
    }
    FOR_EACH (member, &members) {
        *member = settle(e, *member, TUNE_SHORT_LIST);
        if (!*member) {
            return NULL;
        }
    }
    sort_distinct(&members);
    return are_plain(members.items, members.count) || drop_equals(e, &members) ? make_ordered_set(e, type, members)
                                                                               : NULL;
}

const Value *make_singleton(Evaluator *e, const Type *type, const Value *member) {
    return make_ordered_set(e, type, (Values){.items = arena_copy(e->arena, &member, 1, sizeof member), .count = 1});
}

const Value *make_empty(Evaluator *e, const Type *type) {
    return make_ordered_set(e, type, (Values){0});
}

const Value *make_sequence(Evaluator *e, const Type *type, const Value *const *items, size_t count) {
    if (!spend(e, count)) {
        return NULL;
    }
    Values pairs = values_with_room(e, count);
    for (size_t i = 0; i < count; i++) {
        const Value *item = settle(e, items[i], TUNE_SHORT_LIST);
        if (!item) {
            return NULL;
        }
        VEC_PUSH(e->arena, &pairs, make_pair(e, make_count(e, i + 1), item));
    }
    return make_ordered_set(e, type, pairs);
}

const Value *make_intervals(Evaluator *e, Intervals intervals) {
    if (!intervals.count) {
        return make_empty(e, type_integer());
    }
    return keep(e, (Value){.kind = VALUE_INTERVALS,
                           .type = type_integer(),
                           .count = intervals.count,
                           .intervals = intervals.items});
}

const Value *make_table(Evaluator *e, const Type *type, Table table) {
    return keep(e, (Value){.kind = VALUE_TABLE, .type = type, .table = arena_copy(e->arena, &table, 1, sizeof table)});
}

const Value *make_operation(Evaluator *e, Op op, const Type *type, const Value *const *operands, size_t count) {
    const Value *const *items = arena_copy(e->arena, operands, count, sizeof *operands);
    return keep(e, (Value){.kind = VALUE_OPERATION, .op = op, .type = type, .count = count, .items = items});
}

const Value *make_closure(Evaluator *e, const Term *term) {
    if (!is_ready(e, term)) {
        e->interruptions++;
        return cannot_tell(e, "a name has no value");
    }
    const Value **captured = NEW_ARRAY(e->arena, const Value *, term->symbols.count);
    for (size_t i = 0; i < term->symbols.count; i++) {
        captured[i] = entry_of(e, term->symbols.items[i])->slot.value;
    }
    return keep(e, (Value){.kind = VALUE_CLOSURE, .type = term->type->element, .closure = {term, captured}});
}

Values values_with_room(Evaluator *e, size_t count) {
    return (Values){.items = NEW_ARRAY(e->arena, const Value *, count), .capacity = count};
}
