// What all moves need: dice, values, and the assignment of a variable.
#include "machine/local/moves.h"
#include "support/hash.h"
#include "support/tunables.h"
#include "template/build.h"
#include "template/declared.h"
#include "zeval/search/draw.h"
#include "zeval/sets/sets.h"

enum { RANDOM_ATTEMPT = 3 };

size_t mover_roll(Mover *m, size_t sides) {
    m->e->random_state = hash_mix(m->e->random_state, sides) + 1;
    return (size_t)(m->e->random_state >> 16) % sides;
}

static Register *movable_home(const Mover *m, const Term *symbol) {
    Register *home = symbol->op == TERM_VARIABLE ? register_of(m->machine, symbol) : NULL;
    return home && !home->is_held ? home : NULL;
}

// When the least recently changed of its variables was changed; SIZE_MAX if none may change.
static size_t rested_since(const Mover *m, const Term *term) {
    size_t earliest = SIZE_MAX;
    FOR_EACH (symbol, &term->symbols) {
        const Register *home = movable_home(m, *symbol);
        earliest = home && home->moved_at < earliest ? home->moved_at : earliest;
    }
    return earliest;
}

bool mover_may_change(Mover *m, const Term *term) {
    if (!m->requests || !spend(m->e, 1)) {
        return false;
    }
    m->requests--;
    return rested_since(m, term) != SIZE_MAX;
}

size_t mover_side(Mover *m, const Term *first, const Term *second) {
    const size_t a = rested_since(m, first);
    const size_t b = rested_since(m, second);
    if (a == SIZE_MAX || b == SIZE_MAX) {
        return a == SIZE_MAX;
    }
    return a == b || !mover_roll(m, TUNE_MOVE_WHIM_ODDS) ? mover_roll(m, 2) : b < a;
}

void mover_assign(Mover *m, const Term *variable, const Value *value) {
    Register *home = movable_home(m, variable);
    if (!home || !value) {
        return;
    }
    if (home->is_quantified) {
        register_assign(home, value);
        return;
    }
    VEC_PUSH(m->machine->arena, &m->undo, (SlotChange){home, home->value, home->moved_at});
    home->moved_at = m->clock;
    machine_set(m->machine, home->slot, value);
}

// Term.symbols is in no meaningful order, so the dice pick by hash.
void mover_shake(Mover *m, const Term *term) {
    const uint64_t salt = mover_roll(m, SIZE_MAX);
    const Term *chosen = NULL;
    FOR_EACH (symbol, &term->symbols) {
        if (movable_home(m, *symbol) && (!chosen || hash_mix(salt, (*symbol)->hash) < hash_mix(salt, chosen->hash))) {
            chosen = *symbol;
        }
    }
    if (chosen) {
        want_other_value(m, chosen);
    }
}

const Value *mover_value(Mover *m, const Term *expression) {
    return machine_value(m->machine, machine_compile(m->machine, expression));
}

const Value *mover_listed(Mover *m, const Term *set) {
    const Value *value = mover_value(m, set);
    return value ? list_set(m->e, value, TUNE_MOVE_LIST) : NULL;
}

Belief mover_belief(Mover *m, const Term *predicate) {
    return machine_belief(m->machine, machine_compile(m->machine, predicate));
}

static const Term *subsets_of(const Mover *m, const Term *set) {
    return set ? term_unary(m->e->terms, TERM_POWER, set) : NULL;
}

const Term *mover_shape(Mover *m, const Term *expression) {
    const Term *const *args = expression->args;
    switch (expression->op) {
    case TERM_VARIABLE:
        return register_of(m->machine, expression)->shape;
    case TERM_SELECT:
        return declared_part(mover_shape(m, args[0]), expression->index);
    case TERM_APPLY:
    case TERM_HEAD:
    case TERM_LAST:
        return declared_target(mover_shape(m, args[0]));
    case TERM_DOMAIN:
        return subsets_of(m, declared_source(mover_shape(m, args[0])));
    case TERM_CODOMAIN:
        return subsets_of(m, declared_target(mover_shape(m, args[0])));
    case TERM_NAMED:
    case TERM_UNION:
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
    case TERM_OVERRIDE:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
    case TERM_CONCATENATE:
        return mover_shape(m, args[0]);
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return mover_shape(m, args[1]);
    default:
        return NULL;
    }
}

const Value *mover_invent(Mover *m, const Term *shape, const Type *type) {
    const size_t attempt = mover_roll(m, 3) ? RANDOM_ATTEMPT : 0;
    const Value *set = shape ? mover_value(m, shape) : NULL;
    const Value *value = set ? draw(m->e, set, &(DrawRequest){0}, attempt) : NULL;
    set = value ? NULL : carrier_of(m->e, type);
    return set ? draw(m->e, set, &(DrawRequest){0}, attempt) : value;
}

const Value *mover_pick(Mover *m, const Value *set) {
    return set && set->kind == VALUE_SET && set->count ? set->items[mover_roll(m, set->count)] : NULL;
}

const Value *mover_invent_part(Mover *m, const Term *relation, size_t side) {
    const Term *shape = mover_shape(m, relation);
    return mover_invent(m, side ? declared_target(shape) : declared_source(shape),
                        relation->type->element->parts[side]);
}

const Value *mover_pair(Mover *m, const Value *first, const Value *second) {
    return first && second ? make_pair(m->e, first, second) : NULL;
}

bool mover_is_sequence(Mover *m, const Term *set, const Value *value) {
    const Space *space = declared_space(mover_shape(m, set));
    return space && space->is_sequence && value && value_is_sequence(value);
}
