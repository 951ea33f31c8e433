// A draw follows the structure of the set. The first attempts are typical, least and the other extreme; then random.
#include "zeval/search/draw.h"

#include "support/hash.h"
#include "support/tunables.h"
#include "zeval/binders.h"
#include "zeval/elements.h"
#include "zeval/sets/sets.h"

enum { TYPICAL, LEAST, OTHER_EXTREME, RANDOM };

typedef struct {
    Evaluator *e;
    size_t attempt;
    size_t depth;
    size_t spread; // how many distinct values the enclosing collection needs
} DrawState;

static const Value *draw_from(DrawState state, const Value *set, const DrawRequest *request);

static size_t roll(Evaluator *e, size_t sides) {
    e->random_state = hash_mix(e->random_state, sides) + 1;
    return (size_t)(e->random_state >> 16) % sides;
}

static const Value *draw_part(DrawState state, const Value *set) {
    state.depth++;
    return set && state.depth < TUNE_DRAW_DEPTH && spend(state.e, 2) ? draw_from(state, set, &(DrawRequest){0}) : NULL;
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

static Integer random_integer(DrawState state, Interval hull) {
    Evaluator *e = state.e;
    const Integer near = integer_of((int64_t)roll(e, 3) - 1);
    const size_t kind = roll(e, 8);
    if (kind < 2 && e->numerals.count) {
        return integer_add(e->arena, e->numerals.items[roll(e, e->numerals.count)]->integer, near);
    }
    if (kind == 2 && hull.has_high) {
        return integer_add(e->arena, hull.high, near);
    }
    const Integer small = integer_of((int64_t)roll(e, 4 + state.spread + state.attempt / 2));
    if (hull.has_low && integer_sign(hull.low) >= 0) {
        return integer_add(e->arena, hull.low, small);
    }
    return kind < 5 ? integer_negate(e->arena, small) : small;
}

static const Value *draw_integer(DrawState state, Intervals intervals) {
    Evaluator *e = state.e;
    const Interval hull = intervals_hull(intervals);
    Integer wanted = {0};
    if (state.attempt == TYPICAL) {
        const Integer step =
            integer_of((int64_t)(e->variety++ % (state.spread > TUNE_DRAW_SPREAD ? state.spread : TUNE_DRAW_SPREAD)));
        wanted = integer_add(e->arena, intervals_nearest(intervals, integer_of(1)), step);
        wanted = intervals_contain(intervals, wanted) ? wanted : integer_subtract(e->arena, hull.high, step);
    } else if (state.attempt == OTHER_EXTREME) {
        wanted = hull.has_high ? hull.high : integer_of(hull.has_low ? 1 : -1);
    } else if (state.attempt != LEAST) {
        wanted = random_integer(state, hull);
    }
    return make_integer(e, intervals_nearest(intervals, wanted));
}

static const Value *draw_element(DrawState state, const Type *given) {
    Evaluator *e = state.e;
    if (state.attempt == TYPICAL || state.attempt == OTHER_EXTREME || (state.attempt != LEAST && !roll(e, 3))) {
        return fresh_element(e, given);
    }
    const Values known = elements_in_play(e, given);
    return known.count ? known.items[state.attempt == LEAST ? 0 : roll(e, known.count)] : fresh_element(e, given);
}

// Constants come first, unless the value is still shallow, and the attempt is random or many values are needed.
static const Value *draw_branch(DrawState state, const Type *type) {
    Evaluator *e = state.e;
    const size_t count = type->free->branches.count;
    const size_t start = state.attempt == TYPICAL ? e->variety++ : state.attempt == LEAST ? 0 : roll(e, count);
    const bool wants_payload =
        state.attempt == TYPICAL && state.spread > TUNE_DRAW_SPREAD && !type->free->is_enumeration && state.depth < 2;
    const bool wants_constant = !wants_payload && (state.attempt <= LEAST || state.depth > 2 + state.attempt / 8);
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t index = (start + i) % count;
        if (!type->free->branches.items[index].payload && wants_payload && i < count) {
            continue;
        }
        if (!type->free->branches.items[index].payload) {
            return make_branch(e, index, NULL);
        }
        const Value *domain = wants_constant && i < count ? NULL : branch_domain(e, type, index);
        const Value *payload = draw_part(state, domain);
        if (payload && is_member(e, payload, domain) == BELIEF_TRUE) {
            return make_branch(e, index, payload);
        }
    }
    return NULL;
}

static const Value *draw_tuple(DrawState state, const Value *product) {
    const Value **parts = NEW_ARRAY(state.e->arena, const Value *, product->count);
    for (size_t i = 0; i < product->count; i++) {
        parts[i] = draw_from(state, product->items[i], &(DrawRequest){0});
        if (!parts[i]) {
            return NULL;
        }
    }
    return make_record(state.e, parts, product->count);
}

