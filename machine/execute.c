// Works out compiled terms. Only the order of evaluation is written here: what an operator means is in zeval.
#include "machine/state.h"
#include "support/tunables.h"
#include "zeval/sets/sets.h"

enum { MOST_LOOP_VARIABLES = 4 };

static void execute(Machine *machine, Compiled *compiled);

static inline Compiled *current(Machine *machine, Compiled *compiled) {
    if (!compiled->is_current) {
        execute(machine, compiled);
    }
    return compiled;
}

static inline Compiled *operand_at(Machine *machine, Compiled *compiled, size_t index) {
    if (!compiled->operands[index]) {
        compiled->operands[index] = machine_compile(machine, compiled->term->args[index]);
    }
    return compiled->operands[index];
}

static inline Compiled *result_at(Machine *machine, Compiled *compiled, size_t index) {
    return current(machine, operand_at(machine, compiled, index));
}

static inline const Value *boxed(Machine *machine, Compiled *result) {
    if (result->is_small && !result->value) {
        result->value = make_integer(machine->e, integer_of(result->small));
    }
    return result->value;
}

// Without a value, the evaluator's fault says why.
static void take_value(const Machine *machine, Compiled *compiled, const Value *value) {
    compiled->value = value;
    compiled->belief = value ? BELIEF_TRUE : machine->e->fault;
    compiled->is_small = value && value->kind == VALUE_INTEGER && !value->integer.big;
    compiled->small = compiled->is_small ? value->integer.small : 0;
}

static void take_fault(Compiled *compiled, Belief fault) {
    compiled->value = NULL;
    compiled->is_small = false;
    compiled->belief = fault == BELIEF_UNDEFINED ? BELIEF_UNDEFINED : BELIEF_ANY;
}

static void take_result(Compiled *compiled, const Compiled *result) {
    compiled->value = result->value;
    compiled->belief = result->belief;
    compiled->is_small = result->is_small;
    compiled->small = result->small;
}

static void interpret(Machine *machine, Compiled *compiled) {
    Evaluator *e = machine->e;
    const size_t mark = e->trail.count;
    machine_publish(machine, compiled->term);
    if (compiled->term->type) {
        take_value(machine, compiled, value_of(e, compiled->term));
    } else {
        compiled->belief = belief_in(e, compiled->term);
    }
    unbind(e, mark);
}

// An operand that is undefined outweighs one that cannot be told.
static void apply_strictly(Machine *machine, Compiled *compiled) {
    Evaluator *e = machine->e;
    const Term *term = compiled->term;
    const Value *pair[2] = {0};
    const Value **values = term->count <= 2 ? pair : NEW_ARRAY(e->arena, const Value *, term->count);
    bool has_all = true;
    for (size_t i = 0; i < term->count; i++) {
        Compiled *result = result_at(machine, compiled, i);
        if (result->belief == BELIEF_UNDEFINED) {
            take_fault(compiled, BELIEF_UNDEFINED);
            return;
        }
        values[i] = boxed(machine, result);
        has_all = has_all && values[i];
    }
    if (!has_all) {
        take_fault(compiled, BELIEF_ANY);
    } else if (term->type) {
        take_value(machine, compiled, value_from_operands(e, term, values));
    } else {
        compiled->belief = belief_from_operands(e, term, values);
    }
}

static bool has_small_operands(Machine *machine, Compiled *compiled, int64_t *a, int64_t *b) {
    const Compiled *left = result_at(machine, compiled, 0);
    if (!left->is_small) {
        return false;
    }
    *a = left->small;
    const Compiled *right = result_at(machine, compiled, 1);
    *b = right->small;
    return right->is_small;
}

static bool overflows(Op op, int64_t a, int64_t b, int64_t *result) {
    if (op == TERM_MULTIPLY) {
        return __builtin_mul_overflow(a, b, result);
    }
    return op == TERM_ADD ? __builtin_add_overflow(a, b, result) : __builtin_sub_overflow(a, b, result);
}

static void calculate(Machine *machine, Compiled *compiled) {
    int64_t a = 0;
    int64_t b = 0;
    int64_t result = 0;
    if (has_small_operands(machine, compiled, &a, &b) && !overflows(compiled->term->op, a, b, &result)) {
        take_result(compiled, &(Compiled){.is_small = true, .belief = BELIEF_TRUE, .small = result});
    } else {
        apply_strictly(machine, compiled);
    }
}

static bool is_in_order(Op op, int64_t a, int64_t b) {
    switch (op) {
    case TERM_EQUAL:
        return a == b;
    case TERM_NOT_EQUAL:
        return a != b;
    case TERM_LESS:
        return a < b;
    case TERM_LESS_EQUAL:
        return a <= b;
    case TERM_GREATER:
        return a > b;
    default:
        return a >= b;
    }
}

static void compare(Machine *machine, Compiled *compiled) {
    int64_t a = 0;
    int64_t b = 0;
    if (has_small_operands(machine, compiled, &a, &b)) {
        compiled->belief = belief_of(is_in_order(compiled->term->op, a, b));
    } else {
        apply_strictly(machine, compiled);
    }
}

