// Moves inside quantifiers and comprehensions. A binding that must go is *held*, so that the variables outside change.
// One that must exist is free to change too.
#include "machine/local/moves.h"
#include "machine/plan.h"
#include "support/tunables.h"
#include "template/build.h"

// x \in S \land ... \land constraint
static const Term *range_of_binder(const Mover *m, const Term *binder) {
    Terms *terms = m->e->terms;
    TermList conditions = {0};
    for (size_t i = 0; i < binder_count(binder); i++) {
        VEC_PUSH(m->e->arena, &conditions,
                 term_binary(terms, TERM_MEMBER, binder_variable(binder, i), binder_set(binder, i)));
    }
    VEC_PUSH(m->e->arena, &conditions, binder_constraint(binder));
    return term_junction(terms, TERM_AND, conditions.items, conditions.count);
}

// Where a variable hides one that a set mentions, range_of_binder would confuse the two.
static bool hides_own_name(const Term *binder) {
    for (size_t i = 0; i < binder_count(binder); i++) {
        if (term_mentions(binder, binder_variable(binder, i))) {
            return true;
        }
    }
    return false;
}

// Gives the variables values, and returns their registers as they were.
static Register *enter(Mover *m, const Term *binder, const Value *const *values, bool is_held) {
    Register *outer = NEW_ARRAY(m->e->arena, Register, binder_count(binder));
    for (size_t i = 0; i < binder_count(binder); i++) {
        Register *home = register_of(m->machine, binder_variable(binder, i));
        outer[i] = *home;
        register_assign(home, values[i]);
        home->shape = binder_set(binder, i);
        home->moved_at = m->clock;
        home->is_quantified = true;
        home->is_held = is_held;
    }
    return outer;
}

static void leave(Mover *m, const Term *binder, Register *outer) {
    for (size_t i = 0; i < binder_count(binder); i++) {
        Register *home = register_of(m->machine, binder_variable(binder, i));
        register_assign(home, outer[i].value);
        outer[i].readers = home->readers;
        *home = outer[i];
    }
}

static bool keep_binding(void *context, const Value *const *values) {
    *(const Value *const **)context = values;
    return true;
}

// Values of the binder's variables that make `condition` true, or NULL. They last until the next such search.
static const Value *const *find_instance(Mover *m, const Term *binder, const Term *condition) {
    Arena *arena = m->machine->arena;
    Plan *plan = map_get(&m->counterexamples, binder);
    if (!plan) {
        Variables variables = {0};
        for (size_t i = 0; i < binder_count(binder); i++) {
            VEC_PUSH(arena, &variables, (Variable){.symbol = binder_variable(binder, i)});
        }
        plan = plan_new(m->machine, &variables, &(TermList){&condition, 1, 1});
        map_put(arena, &m->counterexamples, binder, plan);
    }
    const Value *const *values = NULL;
    plan_run(plan, &(Visitor){TUNE_COUNTEREXAMPLE_WIDTH, TUNE_COUNTEREXAMPLE_SAMPLES, keep_binding, (void *)&values});
    return values;
}

static const Value **invent_binding(Mover *m, const Term *binder) {
    const Value **values = NEW_ARRAY(m->e->arena, const Value *, binder_count(binder));
    for (size_t i = 0; i < binder_count(binder); i++) {
        values[i] = mover_invent(m, binder_set(binder, i), binder_variable(binder, i)->type);
        if (!values[i]) {
            return NULL;
        }
    }
    return values;
}

void want_quantified(Mover *m, const Term *quantifier, bool truth) {
    Terms *terms = m->e->terms;
    const bool is_universal = quantifier->op == TERM_FORALL;
    const bool wants_instance = truth != is_universal;
    const Term *range = range_of_binder(m, quantifier);
    const Term *body = binder_body(quantifier);
    const Value *const *values = NULL;
    if (!hides_own_name(quantifier)) {
        const Term *offence = term_not_true(terms, is_universal ? body : term_not(terms, body));
        values = wants_instance ? invent_binding(m, quantifier)
                                : find_instance(m, quantifier, term_and(terms, range, offence));
    }
    if (!values) {
        mover_shake(m, quantifier);
        return;
    }
    Register *outer = enter(m, quantifier, values, !wants_instance);
    const bool changes_body = wants_instance || mover_side(m, body, range) == 0;
    if (wants_instance || !changes_body) {
        want_truth(m, range, wants_instance);
    }
    if (changes_body) {
        want_truth(m, body, truth);
    }
    leave(m, quantifier, outer);
}

// Reads the values of the binder's variables off a value of `pattern`.
static void read_pattern(const Term *binder, const Term *pattern, const Value *value, const Value **values) {
    for (size_t i = 0; term_is_record(pattern) && i < pattern->count; i++) {
        read_pattern(binder, pattern->args[i], value->items[i], values);
    }
    for (size_t i = 0; i < binder_count(binder); i++) {
        values[i] = binder_variable(binder, i) == pattern ? value : values[i];
    }
}

const Value *want_comprehended(Mover *m, const Term *comprehension, const Value *member, bool is_in) {
    const Value **values = member && !hides_own_name(comprehension) ? invent_binding(m, comprehension) : NULL;
    if (!values) {
        return NULL;
    }
    read_pattern(comprehension, binder_body(comprehension), member, values);
    const bool is_held = !is_in || (!term_is_fixed(comprehension) && mover_roll(m, 2));
    Register *outer = enter(m, comprehension, values, is_held);
    want_truth(m, range_of_binder(m, comprehension), is_in);
    const Value *found = mover_value(m, binder_body(comprehension));
    leave(m, comprehension, outer);
    return found;
}
