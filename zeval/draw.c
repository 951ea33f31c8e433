// A draw follows the structure of the set. The first attempts are typical, least and the other extreme; then random.
#include "zeval/draw.h"

#include "support/hash.h"
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/elements.h"
#include "zeval/sets.h"

enum { TYPICAL, LEAST, OTHER_EXTREME, RANDOM };

typedef struct {
    Evaluator *e;
    size_t attempt;
    size_t depth;
    size_t spread; // how many distinct values the enclosing collection needs
} Hand;

static const Value *draw_from(Hand hand, const Value *set, const Wish *wish);

static size_t roll(Evaluator *e, size_t sides) {
    e->dice = hash_mix(e->dice, sides) + 1;
    return (size_t)(e->dice >> 16) % sides;
}

static const Value *draw_part(Hand hand, const Value *set) {
    hand.depth++;
    return set && hand.depth < TUNE_DRAW_DEPTH && spend(hand.e, 2) ? draw_from(hand, set, &(Wish){0}) : NULL;
}

size_t preferred_position(Evaluator *e, const Value *set, size_t attempt) {
    if (set->count < 2 || attempt == LEAST) {
        return 0;
    }
    if (attempt != TYPICAL) {
        return attempt == OTHER_EXTREME ? set->count - 1 : roll(e, set->count);
    }
    if (set->type->kind == TYPE_GIVEN && !carrier_size(e, set->type) && VEC_LAST(set)->index >= e->first_fresh &&
        e->has_inventory) {
        return set->count - 1;
    }
    const bool is_integer = set->type->kind == TYPE_INTEGER;
    const size_t first = is_integer ? lower_bound(set, make_count(e, 1), false) : set->type->kind == TYPE_SET;
    const size_t choices = is_integer && set->count - first > TUNE_DRAW_SPREAD ? TUNE_DRAW_SPREAD : set->count - first;
    return choices ? first + e->variety++ % choices : 0;
}

static Integer random_integer(Hand hand, Interval hull) {
    Evaluator *e = hand.e;
    const Integer near = integer_of((int64_t)roll(e, 3) - 1);
    const size_t kind = roll(e, 8);
    if (kind < 2 && e->numerals.count) {
        return integer_add(e->arena, e->numerals.items[roll(e, e->numerals.count)]->integer, near);
    }
    if (kind == 2 && hull.has_high) {
        return integer_add(e->arena, hull.high, near);
    }
    const Integer small = integer_of((int64_t)roll(e, 4 + hand.spread + hand.attempt / 2));
    if (hull.has_low && integer_sign(hull.low) >= 0) {
        return integer_add(e->arena, hull.low, small);
    }
    return kind < 5 ? integer_negate(e->arena, small) : small;
}

static const Value *draw_integer(Hand hand, Intervals intervals) {
    Evaluator *e = hand.e;
    const Interval hull = intervals_hull(intervals);
    Integer wanted = {0};
    if (hand.attempt == TYPICAL) {
        const Integer step =
            integer_of((int64_t)(e->variety++ % (hand.spread > TUNE_DRAW_SPREAD ? hand.spread : TUNE_DRAW_SPREAD)));
        wanted = integer_add(e->arena, intervals_nearest(intervals, integer_of(1)), step);
        wanted = intervals_contain(intervals, wanted) ? wanted : integer_subtract(e->arena, hull.high, step);
    } else if (hand.attempt == OTHER_EXTREME) {
        wanted = hull.has_high ? hull.high : integer_of(hull.has_low ? 1 : -1);
    } else if (hand.attempt != LEAST) {
        wanted = random_integer(hand, hull);
    }
    return make_integer(e, intervals_nearest(intervals, wanted));
}

static const Value *draw_element(Hand hand, const Type *given) {
    Evaluator *e = hand.e;
    if (hand.attempt == TYPICAL || hand.attempt == OTHER_EXTREME || (hand.attempt != LEAST && !roll(e, 3))) {
        return fresh_element(e, given);
    }
    const Values known = elements_in_play(e, given);
    return known.count ? known.items[hand.attempt == LEAST ? 0 : roll(e, known.count)] : fresh_element(e, given);
}

