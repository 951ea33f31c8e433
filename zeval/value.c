// Orders, walks and copies values by their representation. Nothing here needs an evaluator.
#include "zeval/value.h"

static int order(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_lists(const Value *const *a, size_t a_count, const Value *const *b, size_t b_count) {
    for (size_t i = 0; i < a_count && i < b_count; i++) {
        const int sign = value_compare(a[i], b[i]);
        if (sign) {
            return sign;
        }
    }
    return order(a_count, b_count);
}

static int compare_ends(bool has_a, Integer a, bool has_b, Integer b) {
    return has_a && has_b ? integer_compare(a, b) : order(has_a, has_b);
}

static int compare_intervals(const Value *a, const Value *b) {
    int sign = order(a->count, b->count);
    for (size_t i = 0; !sign && i < a->count; i++) {
        const Interval *x = &a->intervals[i];
        const Interval *y = &b->intervals[i];
        sign = compare_ends(x->has_low, x->low, y->has_low, y->low);
        sign = sign ? sign : compare_ends(x->has_high, x->high, y->has_high, y->high);
    }
    return sign;
}

// The address only separates two terms with one hash.
static int compare_closures(const Closure *a, const Closure *b) {
    if (a->term != b->term) {
        return a->term->hash != b->term->hash ? order(a->term->hash, b->term->hash)
                                              : order((uintptr_t)a->term, (uintptr_t)b->term);
    }
    return compare_lists(a->captured, a->term->symbols.count, b->captured, a->term->symbols.count);
}

static int compare_tables(const Table *a, const Table *b) {
    return compare_lists((const Value *[]){a->domain, a->usual, a->exceptions}, 3,
                         (const Value *[]){b->domain, b->usual, b->exceptions}, 3);
}

int value_compare(const Value *a, const Value *b) {
    if (a == b || !a || !b) {
        return order(a != NULL, b != NULL);
    }
    if (a->kind == VALUE_INTEGER && b->kind == VALUE_INTEGER && !a->integer.big && !b->integer.big) {
        return (a->integer.small > b->integer.small) - (a->integer.small < b->integer.small);
    }
    if (a->kind != b->kind || a->op != b->op) {
        return a->kind != b->kind ? order(a->kind, b->kind) : order(a->op, b->op);
    }
    if (a->type && a->type->hash != b->type->hash) {
        return order(a->type->hash, b->type->hash);
    }
    switch (a->kind) {
    case VALUE_INTEGER:
        return integer_compare(a->integer, b->integer);
    case VALUE_ELEMENT:
    case VALUE_BRANCH:
        return a->index != b->index ? order(a->index, b->index) : value_compare(a->payload, b->payload);
    case VALUE_TABLE:
        return compare_tables(a->table, b->table);
    case VALUE_INTERVALS:
        return compare_intervals(a, b);
    case VALUE_CLOSURE:
        return compare_closures(&a->closure, &b->closure);
    default:
        return compare_lists(a->items, a->count, b->items, b->count);
    }
}

const Value *value_next_part(const Value *value, size_t *position) {
    switch (value->kind) {
    case VALUE_BRANCH:
        return (*position)++ ? NULL : value->payload;
    case VALUE_RECORD:
    case VALUE_SET:
    case VALUE_OPERATION:
        return *position < value->count ? value->items[(*position)++] : NULL;
    case VALUE_TABLE: {
        const Value *const parts[] = {value->table->domain, value->table->usual, value->table->exceptions};
        return *position < COUNT_OF(parts) ? parts[(*position)++] : NULL;
    }
    case VALUE_CLOSURE:
        while (*position < value->closure.term->symbols.count) {
            const Value *captured = value->closure.captured[(*position)++];
            if (captured) {
                return captured;
            }
        }
        return NULL;
    default:
        return NULL;
    }
}

static const Value *const *copy_list(Arena *arena, const Value *const *items, size_t count, Map *copies,
                                     Arena *scratch) {
    const Value **list = NEW_ARRAY(arena, const Value *, count);
    for (size_t i = 0; i < count; i++) {
        list[i] = value_copy(arena, items[i], copies, scratch);
    }
    return list;
}

static const Interval *copy_intervals(Arena *arena, const Value *value) {
    Interval *list = arena_copy(arena, value->intervals, value->count, sizeof *list);
    for (size_t i = 0; i < value->count; i++) {
        list[i].low = integer_copy(arena, list[i].low);
        list[i].high = integer_copy(arena, list[i].high);
    }
    return list;
}

static const Table *copy_table(Arena *arena, const Table *table, Map *copies, Arena *scratch) {
    Table *copy = NEW(arena, Table);
    copy->domain = value_copy(arena, table->domain, copies, scratch);
    copy->usual = value_copy(arena, table->usual, copies, scratch);
    copy->exceptions = value_copy(arena, table->exceptions, copies, scratch);
    return copy;
}

const Value *value_copy(Arena *arena, const Value *value, Map *copies, Arena *scratch) {
    const bool is_shared = value && (value->kind >= VALUE_SET || value->kind == VALUE_BRANCH);
    const Value *known = is_shared ? map_get(copies, value) : NULL;
    if (!value || known) {
        return known;
    }
    Value *copy = arena_copy(arena, value, 1, sizeof *value);
    switch (value->kind) {
    case VALUE_INTEGER:
        copy->integer = integer_copy(arena, value->integer);
        break;
    case VALUE_ELEMENT:
    case VALUE_BRANCH:
        copy->payload = value_copy(arena, value->payload, copies, scratch);
        break;
    case VALUE_TABLE:
        copy->table = copy_table(arena, value->table, copies, scratch);
        break;
    case VALUE_INTERVALS:
        copy->intervals = copy_intervals(arena, value);
        break;
    case VALUE_CLOSURE:
        copy->closure.captured =
            copy_list(arena, value->closure.captured, value->closure.term->symbols.count, copies, scratch);
        break;
    default:
        copy->items = copy_list(arena, value->items, value->count, copies, scratch);
    }
    if (is_shared) {
        map_put(scratch, copies, value, copy);
    }
    return copy;
}

bool value_is_sequence(const Value *value) {
    if (value->kind != VALUE_SET) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        const Value *pair = value->items[i];
        if (pair->kind != VALUE_RECORD || pair->count != 2 || pair->items[0]->kind != VALUE_INTEGER ||
            !integer_is(pair->items[0]->integer, (int64_t)i + 1)) {
            return false;
        }
    }
    return true;
}
