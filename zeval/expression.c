// The value of each kind of expression, from those of its operands.
#include "support/tunables.h"
#include "template/inhabited.h"
#include "zeval/binders.h"
#include "zeval/sets/sets.h"

static const Value *literal_element(Evaluator *e, const Term *term) {
    return carrier_is_finite(e, term->type) && term->index >= carrier_size(e, term->type)
               ? cannot_tell(e, "an element lies outside its finite carrier")
               : make_element(e, term->type, term->index);
}

static const Value *basic_carrier(Evaluator *e, const Type *type) {
    if (type->kind == TYPE_INTEGER) {
        return make_intervals(e, intervals_of(e->arena, (Interval){0}));
    }
    const bool is_given = type->kind == TYPE_GIVEN;
    const size_t size = is_given ? carrier_size(e, type) : type->free->is_enumeration ? type->free->branches.count : 0;
    if (!size && !(is_given ? carrier_is_finite(e, type) : type_is_void(e->terms, type))) {
        return make_operation(e, TERM_CARRIER, type, NULL, 0);
    }
    if (!spend(e, size)) {
        return NULL;
    }
    Values members = values_with_room(e, size);
    for (size_t i = 0; i < size; i++) {
        VEC_PUSH(e->arena, &members, is_given ? make_element(e, type, i) : make_branch(e, i, NULL));
    }
    return make_ordered_set(e, type, members);
}

static const Value *construct(Evaluator *e, const Term *term, const Value *payload) {
    const Value *domain = branch_domain(e, term->type, term->index);
    const Belief inside = domain ? is_member(e, payload, domain) : e->fault;
    if (inside == BELIEF_FALSE) {
        return undefined(e, "a constructor is applied outside its domain");
    }
    return inside == BELIEF_TRUE ? make_branch(e, term->index, payload) : fail_with(e, inside);
}

static const Value *calculate(Evaluator *e, Op op, Integer a, Integer b) {
    const size_t bits = a.big || b.big ? integer_bits(a) + integer_bits(b) : 0;
    if (bits > TUNE_PRODUCT_BITS) {
        return cannot_tell(e, "a number is too large");
    }
    e->steps += bits / TUNE_BITS_PER_STEP;
    switch (op) {
    case TERM_ADD:
        return make_integer(e, integer_add(e->arena, a, b));
    case TERM_SUBTRACT:
        return make_integer(e, integer_subtract(e->arena, a, b));
    case TERM_MULTIPLY:
        return make_integer(e, integer_multiply(e->arena, a, b));
    case TERM_RANGE:
        return make_intervals(e, intervals_of(e->arena, interval_between(a, b)));
    default:
        if (integer_is(b, 0)) {
            return undefined(e, "a divisor is 0");
        }
        return make_integer(e, op == TERM_DIVIDE ? integer_divide(e->arena, a, b) : integer_modulo(e->arena, a, b));
    }
}

static const Value *extreme(Evaluator *e, Op op, const Value *set) {
    if (set->kind == VALUE_SET && set->count) {
        return set->items[op == TERM_MIN ? 0 : set->count - 1];
    }
    Intervals intervals = {0};
    if (!as_intervals(e, set, TUNE_LIST_LIMIT, &intervals)) {
        return NULL;
    }
    const Interval hull = intervals.count ? intervals_hull(intervals) : (Interval){0};
    if (op == TERM_MIN) {
        return hull.has_low ? make_integer(e, hull.low) : undefined(e, "a set has no least member");
    }
    return hull.has_high ? make_integer(e, hull.high) : undefined(e, "a set has no greatest member");
}