static size_t draw_size(DrawState state, const Space *space, const DrawRequest *request) {
    static const size_t sizes[] = {[TYPICAL] = 2, [LEAST] = 0, [OTHER_EXTREME] = 1};
    size_t size =
        state.attempt < RANDOM ? sizes[state.attempt] : roll(state.e, state.depth ? 3 : 4 + state.attempt / 8);
    size = state.depth > 3 ? 0 : state.depth && state.attempt == TYPICAL ? 1 : size;
    size = space->is_nonempty && !size ? 1 : size;
    const Integer requested =
        request->sizes.count ? intervals_nearest(request->sizes, integer_of((int64_t)size)) : integer_of(-1);
    return requested.big || requested.small < 0 || requested.small > TUNE_DRAW_MEMBERS ? size : (size_t)requested.small;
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
static void fill(DrawState state, Values *members, const Value *source, size_t size) {
    state.spread = size;
    for (size_t round = 0; round < TUNE_DRAW_RETRIES && members->count < size; round++) {
        state.attempt = size > TUNE_DRAW_SPREAD && !round ? TYPICAL
                        : round && state.attempt < RANDOM ? RANDOM
                                                          : state.attempt;
        for (size_t missing = size - members->count; missing > 0; missing--) {
            const Value *member = draw_part(state, source);
            if (!member) {
                break;
            }
            VEC_PUSH(state.e->arena, members, member);
        }
        sort_distinct(members);
    }
}

// Pairs each key with a value: first those that the range must hold, then drawn ones.
static const Value *pair_up(DrawState state, const Value *set, const DrawRequest *request, Values keys) {
    Evaluator *e = state.e;
    const Space *space = space_of(set->op);
    const Value *target = narrowed(e, set->items[set->count - 1], request->within[1]);
    Values values = members_of(e, space->is_surjective ? target : request->including[1]);
    if (space->is_injective) {
        fill(state, &values, target, keys.count);
    }
    const size_t turn = state.attempt >= RANDOM && values.count ? roll(e, values.count) : 0;
    const bool is_constant = state.attempt == OTHER_EXTREME || (state.attempt >= RANDOM && !roll(e, 4));
    const Value *value = NULL;
    Values pairs = members_of(e, request->including[WHOLE]);
    const Value *taken = pairs.count && space->is_function ? column_of(e, request->including[WHOLE], 0) : NULL;
    for (size_t i = 0; i < keys.count; i++) {
        value = i < values.count       ? values.items[(i + turn) % values.count]
                : value && is_constant ? value
                                       : draw_part(state, target);
        if (value && (!taken || is_member(e, keys.items[i], taken) == BELIEF_FALSE)) {
            VEC_PUSH(e->arena, &pairs, make_pair(e, keys.items[i], value));
        }
    }
    return make_set(e, set->type->element, pairs);
}

static const Value *draw_table(DrawState state, const Value *set, const DrawRequest *request, const Value *domain) {
    Evaluator *e = state.e;
    const Type *type = set->type->element;
    if (space_of(set->op)->is_injective) {
        return type_equal(type->parts[0], type->parts[1]) ? operate(e, TERM_IDENTITY, type, &domain, 1) : NULL;
    }
    Values keys = {0};
    fill(state, &keys, domain, state.attempt < RANDOM ? 0 : roll(e, 4));
    const Value *usual = draw_part(state, narrowed(e, set->items[1], request->within[1]));
    const Value *exceptions = usual ? pair_up(state, set, request, keys) : NULL;
    if (!exceptions) {
        return NULL;
    }
    const Value *constant = make_table(e, type, (Table){domain, usual, make_empty(e, type)});
    return operate(e, TERM_OVERRIDE, type, (const Value *[]){constant, exceptions}, 2);
}

static const Value *draw_relation(DrawState state, const Value *set, const DrawRequest *request, size_t size) {
    Evaluator *e = state.e;
    const Space *space = space_of(set->op);
    const Value *needed = space->is_total ? set->items[0] : request->including[0];
    if (needed && !list_set(e, needed, TUNE_SHORT_LIST)) {
        return space->is_sequence ? NULL : draw_table(state, set, request, needed);
    }
    Values keys = members_of(e, needed);
    const size_t values = members_of(e, space->is_surjective ? set->items[1] : request->including[1]).count;
    size = size > values ? size : values;
    if (space->is_sequence) {
        const Integer last = keys.count ? VEC_LAST(&keys)->integer : integer_of(0);
        const bool is_fixed = request->within[0] || (!last.big && last.small > (int64_t)size);
        const Interval indices = interval_between(integer_of(1), is_fixed ? last : integer_of((int64_t)size));
        const Value *listed = list_set(e, make_intervals(e, intervals_of(e->arena, indices)), TUNE_DRAW_MEMBERS);
        return listed ? pair_up(state, set, request, members_of(e, listed)) : NULL;
    }
    if (!space->is_total) {
        fill(state, &keys, narrowed(e, set->items[0], request->within[0]), size);
    }
    if (!space->is_function && keys.count && state.attempt >= RANDOM && roll(e, 2)) {
        VEC_PUSH(e->arena, &keys, keys.items[roll(e, keys.count)]);
    }
    return pair_up(state, set, request, keys);
}

static const Value *draw_collection(DrawState state, const Value *set, const DrawRequest *request) {
    Evaluator *e = state.e;
    const Space *space = space_of(set->op);
    const size_t size = draw_size(state, space, request);
    const Value *within = request->within[WHOLE];
    const Value *base = set->items[0];
    if (!space->is_arrow && !space->is_sequence && is_operation(base, TERM_PRODUCT) && base->count == 2) {
        set = make_operation(e, TERM_REL, set->type, base->items, 2);
        space = space_of(TERM_REL);
    }
    if ((space->is_arrow || space->is_sequence) && !within) {
        return draw_relation(state, set, request, size);
    }
    Values members = members_of(e, request->including[WHOLE]);
    fill(state, &members, space->is_arrow || space->is_sequence ? within : narrowed(e, base, within), size);
    return make_set(e, set->type->element, members);
}

// Draws from a set that includes this one, until a member turns up.
static const Value *draw_within(DrawState state, const Value *set, const Value *wider, const DrawRequest *request) {
    const Value *value = NULL;
    for (size_t i = 0; wider && i < TUNE_DRAW_RETRIES && spend(state.e, 1); i++) {
        value = draw_from(state, wider, request);
        if (value && is_member(state.e, value, set) == BELIEF_TRUE) {
            break;
        }
        state.attempt += state.attempt || i;
    }
    return value;
}

static const Value *draw_from_operation(DrawState state, const Value *set, const DrawRequest *request) {
    Evaluator *e = state.e;
    switch (set->op) {
    case TERM_CARRIER:
        return set->type->kind == TYPE_GIVEN ? draw_element(state, set->type) : draw_branch(state, set->type);
    case TERM_PRODUCT:
        return draw_tuple(state, set);
    case TERM_UNION:
        return draw_from(state, set->items[state.attempt < RANDOM ? state.attempt % 2 : roll(e, 2)], request);
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        return draw_within(state, set, set->items[0], request);
    case TERM_DOMAIN:
    case TERM_CODOMAIN: {
        const Value *pair = draw_part(state, set->items[0]);
        return pair ? pair->items[set->op == TERM_CODOMAIN] : NULL;
    }
    default:
        return space_of(set->op) ? draw_collection(state, set, request)
                                 : draw_within(state, set, carrier_of(e, set->type), request);
    }
}

static const Value *draw_from(DrawState state, const Value *set, const DrawRequest *request) {
    Evaluator *e = state.e;
    switch (set->kind) {
    case VALUE_SET:
        if (state.attempt == TYPICAL && set->count && state.spread > 1) {
            return set->items[e->variety++ % set->count];
        }
        return set->count ? set->items[preferred_position(e, set, state.attempt)] : NULL;
    case VALUE_INTERVALS:
        return draw_integer(state, intervals_in(set));
    case VALUE_TABLE: {
        const Value *key = draw_part(state, set->table->domain);
        const Value *value = key ? apply(e, set, key) : NULL;
        return value ? make_pair(e, key, value) : NULL;
    }
    case VALUE_CLOSURE: {
        const Value *member = closure_draw(e, set, state.attempt);
        if (member) {
            note_elements(e, member);
        }
        return member;
    }
    default:
        return draw_from_operation(state, set, request);
    }
}

const Value *draw(Evaluator *e, const Value *set, const DrawRequest *request, size_t attempt) {
    const size_t elements = take_inventory(e);
    if (!descend(e)) {
        return NULL;
    }
    const Value *value = draw_from((DrawState){.e = e, .attempt = attempt}, set, request);
    if (value && request->fields.count) {
        const Value **parts = arena_copy(e->arena, value->items, value->count, sizeof *parts);
        for (size_t i = 0; i < value->count; i++) {
            parts[i] = request->fields.items[i] ? request->fields.items[i] : parts[i];
        }
        value = make_record(e, parts, value->count);
    }
    e->depth--;
    e->elements.count = elements;
    return value;
}