// Constants come first, unless the value is still shallow, and the attempt is random or many values are needed.
static const Value *draw_branch(Hand hand, const Type *type) {
    Evaluator *e = hand.e;
    const size_t count = type->free->branches.count;
    const size_t start = hand.attempt == TYPICAL ? e->variety++ : hand.attempt == LEAST ? 0 : roll(e, count);
    const bool wants_payload =
        hand.attempt == TYPICAL && hand.spread > TUNE_DRAW_SPREAD && !type->free->is_enumeration && hand.depth < 2;
    const bool wants_constant = !wants_payload && (hand.attempt <= LEAST || hand.depth > 2 + hand.attempt / 8);
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t index = (start + i) % count;
        if (!type->free->branches.items[index].payload && wants_payload && i < count) {
            continue;
        }
        if (!type->free->branches.items[index].payload) {
            return make_branch(e, index, NULL);
        }
        const Value *domain = wants_constant && i < count ? NULL : branch_domain(e, type, index);
        const Value *payload = draw_part(hand, domain);
        if (payload && is_member(e, payload, domain) == BELIEF_TRUE) {
            return make_branch(e, index, payload);
        }
    }
    return NULL;
}

static const Value *draw_tuple(Hand hand, const Value *product) {
    const Value **parts = NEW_ARRAY(hand.e->arena, const Value *, product->count);
    for (size_t i = 0; i < product->count; i++) {
        parts[i] = draw_from(hand, product->items[i], &(Wish){0});
        if (!parts[i]) {
            return NULL;
        }
    }
    return make_record(hand.e, parts, product->count);
}

static size_t draw_size(Hand hand, const Space *space, const Wish *wish) {
    static const size_t sizes[] = {[TYPICAL] = 2, [LEAST] = 0, [OTHER_EXTREME] = 1};
    size_t size = hand.attempt < RANDOM ? sizes[hand.attempt] : roll(hand.e, hand.depth ? 3 : 4 + hand.attempt / 8);
    size = hand.depth > 3 ? 0 : hand.depth && hand.attempt == TYPICAL ? 1 : size;
    size = space->is_nonempty && !size ? 1 : size;
    const Integer wished =
        wish->sizes.count ? intervals_nearest(wish->sizes, integer_of((int64_t)size)) : integer_of(-1);
    return wished.big || wished.small < 0 || wished.small > TUNE_DRAW_MEMBERS ? size : (size_t)wished.small;
}

static const Value *narrowed(Evaluator *e, const Value *set, const Value *within) {
    const Value *both = within ? combine(e, TERM_INTERSECTION, within, set) : NULL;
    return both ? both : set;
}

static Values members_of(Evaluator *e, const Value *set) {
    Values members = {0};
    set = set ? list_set(e, set, TUNE_SHORT_LIST) : NULL;
    if (set) {
        VEC_APPEND(e->arena, &members, set);
    }
    return members;
}

// Tries to bring `members` up to `size` distinct ones. Only the typical attempt is likely to fill a large set.
static void fill(Hand hand, Values *members, const Value *source, size_t size) {
    hand.spread = size;
    for (size_t round = 0; round < TUNE_DRAW_RETRIES && members->count < size; round++) {
        hand.attempt = size > TUNE_DRAW_SPREAD && !round ? TYPICAL
                       : round && hand.attempt < RANDOM  ? RANDOM
                                                         : hand.attempt;
        for (size_t missing = size - members->count; missing > 0; missing--) {
            const Value *member = draw_part(hand, source);
            if (!member) {
                break;
            }
            VEC_PUSH(hand.e->arena, members, member);
        }
        sort_distinct(members);
    }
}