static void choose_branch(Machine *machine, Compiled *compiled) {
    const Belief condition = result_at(machine, compiled, 0)->belief;
    if (belief_is_boolean(condition)) {
        take_result(compiled, result_at(machine, compiled, condition == BELIEF_TRUE ? 1 : 2));
    } else {
        take_fault(compiled, condition);
    }
}

static Belief connect(Machine *machine, Compiled *compiled) {
    const Op op = compiled->term->op;
    Belief all = result_at(machine, compiled, 0)->belief;
    switch (op) {
    case TERM_NOT:
        return belief_not(all);
    case TERM_NOT_TRUE:
        return belief_not_true(all);
    case TERM_IFF:
        return all == BELIEF_UNDEFINED ? all : belief_iff(all, result_at(machine, compiled, 1)->belief);
    default:
        break;
    }
    all = op == TERM_IMPLIES ? belief_not(all) : all;
    for (size_t i = 1; i < compiled->term->count && all != belief_of(op != TERM_AND); i++) {
        const Belief next = result_at(machine, compiled, i)->belief;
        all = op == TERM_AND ? belief_and(all, next) : belief_or(all, next);
    }
    return all;
}

// Whether some binding of the variables from `index` on meets the constraint, and makes the body true under \exists or
// false under \forall.
static Belief find_binding(Machine *machine, Compiled *quantifier, const Value *const *sets, size_t index) {
    if (index == binder_count(quantifier->term)) {
        const Belief constraint = result_at(machine, quantifier, 0)->belief;
        if (constraint == BELIEF_FALSE) {
            return constraint;
        }
        const Belief body = result_at(machine, quantifier, 1)->belief;
        return belief_and(constraint, quantifier->term->op == TERM_FORALL ? belief_not(body) : body);
    }
    Register *home = operand_at(machine, quantifier, 2 + 2 * index)->home;
    const Value *outer = home->value;
    Belief found = BELIEF_FALSE;
    for (size_t i = 0; i < sets[index]->count && found != BELIEF_TRUE; i++) {
        register_assign(home, sets[index]->items[i]);
        found = belief_or(found, find_binding(machine, quantifier, sets, index + 1));
    }
    register_assign(home, outer);
    return found;
}

static bool has_short_sets(Machine *machine, Compiled *quantifier, const Value **sets) {
    size_t rounds = 1;
    for (size_t i = 0; i < binder_count(quantifier->term); i++) {
        const Value *set = i < MOST_LOOP_VARIABLES ? result_at(machine, quantifier, 3 + 2 * i)->value : NULL;
        set = set && set->kind == VALUE_INTERVALS ? list_set(machine->e, set, TUNE_LOOP_ROUNDS) : set;
        if (!set || set->kind != VALUE_SET) {
            return false;
        }
        sets[i] = set;
        rounds *= set->count;
        if (rounds > TUNE_LOOP_ROUNDS) {
            return false;
        }
    }
    return true;
}

static void quantify_by_loop(Machine *machine, Compiled *quantifier) {
    const Value *sets[MOST_LOOP_VARIABLES];
    const Belief found =
        has_short_sets(machine, quantifier, sets) ? find_binding(machine, quantifier, sets, 0) : BELIEF_ANY;
    if (belief_is_definite(found)) {
        quantifier->belief = quantifier->term->op == TERM_FORALL ? belief_not(found) : found;
    } else {
        interpret(machine, quantifier);
    }
}

// A result is not kept if it is in doubt only because the steps ran out.
static void execute(Machine *machine, Compiled *compiled) {
    Evaluator *e = machine->e;
    if (compiled->form == FORM_VARIABLE) {
        e->fault = BELIEF_ANY;
        take_value(machine, compiled, compiled->home->value);
        compiled->is_current = true;
        return;
    }
    if (!descend(e)) {
        take_fault(compiled, BELIEF_ANY);
        return;
    }
    switch (compiled->form) {
    case FORM_ALIAS:
        take_result(compiled, result_at(machine, compiled, 0));
        break;
    case FORM_ARITHMETIC:
        calculate(machine, compiled);
        break;
    case FORM_ORDER:
        compare(machine, compiled);
        break;
    case FORM_STRICT:
        apply_strictly(machine, compiled);
        break;
    case FORM_CONDITIONAL:
        choose_branch(machine, compiled);
        break;
    case FORM_CONNECTIVE:
        compiled->belief = connect(machine, compiled);
        break;
    case FORM_QUANTIFIER:
        quantify_by_loop(machine, compiled);
        break;
    default:
        interpret(machine, compiled);
    }
    e->depth--;
    compiled->is_current = belief_is_definite(compiled->belief) || !is_spent(e);
}

const Value *machine_value(Machine *machine, Compiled *expression) {
    const Value *value = boxed(machine, current(machine, expression));
    return value ? value : fail_with(machine->e, expression->belief);
}

Belief machine_belief(Machine *machine, Compiled *predicate) {
    return current(machine, predicate)->belief;
}
