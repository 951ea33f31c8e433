// Moves that put a member into a set, or take one out.
#include "machine/local/moves.h"
#include "support/tunables.h"
#include "template/build.h"
#include "template/declared.h"
#include "zeval/sets/sets.h"

// A sequence grows as far as the pair's index, or closes the gap that the pair leaves.
static const Value *edited_sequence(Mover *m, const Term *place, const Value *sequence, const Value *pair, bool is_in) {
    const Integer index = pair->items[0]->integer;
    if (index.big || index.small < 1 || (size_t)index.small > sequence->count + TUNE_MOVE_EXTENSION) {
        return NULL;
    }
    const size_t position = (size_t)index.small - 1;
    Values items = values_with_room(m->e, sequence->count + 1);
    for (size_t i = 0; i < sequence->count || i <= position; i++) {
        const Value *item = i < sequence->count ? sequence->items[i]->items[1] : NULL;
        item = i == position ? pair->items[1] : item;
        item = item ? item : mover_invent_part(m, place, 1);
        if (!item) {
            return NULL;
        }
        if (is_in || i != position) {
            VEC_PUSH(m->e->arena, &items, item);
        }
    }
    return make_sequence(m->e, sequence->type, items.items, items.count);
}

// `place` is a variable or a part of one. It stays a function, a total one or a sequence if it is declared so.
static void edit_place(Mover *m, const Term *place, const Value *member, bool is_in) {
    Evaluator *e = m->e;
    const Space *space = declared_space(mover_shape(m, place));
    const Value *set = mover_value(m, place);
    if (space && space->is_sequence && value_is_sequence(set)) {
        want_value(m, place, edited_sequence(m, place, set, member, is_in));
        return;
    }
    if (space && space->is_total && !is_in) {
        member = mover_pair(m, member->items[0], mover_invent_part(m, place, 1));
        is_in = true;
    }
    member = member ? settle(e, member, TUNE_SHORT_LIST) : NULL;
    if (member) {
        const Op adding = space && space->is_function ? TERM_OVERRIDE : TERM_UNION;
        const Value *const operands[] = {set, make_singleton(e, set->type, member)};
        want_value(m, place, operate(e, is_in ? adding : TERM_DIFFERENCE, set->type, operands, 2));
    }
}

// One condition of a membership: that `member` is in `set`, or is not.
typedef struct {
    const Term *set;
    const Value *member;
    bool is_in;
} Membership;

// Makes both conditions hold, or one fail.
static void want_both(Mover *m, Membership first, Membership second, bool truth) {
    const size_t side = truth ? 0 : mover_side(m, first.set, second.set);
    if (truth || side == 0) {
        want_member(m, first.set, first.member, first.is_in == truth);
    }
    if (truth || side == 1) {
        want_member(m, second.set, second.member, second.is_in == truth);
    }
}

// Removes the pairs that have `key` at `side`, last first so that a sequence's other indices stay.
static void want_no_pairs(Mover *m, const Term *relation, const Value *key, size_t side) {
    const Value *pairs = mover_value(m, relation);
    const Value *partners = pairs ? images(m->e, pairs, key, side) : NULL;
    for (size_t i = partners && partners->kind == VALUE_SET ? partners->count : 0; i-- > 0;) {
        want_member(m, relation, make_pair_on(m->e, side, key, partners->items[i]), false);
    }
}

// A partner that is in use often meets the other conditions on it already.
static void want_in_column(Mover *m, const Term *relation, const Value *key, size_t side) {
    const Value *pairs = mover_listed(m, relation);
    const Value *model = mover_roll(m, 2) ? mover_pick(m, pairs) : NULL;
    const Value *partner = model ? model->items[1 - side] : NULL;
    if (!partner) {
        const bool appends = side && mover_is_sequence(m, relation, pairs);
        partner = appends ? make_count(m->e, pairs->count + 1) : mover_invent_part(m, relation, 1 - side);
    }
    want_member(m, relation, partner ? make_pair_on(m->e, side, key, partner) : NULL, true);
}

static void want_in_display(Mover *m, const Term *display, const Value *member, bool is_in) {
    if (is_in) {
        want_value(m, display->args[mover_roll(m, display->count)], member);
    }
    for (size_t i = 0; !is_in && i < display->count; i++) {
        if (value_compare(mover_value(m, display->args[i]), member) == 0) {
            want_other_value(m, display->args[i]);
        }
    }
}

static void want_in_range(Mover *m, const Term *range, const Value *member, bool is_in) {
    Terms *terms = m->e->terms;
    const Term *number = term_number(terms, member->integer);
    want_truth(m,
               term_and(terms, term_binary(terms, TERM_LESS_EQUAL, range->args[0], number),
                        term_binary(terms, TERM_LESS_EQUAL, number, range->args[1])),
               is_in);
}