// Pairs each key with a value: first those that the range must hold, then drawn ones.
static const Value *pair_up(Hand hand, const Value *set, const Wish *wish, Values keys) {
    Evaluator *e = hand.e;
    const Space *space = space_of(set->op);
    const Value *target = narrowed(e, set->items[set->count - 1], wish->within[1]);
    Values values = members_of(e, space->is_surjective ? target : wish->including[1]);
    if (space->is_injective) {
        fill(hand, &values, target, keys.count);
    }
    const size_t turn = hand.attempt >= RANDOM && values.count ? roll(e, values.count) : 0;
    const bool is_constant = hand.attempt == OTHER_EXTREME || (hand.attempt >= RANDOM && !roll(e, 4));
    const Value *value = NULL;
    Values pairs = members_of(e, wish->including[WHOLE]);
    const Value *taken = pairs.count && space->is_function ? column_of(e, wish->including[WHOLE], 0) : NULL;
    for (size_t i = 0; i < keys.count; i++) {
        value = i < values.count       ? values.items[(i + turn) % values.count]
                : value && is_constant ? value
                                       : draw_part(hand, target);
        if (value && (!taken || is_member(e, keys.items[i], taken) == BELIEF_FALSE)) {
            VEC_PUSH(e->arena, &pairs, make_pair(e, keys.items[i], value));
        }
    }
    return make_set(e, set->type->element, pairs);
}

static const Value *draw_table(Hand hand, const Value *set, const Wish *wish, const Value *domain) {
    Evaluator *e = hand.e;
    const Type *type = set->type->element;
    if (space_of(set->op)->is_injective) {
        return type_equal(type->parts[0], type->parts[1]) ? operate(e, TERM_IDENTITY, type, &domain, 1) : NULL;
    }
    Values keys = {0};
    fill(hand, &keys, domain, hand.attempt < RANDOM ? 0 : roll(e, 4));
    const Value *usual = draw_part(hand, narrowed(e, set->items[1], wish->within[1]));
    const Value *exceptions = usual ? pair_up(hand, set, wish, keys) : NULL;
    if (!exceptions) {
        return NULL;
    }
    const Value *constant = make_table(e, type, (Table){domain, usual, make_empty(e, type)});
    return operate(e, TERM_OVERRIDE, type, (const Value *[]){constant, exceptions}, 2);
}

static const Value *draw_relation(Hand hand, const Value *set, const Wish *wish, size_t size) {
    Evaluator *e = hand.e;
    const Space *space = space_of(set->op);
    const Value *needed = space->is_total ? set->items[0] : wish->including[0];
    if (needed && !list_set(e, needed, TUNE_SHORT_LIST)) {
        return space->is_sequence ? NULL : draw_table(hand, set, wish, needed);
    }
    Values keys = members_of(e, needed);
    const size_t values = members_of(e, space->is_surjective ? set->items[1] : wish->including[1]).count;
    size = size > values ? size : values;
    if (space->is_sequence) {
        const Integer last = keys.count ? VEC_LAST(&keys)->integer : integer_of(0);
        const bool is_fixed = wish->within[0] || (!last.big && last.small > (int64_t)size);
        const Interval indices = interval_between(integer_of(1), is_fixed ? last : integer_of((int64_t)size));
        const Value *listed = list_set(e, make_intervals(e, intervals_of(e->arena, indices)), TUNE_DRAW_MEMBERS);
        return listed ? pair_up(hand, set, wish, members_of(e, listed)) : NULL;
    }
    if (!space->is_total) {
        fill(hand, &keys, narrowed(e, set->items[0], wish->within[0]), size);
    }
    if (!space->is_function && keys.count && hand.attempt >= RANDOM && roll(e, 2)) {
        VEC_PUSH(e->arena, &keys, keys.items[roll(e, keys.count)]);
    }
    return pair_up(hand, set, wish, keys);
}

