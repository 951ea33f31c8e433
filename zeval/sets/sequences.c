// The operators and atoms on sequences. Each lists its operands. If one is no sequence, an operator is undefined and an
// atom is false.
#include "support/tunables.h"
#include "zeval/sets/sets.h"

static const Value *list_finite(Evaluator *e, const Value *set) {
    return is_finite(e, set) == BELIEF_FALSE ? undefined(e, "an infinite set is used as a sequence")
                                             : list_set(e, set, TUNE_LIST_LIMIT);
}

static const Value *list_sequence(Evaluator *e, const Value *set) {
    set = list_finite(e, set);
    if (!set || !spend(e, set->count / 4)) {
        return NULL;
    }
    return value_is_sequence(set) ? set : undefined(e, "an operand is not a sequence");
}

static const Value *item_at(const Value *sequence, size_t position) {
    return sequence->items[position]->items[1];
}

static void add_items(Evaluator *e, Values *items, const Value *pairs, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        VEC_PUSH(e->arena, items, item_at(pairs, i));
    }
}

static bool add_sequence(Evaluator *e, Values *items, const Value *set) {
    set = list_sequence(e, set);
    if (set) {
        add_items(e, items, set, 0, set->count);
    }
    return set;
}

// The second parts of some listed pairs, as a sequence.
static const Value *squashed(Evaluator *e, const Value *pairs, size_t from, size_t to) {
    Values items = values_with_room(e, to - from);
    add_items(e, &items, pairs, from, to);
    return make_sequence(e, pairs->type, items.items, items.count);
}

static const Value *squash(Evaluator *e, const Value *function) {
    function = list_finite(e, function);
    const Belief is_one = function ? is_function(e, function, 0) : e->fault;
    if (is_one != BELIEF_TRUE || !function) {
        return is_one == BELIEF_FALSE ? undefined(e, "an operand of squash is not a function") : fail_with(e, is_one);
    }
    return squashed(e, function, 0, function->count);
}

static const Value *take_part(Evaluator *e, Op op, const Value *sequence) {
    if (!sequence->count) {
        return undefined(e, "a sequence is empty");
    }
    if (op == TERM_HEAD || op == TERM_LAST) {
        return item_at(sequence, op == TERM_HEAD ? 0 : sequence->count - 1);
    }
    return squashed(e, sequence, op == TERM_TAIL, sequence->count - (op == TERM_FRONT));
}

const Value *operate_on_sequences(Evaluator *e, Op op, const Type *result, const Value *const *operands) {
    if (op == TERM_SQUASH) {
        return squash(e, operands[0]);
    }
    const Value *sequence = list_sequence(e, operands[op == TERM_EXTRACT]);
    if (!sequence) {
        return NULL;
    }
    Values items = {0};
    switch (op) {
    case TERM_CONCATENATE:
        add_items(e, &items, sequence, 0, sequence->count);
        if (!add_sequence(e, &items, operands[1])) {
            return NULL;
        }
        break;
    case TERM_REVERSE:
        for (size_t i = sequence->count; i-- > 0;) {
            VEC_PUSH(e->arena, &items, item_at(sequence, i));
        }
        break;
    case TERM_FLATTEN:
        for (size_t i = 0; i < sequence->count; i++) {
            if (!add_sequence(e, &items, item_at(sequence, i))) {
                return NULL;
            }
        }
        break;
    case TERM_FILTER:
    case TERM_EXTRACT: {
        const Value *kept = filter_set(e, sequence, op == TERM_FILTER, operands[op == TERM_FILTER], true);
        return kept ? squashed(e, kept, 0, kept->count) : NULL;
    }
    default:
        return take_part(e, op, sequence);
    }
    return make_sequence(e, result->element, items.items, items.count);
}

static Belief occurs_at(Evaluator *e, const Value *part, const Value *whole, size_t offset) {
    Belief all = BELIEF_TRUE;
    for (size_t i = 0; i < part->count && all != BELIEF_FALSE; i++) {
        if (!spend(e, 1)) {
            return BELIEF_ANY;
        }
        all = belief_and(all, is_equal(e, item_at(part, i), item_at(whole, offset + i)));
    }
    return all;
}

static bool is_no_sequence(Evaluator *e, const Value *set) {
    if (is_finite(e, set) == BELIEF_FALSE) {
        return true;
    }
    set = list_set(e, set, TUNE_LIST_LIMIT);
    return set && !value_is_sequence(set);
}

Belief compare_sequences(Evaluator *e, Op op, const Value *part, const Value *whole) {
    if (is_no_sequence(e, part) || is_no_sequence(e, whole)) {
        return BELIEF_FALSE;
    }
    part = list_sequence(e, part);
    whole = part ? list_sequence(e, whole) : NULL;
    if (!whole) {
        return e->fault;
    }
    if (part->count > whole->count) {
        return BELIEF_FALSE;
    }
    const size_t last = op == TERM_PREFIX ? 0 : whole->count - part->count;
    Belief any = BELIEF_FALSE;
    for (size_t offset = op == TERM_SUFFIX ? last : 0; offset <= last && any != BELIEF_TRUE; offset++) {
        any = belief_or(any, occurs_at(e, part, whole, offset));
    }
    return any;
}

const Value *list_segments(Evaluator *e, Segments segments, const Type *type, size_t limit) {
    const size_t total = segments.whole->count;
    const bool is_any_length = segments.length == SIZE_MAX;
    Values found = {0};
    for (size_t length = is_any_length ? 0 : segments.length;
         length <= total && (is_any_length || length == segments.length); length++) {
        for (size_t from = segments.is_suffix ? total - length : 0; from <= (segments.is_prefix ? 0 : total - length);
             from++) {
            VEC_PUSH(e->arena, &found, squashed(e, segments.whole, from, from + length));
            if (!VEC_LAST(&found) || found.count > limit) {
                return cannot_tell(e, "a sequence has too many segments");
            }
        }
    }
    return make_set(e, type, found);
}