static const Value *apply_operator(Evaluator *e, const Term *term, const Value *const *operands) {
    const Op op = term->op;
    if (op == TERM_RANGE || (op_is(op, OP_ARITHMETIC) && op != TERM_NEGATE)) {
        return calculate(e, op, operands[0]->integer, operands[1]->integer);
    }
    if (op_is(op, OP_ON_SEQUENCES)) {
        return operate_on_sequences(e, op, term->type, operands);
    }
    switch (op) {
    case TERM_BRANCH:
        return construct(e, term, operands[0]);
    case TERM_SELECT:
        return operands[0]->items[term->index];
    case TERM_NEGATE:
        return make_integer(e, integer_negate(e->arena, operands[0]->integer));
    case TERM_SIZE:
        return size_of(e, operands[0]);
    case TERM_MIN:
    case TERM_MAX:
        return extreme(e, op, operands[0]);
    case TERM_APPLY:
        return apply(e, operands[0], operands[1]);
    case TERM_ITERATE:
        return iterate(e, operands[0], operands[1]->integer);
    default:
        return operate(e, op, term->type->element, operands, term->count);
    }
}

// A term with any number of operands.
static bool is_built(Op op) {
    return op == TERM_TUPLE || op == TERM_BINDING || op == TERM_SET || op == TERM_SEQUENCE || op == TERM_PRODUCT;
}

static const Value *build(Evaluator *e, const Term *term, Values parts) {
    switch (term->op) {
    case TERM_SET:
        return make_set(e, term->type->element, parts);
    case TERM_SEQUENCE:
        return make_sequence(e, term->type->element, parts.items, parts.count);
    case TERM_PRODUCT:
        return operate(e, TERM_PRODUCT, term->type->element, parts.items, parts.count);
    default:
        return make_record(e, parts.items, parts.count);
    }
}

const Value *value_from_operands(Evaluator *e, const Term *expression, const Value *const *operands) {
    if (!is_built(expression->op)) {
        return apply_operator(e, expression, operands);
    }
    const size_t count = expression->count;
    return build(e, expression, (Values){arena_copy(e->arena, operands, count, sizeof *operands), count, count});
}

static const Value *choose(Evaluator *e, const Term *term) {
    const Belief condition = belief_in(e, term->args[0]);
    return belief_is_boolean(condition) ? value_of(e, term->args[condition == BELIEF_TRUE ? 1 : 2])
                                        : fail_with(e, condition);
}

// A comprehension is strict in its declared sets, even if nothing ever looks at its members.
static const Value *comprehend(Evaluator *e, const Term *binder) {
    const Value *closure = make_closure(e, binder);
    for (size_t i = 0; closure && i < binder_count(binder); i++) {
        const Term *set = binder_set(binder, i);
        if (!set->is_total && !value_of(e, set) && e->fault == BELIEF_UNDEFINED) {
            return NULL;
        }
    }
    return closure;
}

const Value *compute_value(Evaluator *e, const Term *expression) {
    switch (expression->op) {
    case TERM_VARIABLE:
    case TERM_CONSTANT:
        e->interruptions++;
        return cannot_tell(e, "a name has no value");
    case TERM_NUMBER:
        return make_integer(e, expression->number);
    case TERM_ELEMENT:
        return literal_element(e, expression);
    case TERM_CARRIER:
        return basic_carrier(e, expression->type->element);
    case TERM_NATURALS:
    case TERM_POSITIVES:
        return make_intervals(e, intervals_of(e->arena, interval_from(integer_of(expression->op == TERM_POSITIVES))));
    case TERM_OPAQUE:
        return cannot_tell(e, expression->name);
    case TERM_NAMED:
        return value_of(e, expression->args[0]);
    case TERM_IF:
        return choose(e, expression);
    case TERM_COMPREHENSION:
    case TERM_LAMBDA:
        return comprehend(e, expression);
    case TERM_MU:
        return unique_value(e, expression);
    default:
        break;
    }
    if (is_built(expression->op)) {
        Values parts = values_with_room(e, expression->count);
        parts.count = expression->count;
        return values_of(e, expression->args, parts.count, parts.items) ? build(e, expression, parts) : NULL;
    }
    if (!expression->count) {
        return make_branch(e, expression->index, NULL);
    }
    const Value *operands[2] = {0};
    return values_of(e, expression->args, expression->count, operands) ? apply_operator(e, expression, operands) : NULL;
}
