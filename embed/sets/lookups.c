// The members are sorted by their numbers.
#include "embed/sets/lookups.h"

#include "support/tunables.h"

#include <stdlib.h>

typedef struct {
    int64_t key;
    const Form *member;
} KeyedMember;

typedef VEC(KeyedMember) KeyedMembers;

static int compare_keys(const void *a, const void *b) {
    const int64_t left = ((const KeyedMember *)a)->key;
    const int64_t right = ((const KeyedMember *)b)->key;
    return (left > right) - (left < right);
}

// By their first parts if they `are_pairs`. None unless the list is long, and all are present and have a literal key.
static KeyedMembers sorted_members(Embedder *e, const Form *list, bool are_pairs, const Form *sought) {
    KeyedMembers members = {0};
    list = list->kind == FORM_SEQUENCE ? form_part(list, 0) : list;
    if (list->kind != FORM_LISTED || list->args.count < TUNE_LOOKUP_MEMBERS || sought->kind != FORM_SCALAR ||
        form_leaf(sought)->sort != SORT_INT || sought->variables.count) {
        return members;
    }
    for (size_t i = 0; i < list->args.count; i++) {
        const Form *member = form_part(list, i);
        const Form *key = are_pairs ? form_part(member, 0) : member;
        const SmtBounds bounds = key->kind == FORM_SCALAR ? form_leaf(key)->bounds : UNBOUNDED;
        if (list->leaves.items[i] != e->f->yes || !key->is_literal || bounds.low != bounds.high ||
            llabs(bounds.low) >= NO_BOUND) {
            return (KeyedMembers){0};
        }
        VEC_PUSH(e->arena, &members, (KeyedMember){bounds.low, member});
    }
    qsort(members.items, members.count, sizeof *members.items, compare_keys);
    return members;
}

// A power of two, so that a list and a longer version of it share most of their terms.
static size_t first_half(size_t count) {
    size_t half = 1;
    while (2 * half < count) {
        half *= 2;
    }
    return half;
}

static Smt is_in_runs(Embedder *e, const SmtBounds *runs, size_t count, Smt number) {
    if (count == 1) {
        return smt_between(e->f, smt_number(e->f, runs->low), number, smt_number(e->f, runs->high));
    }
    const size_t half = first_half(count);
    Smt is_low = smt_at_most(e->f, number, smt_number(e->f, runs[half - 1].high));
    Smt low = is_in_runs(e, runs, half, number);
    return smt_if(e->f, is_low, low, is_in_runs(e, runs + half, count - half, number));
}

static Smt is_a_key(Embedder *e, KeyedMembers members, Smt number) {
    SmtBounds *runs = NEW_ARRAY(e->arena, SmtBounds, members.count);
    size_t count = 0;
    FOR_EACH (member, &members) {
        if (!count || member->key > runs[count - 1].high + 1) {
            runs[count++].low = member->key;
        }
        runs[count - 1].high = member->key;
    }
    return is_in_runs(e, runs, count, number);
}

Smt lookup_member(Embedder *e, const Form *set, const Form *value) {
    const bool is_domain = set->kind == FORM_COLUMN && set->index == 0;
    const KeyedMembers members = sorted_members(e, is_domain ? form_part(set, 0) : set, is_domain, value);
    return members.count ? is_a_key(e, members, form_leaf(value)) : NULL;
}

static const Form *binary_search(Embedder *e, const KeyedMember *pairs, size_t count, Smt number) {
    if (count == 1) {
        return form_part(pairs->member, 1);
    }
    const size_t half = first_half(count);
    Smt is_low = smt_at_most(e->f, number, smt_number(e->f, pairs[half - 1].key));
    const Form *low = binary_search(e, pairs, half, number);
    return form_if(e, is_low, low, binary_search(e, pairs + half, count - half, number));
}

Partial lookup_result(Embedder *e, const Form *table, const Form *argument) {
    const KeyedMembers pairs = sorted_members(e, table, true, argument);
    bool is_function = pairs.count > 0;
    for (size_t i = 1; i < pairs.count; i++) {
        is_function = is_function && pairs.items[i - 1].key != pairs.items[i].key;
    }
    if (!is_function) {
        return (Partial){0};
    }
    const Form *result = binary_search(e, pairs.items, pairs.count, form_leaf(argument));
    return (Partial){result, is_a_key(e, pairs, form_leaf(argument))};
}