// y in R (| S |)  <=>  some x in S has (x, y) in R
static void want_in_image(Mover *m, const Term *const *args, const Value *member, bool is_in) {
    const Value *keys = mover_listed(m, args[1]);
    if (is_in) {
        const Value *key = mover_pick(m, keys);
        key = key ? key : mover_invent_part(m, args[0], 0);
        want_both(m, (Membership){args[1], key, true}, (Membership){args[0], mover_pair(m, key, member), true}, true);
    }
    for (size_t i = 0; !is_in && keys && i < keys->count; i++) {
        want_member(m, args[0], make_pair(m->e, keys->items[i], member), false);
    }
}

// (x, y) in R \oplus G  <=>  (x, y) in G  or  (x not in dom G and (x, y) in R)
static void want_in_override(Mover *m, const Term *const *args, const Value *pair, bool is_in) {
    if (!is_in || mover_side(m, args[0], args[1]) == 1) {
        want_member(m, args[1], pair, is_in);
    }
    const Term *overridden = term_unary(m->e->terms, TERM_DOMAIN, args[1]);
    const Term *kept = term_binary(m->e->terms, TERM_DOMAIN_SUBTRACT, overridden, args[0]);
    const Value *second = mover_value(m, args[1]);
    if (second && is_member(m->e, pair, second) == BELIEF_FALSE) {
        want_member(m, kept, pair, is_in);
    }
}

static void change_relation(Mover *m, const Term *set, const Value *member, bool is_in) {
    const Term *const *args = set->args;
    const Op op = set->op;
    switch (op) {
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
        (is_in ? want_in_column : want_no_pairs)(m, args[0], member, op == TERM_CODOMAIN);
        break;
    case TERM_INVERSE:
        want_member(m, args[0], make_pair(m->e, member->items[1], member->items[0]), is_in);
        break;
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        want_both(m, (Membership){args[1], member, true},
                  (Membership){args[0], member->items[0], op == TERM_DOMAIN_RESTRICT}, is_in);
        break;
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        want_both(m, (Membership){args[0], member, true},
                  (Membership){args[1], member->items[1], op == TERM_RANGE_RESTRICT}, is_in);
        break;
    case TERM_IMAGE:
        want_in_image(m, args, member, is_in);
        break;
    case TERM_OVERRIDE:
        want_in_override(m, args, member, is_in);
        break;
    case TERM_CLOSURE:
    case TERM_REFLEXIVE_CLOSURE:
        if (is_in) {
            want_member(m, args[0], member, true);
        } else {
            want_no_pairs(m, args[0], member->items[0], 0);
        }
        break;
    default:
        mover_shake(m, set);
    }
}

void want_member(Mover *m, const Term *set, const Value *member, bool is_in) {
    const Value *present = member && mover_may_change(m, set) ? mover_value(m, set) : NULL;
    if (!present || is_member(m->e, member, present) == belief_of(is_in)) {
        return;
    }
    const Term *const *args = set->args;
    switch (set->op) {
    case TERM_VARIABLE:
    case TERM_SELECT:
    case TERM_APPLY:
        edit_place(m, set, member, is_in);
        break;
    case TERM_NAMED:
        want_member(m, args[0], member, is_in);
        break;
    case TERM_IF:
        want_member(m, args[mover_belief(m, args[0]) == BELIEF_TRUE ? 1 : 2], member, is_in);
        break;
    case TERM_UNION:
        want_both(m, (Membership){args[0], member, false}, (Membership){args[1], member, false}, !is_in);
        break;
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        want_both(m, (Membership){args[0], member, true}, (Membership){args[1], member, set->op == TERM_INTERSECTION},
                  is_in);
        break;
    case TERM_SET:
        want_in_display(m, set, member, is_in);
        break;
    case TERM_RANGE:
        want_in_range(m, set, member, is_in);
        break;
    case TERM_COMPREHENSION:
        want_comprehended(m, set, member, is_in);
        break;
    default:
        change_relation(m, set, member, is_in);
    }
}

void want_included(Mover *m, const Term *part, const Term *whole, bool shrinks) {
    const Value *members = mover_listed(m, part);
    if (!members) {
        mover_shake(m, part);
        return;
    }
    const Value *room = members->count > TUNE_MOVE_EXTENSION ? mover_listed(m, whole) : NULL;
    if (room && room->count + TUNE_MOVE_EXTENSION < members->count) {
        want_size(m, shrinks ? part : whole, integer_of((int64_t)(shrinks ? room : members)->count));
    }
    for (size_t i = members->count; i-- > 0;) {
        const Value *allowed = mover_value(m, whole);
        if (allowed && is_member(m->e, members->items[i], allowed) == BELIEF_FALSE) {
            want_member(m, shrinks ? part : whole, members->items[i], !shrinks);
        }
    }
}
