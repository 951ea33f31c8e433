// Chooses instructions. The best comes first: a test, an equation, a disjunction of equations, and then a set.
#include "machine/instruction.h"
#include "template/build.h"
#include "zeval/search/search.h"

static void add_conjuncts(Machine *machine, TermList *pending, const Term *predicate) {
    TermList parts = {0};
    split_conjunction(machine->e, predicate, false, &parts);
    VEC_APPEND(machine->arena, pending, &parts);
}

Plan *plan_new(Machine *machine, const Variables *sought, const TermList *conjuncts) {
    Arena *arena = machine->arena;
    Plan *plan = NEW(arena, Plan);
    plan->machine = machine;
    plan->values = NEW_ARRAY(arena, const Value *, sought->count);
    plan->outer = NEW_ARRAY(arena, const Value *, sought->count);
    FOR_EACH (variable, sought) {
        VEC_PUSH(arena, &plan->sought, register_of(machine, variable->symbol));
    }
    VEC_APPEND(arena, &plan->first.unknown, sought);
    FOR_EACH (conjunct, conjuncts) {
        add_conjuncts(machine, &plan->first.pending, *conjunct);
    }
    return plan;
}

static bool is_unknown(const Instruction *at, const Term *term) {
    return term->op == TERM_VARIABLE && variables_find(&at->unknown, term);
}

static bool is_known(const Instruction *at, const Term *term) {
    FOR_EACH (variable, &at->unknown) {
        if (term_mentions(term, variable->symbol)) {
            return false;
        }
    }
    return true;
}

// Adds a successor for which the conjunct `done` holds, and `at->target` has a value.
static Instruction *add_next(Machine *machine, Instruction *at, const Term *done) {
    Instruction *next = NEW(machine->arena, Instruction);
    FOR_EACH (conjunct, &at->pending) {
        if (*conjunct != done && (at->action != DO_TEST || !is_known(at, *conjunct))) {
            VEC_PUSH(machine->arena, &next->pending, *conjunct);
        }
    }
    FOR_EACH (variable, &at->unknown) {
        if (!at->target || variable->symbol != at->target->symbol) {
            VEC_PUSH(machine->arena, &next->unknown, *variable);
        }
    }
    VEC_PUSH(machine->arena, &at->next, next);
    return next;
}

static void add_term(Machine *machine, Instruction *at, const Term *term) {
    VEC_PUSH(machine->arena, &at->terms, machine_compile(machine, term));
}

static bool plan_tests(Machine *machine, Instruction *at) {
    FOR_EACH (conjunct, &at->pending) {
        if (is_known(at, *conjunct)) {
            add_term(machine, at, *conjunct);
        }
    }
    if (at->terms.count) {
        at->action = DO_TEST;
        add_next(machine, at, NULL);
    }
    return at->terms.count;
}

// The side of an equation that is an unknown variable, with a known term on the other; or -1.
static int solved_side(const Instruction *at, const Term *conjunct) {
    for (int side = 0; conjunct->op == TERM_EQUAL && side < 2; side++) {
        if (is_unknown(at, conjunct->args[side]) && is_known(at, conjunct->args[1 - side])) {
            return side;
        }
    }
    return -1;
}

static bool plan_equation(Machine *machine, Instruction *at) {
    FOR_EACH (conjunct, &at->pending) {
        const int side = solved_side(at, *conjunct);
        if (side >= 0) {
            at->action = DO_COMPUTE;
            at->target = register_of(machine, (*conjunct)->args[side]);
            add_term(machine, at, (*conjunct)->args[1 - side]);
            add_next(machine, at, *conjunct);
            return true;
        }
    }
    return false;
}

// Whether every way of making the predicate true solves an equation.
static bool gives_value(const Instruction *at, const Term *predicate) {
    if (predicate->op != TERM_AND && predicate->op != TERM_OR) {
        return solved_side(at, predicate) >= 0;
    }
    for (size_t i = 0; i < predicate->count; i++) {
        if (gives_value(at, predicate->args[i]) == (predicate->op == TERM_AND)) {
            return predicate->op == TERM_AND;
        }
    }
    return predicate->op == TERM_OR;
}

static bool plan_branches(Machine *machine, Instruction *at) {
    FOR_EACH (conjunct, &at->pending) {
        if ((*conjunct)->op == TERM_OR && gives_value(at, *conjunct)) {
            at->action = DO_BRANCH;
            for (size_t i = 0; i < (*conjunct)->count; i++) {
                add_conjuncts(machine, &add_next(machine, at, *conjunct)->pending, (*conjunct)->args[i]);
            }
            return true;
        }
    }
    return false;
}

// Whether an equation may yet give the variable its value.
static bool is_awaited(const Instruction *at, const Term *variable) {
    FOR_EACH (conjunct, &at->pending) {
        for (size_t side = 0; (*conjunct)->op == TERM_EQUAL && side < 2; side++) {
            const Term *other = (*conjunct)->args[1 - side];
            if ((*conjunct)->args[side] == variable && !term_is_symbol(other) && !term_mentions(other, variable)) {
                return true;
            }
        }
    }
    return false;
}

// The conjuncts that offer the sets stay pending, since only one set is drawn from.
static bool plan_draw(Machine *machine, Instruction *at, const Term *variable) {
    Terms *terms = machine->e->terms;
    FOR_EACH (conjunct, &at->pending) {
        const Op op = (*conjunct)->op;
        if ((op == TERM_MEMBER || op == TERM_SUBSET_EQUAL || op == TERM_SUBSET) && (*conjunct)->args[0] == variable &&
            is_known(at, (*conjunct)->args[1])) {
            const Term *set = (*conjunct)->args[1];
            add_term(machine, at, op == TERM_MEMBER ? set : term_unary(terms, TERM_POWER, set));
        }
    }
    if (!at->terms.count && type_is_enumeration(variable->type)) {
        add_term(machine, at, term_carrier(terms, variable->type));
    }
    if (at->terms.count) {
        at->action = DO_DRAW;
        at->target = register_of(machine, variable);
        add_next(machine, at, NULL);
    }
    return at->terms.count;
}

void instruction_plan(Machine *machine, Instruction *instruction) {
    if (plan_tests(machine, instruction) || plan_equation(machine, instruction) ||
        plan_branches(machine, instruction)) {
        return;
    }
    FOR_EACH (variable, &instruction->unknown) {
        if (!is_awaited(instruction, variable->symbol) && plan_draw(machine, instruction, variable->symbol)) {
            return;
        }
    }
    instruction->action = instruction->unknown.count ? DO_SEARCH : DO_VISIT;
}
