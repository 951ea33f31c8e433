// Moves that give an expression a value.
#include "machine/local/moves.h"
#include "support/tunables.h"
#include "template/build.h"
#include "zeval/sets/sets.h"

static void want_integer(Mover *m, const Term *expression, Integer number) {
    want_value(m, expression, make_integer(m->e, number));
}

// Solves `expression = goal` for one operand, with the other as it is.
static void want_arithmetic(Mover *m, const Term *expression, Integer goal) {
    Arena *arena = m->e->arena;
    const Op op = expression->op;
    const bool is_division = op == TERM_DIVIDE || op == TERM_MODULO;
    const size_t side = is_division ? 0 : mover_side(m, expression->args[0], expression->args[1]);
    const Term *operand = expression->args[side];
    const Integer own = mover_value(m, operand)->integer;
    const Integer other = mover_value(m, expression->args[1 - side])->integer;
    if (op == TERM_ADD) {
        want_integer(m, operand, integer_subtract(arena, goal, other));
    } else if (op == TERM_SUBTRACT) {
        want_integer(m, operand, side ? integer_subtract(arena, other, goal) : integer_add(arena, goal, other));
    } else if (integer_is(other, 0) || !mover_roll(m, 4)) {
        mover_shake(m, expression);
    } else if (op == TERM_MULTIPLY) {
        want_integer(m, operand, integer_divide(arena, goal, other));
    } else if (op == TERM_DIVIDE) {
        want_integer(m, operand, integer_multiply(arena, goal, other));
    } else {
        const Integer multiple = integer_subtract(arena, own, integer_modulo(arena, own, other));
        want_integer(m, operand, integer_add(arena, multiple, goal));
    }
}

static void want_extreme(Mover *m, const Term *extreme, const Value *value) {
    const Value *members = mover_listed(m, extreme->args[0]);
    for (size_t i = 0; members && i < members->count; i++) {
        if (value_compare(members->items[i], value) * (extreme->op == TERM_MIN ? -1 : 1) > 0) {
            want_member(m, extreme->args[0], members->items[i], false);
        }
    }
    want_member(m, extreme->args[0], value, true);
}

static void want_application(Mover *m, const Term *application, const Value *value) {
    const Term *function = application->args[0];
    const Term *argument = application->args[1];
    const Value *keys = mover_side(m, function, argument) ? images(m->e, mover_value(m, function), value, 1) : NULL;
    const Value *key = mover_pick(m, keys);
    if (key) {
        want_value(m, argument, key);
        return;
    }
    key = mover_value(m, argument);
    const Value *old = make_pair(m->e, key, mover_value(m, application));
    want_member(m, function, make_pair(m->e, key, value), true);
    want_member(m, function, old, false);
}

static void want_component(Mover *m, const Term *selection, const Value *value) {
    const Value *record = mover_value(m, selection->args[0]);
    const Value **parts = arena_copy(m->e->arena, record->items, record->count, sizeof *parts);
    parts[selection->index] = value;
    want_value(m, selection->args[0], make_record(m->e, parts, record->count));
}

static const Value *segment(Mover *m, const Value *sequence, size_t start, size_t end) {
    Values items = {0};
    for (size_t i = start; i < end; i++) {
        VEC_PUSH(m->e->arena, &items, sequence->items[i]->items[1]);
    }
    return make_sequence(m->e, sequence->type, items.items, items.count);
}

// The operand that is not to change keeps its length, if it can.
static void want_concatenation(Mover *m, const Term *const *operands, const Value *sequence) {
    const size_t kept = 1 - mover_side(m, operands[0], operands[1]);
    const bool is_display = operands[1 - kept]->op == TERM_SEQUENCE;
    const size_t rigid = is_display ? 1 - kept : kept;
    const Value *own = mover_listed(m, operands[rigid]);
    const size_t length = own && own->count <= sequence->count ? own->count : sequence->count;
    const size_t cut = rigid ? sequence->count - length : length;
    want_value(m, operands[0], segment(m, sequence, 0, cut));
    want_value(m, operands[1], segment(m, sequence, cut, sequence->count));
}

static void want_members(Mover *m, const Term *set, const Value *value) {
    const Value *wanted = list_set(m->e, value, TUNE_SHORT_LIST);
    const Value *present = mover_listed(m, set);
    for (size_t i = present && present->count <= TUNE_MOVE_MEMBERS ? present->count : 0; i-- > 0;) {
        if (is_member(m->e, present->items[i], value) == BELIEF_FALSE) {
            m->requests += TUNE_MOVE_MEMBER_REQUESTS;
            want_member(m, set, present->items[i], false);
        }
    }
    for (size_t i = 0; wanted && i < wanted->count && i < TUNE_MOVE_MEMBERS; i++) {
        m->requests += TUNE_MOVE_MEMBER_REQUESTS;
        want_member(m, set, wanted->items[i], true);
    }
    if (!wanted || !present) {
        mover_shake(m, set);
    } else if (present->count > TUNE_MOVE_MEMBERS) {
        want_size(m, set, integer_of((int64_t)wanted->count));
    }
}

static bool is_large(Mover *m, const Value *set) {
    set = list_set(m->e, set, TUNE_SHORT_LIST);
    return !set || set->count > TUNE_MOVE_MEMBERS;
}