static const Value *draw_collection(Hand hand, const Value *set, const Wish *wish) {
    Evaluator *e = hand.e;
    const Space *space = space_of(set->op);
    const size_t size = draw_size(hand, space, wish);
    const Value *within = wish->within[WHOLE];
    const Value *base = set->items[0];
    if (!space->is_arrow && !space->is_sequence && is_operation(base, TERM_PRODUCT) && base->count == 2) {
        set = make_operation(e, TERM_REL, set->type, base->items, 2);
        space = space_of(TERM_REL);
    }
    if ((space->is_arrow || space->is_sequence) && !within) {
        return draw_relation(hand, set, wish, size);
    }
    Values members = members_of(e, wish->including[WHOLE]);
    fill(hand, &members, space->is_arrow || space->is_sequence ? within : narrowed(e, base, within), size);
    return make_set(e, set->type->element, members);
}

// Draws from a set that includes this one, until a member turns up.
static const Value *draw_within(Hand hand, const Value *set, const Value *wider, const Wish *wish) {
    const Value *value = NULL;
    for (size_t i = 0; wider && i < TUNE_DRAW_RETRIES && spend(hand.e, 1); i++) {
        value = draw_from(hand, wider, wish);
        if (value && is_member(hand.e, value, set) == BELIEF_TRUE) {
            break;
        }
        hand.attempt += hand.attempt || i;
    }
    return value;
}

static const Value *draw_from_operation(Hand hand, const Value *set, const Wish *wish) {
    Evaluator *e = hand.e;
    switch (set->op) {
    case TERM_CARRIER:
        return set->type->kind == TYPE_GIVEN ? draw_element(hand, set->type) : draw_branch(hand, set->type);
    case TERM_PRODUCT:
        return draw_tuple(hand, set);
    case TERM_UNION:
        return draw_from(hand, set->items[hand.attempt < RANDOM ? hand.attempt % 2 : roll(e, 2)], wish);
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        return draw_within(hand, set, set->items[0], wish);
    case TERM_DOMAIN:
    case TERM_CODOMAIN: {
        const Value *pair = draw_part(hand, set->items[0]);
        return pair ? pair->items[set->op == TERM_CODOMAIN] : NULL;
    }
    default:
        return space_of(set->op) ? draw_collection(hand, set, wish)
                                 : draw_within(hand, set, carrier_of(e, set->type), wish);
    }
}

static const Value *draw_from(Hand hand, const Value *set, const Wish *wish) {
    Evaluator *e = hand.e;
    switch (set->kind) {
    case VALUE_SET:
        if (hand.attempt == TYPICAL && set->count && hand.spread > 1) {
            return set->items[e->variety++ % set->count];
        }
        return set->count ? set->items[preferred_position(e, set, hand.attempt)] : NULL;
    case VALUE_INTERVALS:
        return draw_integer(hand, intervals_in(set));
    case VALUE_TABLE: {
        const Value *key = draw_part(hand, set->table->domain);
        const Value *value = key ? apply(e, set, key) : NULL;
        return value ? make_pair(e, key, value) : NULL;
    }
    case VALUE_CLOSURE: {
        const Value *member = closure_draw(e, set, hand.attempt);
        if (member) {
            note_elements(e, member);
        }
        return member;
    }
    default:
        return draw_from_operation(hand, set, wish);
    }
}

const Value *draw(Evaluator *e, const Value *set, const Wish *wish, size_t attempt) {
    const size_t elements = take_inventory(e);
    if (!descend(e)) {
        return NULL;
    }
    const Value *value = draw_from((Hand){.e = e, .attempt = attempt}, set, wish);
    if (value && wish->fields.count) {
        const Value **parts = arena_copy(e->arena, value->items, value->count, sizeof *parts);
        for (size_t i = 0; i < value->count; i++) {
            parts[i] = wish->fields.items[i] ? wish->fields.items[i] : parts[i];
        }
        value = make_record(e, parts, value->count);
    }
    e->depth--;
    e->elements.count = elements;
    return value;
}