static void want_set(Mover *m, const Term *set, const Value *value) {
    const bool is_sequence = value_is_sequence(value);
    if (set->op == TERM_CONCATENATE && is_sequence) {
        want_concatenation(m, set->args, value);
    } else if ((set->op == TERM_SET || (set->op == TERM_SEQUENCE && is_sequence)) && value->kind == VALUE_SET &&
               value->count == set->count) {
        const size_t turn = set->op == TERM_SET ? mover_roll(m, set->count) : 0;
        for (size_t i = 0; i < set->count; i++) {
            const Value *member = value->items[(i + turn) % set->count];
            want_value(m, set->args[i], set->op == TERM_SET ? member : member->items[1]);
        }
    } else if (set->op == TERM_DOMAIN && is_large(m, value)) {
        want_domain(m, set->args[0], value);
    } else {
        want_members(m, set, value);
    }
}

static void want_conditional(Mover *m, const Term *conditional, const Value *value) {
    const bool is_then = mover_belief(m, conditional->args[0]) == BELIEF_TRUE;
    const bool flips = mover_side(m, conditional->args[is_then ? 1 : 2], conditional->args[0]);
    want_truth(m, conditional->args[0], is_then != flips);
    want_value(m, conditional->args[is_then != flips ? 1 : 2], value);
}

// The expression has a value, and so have its strict operands.
static void change_value(Mover *m, const Term *expression, const Value *value) {
    const Term *const *args = expression->args;
    switch (expression->op) {
    case TERM_NAMED:
        want_value(m, args[0], value);
        break;
    case TERM_IF:
        want_conditional(m, expression, value);
        break;
    case TERM_TUPLE:
    case TERM_BINDING:
        for (size_t i = 0; i < expression->count; i++) {
            want_value(m, args[i], value->items[i]);
        }
        break;
    case TERM_BRANCH:
        want_value(m, args[0], expression->index == value->index ? value->payload : NULL);
        break;
    case TERM_SELECT:
        want_component(m, expression, value);
        break;
    case TERM_NEGATE:
        want_integer(m, args[0], integer_negate(m->e->arena, value->integer));
        break;
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_DIVIDE:
    case TERM_MODULO:
        want_arithmetic(m, expression, value->integer);
        break;
    case TERM_SIZE:
        want_size(m, args[0], value->integer);
        break;
    case TERM_MIN:
    case TERM_MAX:
        want_extreme(m, expression, value);
        break;
    case TERM_APPLY:
        want_application(m, expression, value);
        break;
    case TERM_HEAD:
    case TERM_LAST: {
        const Value *items = mover_listed(m, args[0]);
        const size_t index = items && expression->op == TERM_LAST ? items->count : 1;
        want_member(m, args[0], make_pair(m->e, make_count(m->e, index), value), true);
        break;
    }
    default:
        if (expression->type->kind == TYPE_SET) {
            want_set(m, expression, value);
        } else {
            mover_shake(m, expression);
        }
    }
}

void want_value(Mover *m, const Term *expression, const Value *value) {
    if (!value || !mover_may_change(m, expression)) {
        return;
    }
    want_defined(m, expression);
    const Value *present = mover_value(m, expression);
    if (!present || is_equal(m->e, present, value) == BELIEF_TRUE) {
        return;
    }
    if (expression->op == TERM_VARIABLE) {
        mover_assign(m, expression, settle(m->e, value, TUNE_SHORT_LIST));
    } else {
        change_value(m, expression, value);
    }
}

void want_other_value(Mover *m, const Term *expression) {
    const Value *present = mover_may_change(m, expression) ? mover_value(m, expression) : NULL;
    if (present && present->kind == VALUE_SET) {
        want_resized(m, expression, !present->count || mover_roll(m, 3));
        return;
    }
    if (present && term_is_record(expression)) {
        want_other_value(m, expression->args[mover_roll(m, expression->count)]);
        return;
    }
    for (size_t i = 0; present && i < TUNE_MOVE_DRAWS; i++) {
        const Value *value = mover_invent(m, mover_shape(m, expression), expression->type);
        if (value && value_compare(value, present)) {
            want_value(m, expression, value);
            return;
        }
    }
}

void want_defined(Mover *m, const Term *term) {
    Terms *terms = m->e->terms;
    if (term->is_total || mover_value(m, term) || !mover_may_change(m, term)) {
        return;
    }
    const Term *const *args = term->args;
    for (size_t i = 0; i < (term->op == TERM_NAMED ? 1 : term->count) && !term_is_binder(term); i++) {
        if (args[i]->type) {
            want_defined(m, args[i]);
        }
    }
    if (mover_value(m, term)) {
        return;
    }
    const Term *domain = term->op == TERM_APPLY ? term_unary(terms, TERM_DOMAIN, args[0]) : NULL;
    if (domain && mover_belief(m, term_binary(terms, TERM_MEMBER, args[1], domain)) == BELIEF_FALSE) {
        want_truth(m, term_binary(terms, TERM_MEMBER, args[1], domain), true);
    } else if (term->op == TERM_BRANCH) {
        const Term *payloads = terms_branch_domain(terms, term->type, term->index);
        want_truth(m, term_binary(terms, TERM_MEMBER, args[0], payloads), true);
    } else if (term->count == 1 && args[0]->type && args[0]->type->kind == TYPE_SET && term->op != TERM_NAMED) {
        want_resized(m, args[0], true);
    } else {
        mover_shake(m, term);
    }
}
