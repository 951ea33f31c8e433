// Instantiates quantifiers, so that a solver needs no heuristics of its own and always answers.
//
// A variable takes the values that make an application in the body equal to one that already occurs, and the places
// where the body's comparisons change. New instances bring new applications, so this is done for a few rounds.
#include "embed/formulas/script.h"
#include "support/tunables.h"

enum { POSITIVE = 1, NEGATIVE = 2, BOTH = POSITIVE | NEGATIVE };

// A closed existential that is to be false.
typedef struct {
    Smt quantifier;
    Smts atoms; // the applications and comparisons in its body that mention its variables
    Map done;   // the tuples of values so far
    size_t instances;
} Universal;

typedef struct {
    SmtTable *f;
    Script *script;
    InstanceLimits effort;
    Map seen[2]; // positively and negatively
    VEC(Universal *) pending;
    Smts named;
    Map applications; // SmtSymbol -> Smts, the closed ones
    Smts constants;   // of uninterpreted sorts
    const SmtSymbol *tuple;
    size_t allowance; // of instances
} Instantiation;

typedef VEC(Smts) Tuples;

static Smt instance(SmtTable *f, Smt quantifier, Smts values) {
    return smt_replace(f, &(Replacement){.variables = smt_bound_variables(quantifier), .values = values},
                       quantifier->args[0]);
}

static void visit(Instantiation *s, Smt smt, int polarity);

static void add_witness(Instantiation *s, Smt quantifier) {
    Smts witnesses = {0};
    for (size_t i = 1; i < quantifier->count; i++) {
        VEC_PUSH(s->f->arena, &witnesses, smt_constant(s->f, quantifier->args[i]->sort, UNBOUNDED));
    }
    Smt body = instance(s->f, quantifier, witnesses);
    VEC_PUSH(s->f->arena, &s->script->assertions, smt_implies(s->f, quantifier, body));
    visit(s, body, POSITIVE);
}

static void find_atoms(Instantiation *s, Universal *universal, Smt smt, Map *seen) {
    const Replacement scope = {.variables = smt_bound_variables(universal->quantifier)};
    if (!replacement_touches(&scope, smt->variables) || !map_add(s->f->arena, seen, smt)) {
        return;
    }
    if (smt->op == SMT_APPLY || smt->op == SMT_EQUAL || smt->op == SMT_ZERO || smt->op == SMT_NOT_POSITIVE) {
        VEC_PUSH(s->f->arena, &universal->atoms, smt);
    }
    for (size_t i = 0; i < smt->count; i++) {
        find_atoms(s, universal, smt->args[i], seen);
    }
}

static void add_universal(Instantiation *s, Smt quantifier) {
    Universal *universal = NEW(s->f->arena, Universal);
    universal->quantifier = quantifier;
    find_atoms(s, universal, quantifier->args[0], &(Map){0});
    VEC_PUSH(s->f->arena, &s->pending, universal);
    visit(s, quantifier->args[0], NEGATIVE);
}

static void add_application(Instantiation *s, Smt application) {
    Smts *known = map_get(&s->applications, application->symbol);
    if (!known) {
        known = NEW(s->f->arena, Smts);
        map_put(s->f->arena, &s->applications, application->symbol, known);
    }
    VEC_PUSH(s->f->arena, known, application);
    if (application->count == 0 && application->sort > SORT_INT) {
        VEC_PUSH(s->f->arena, &s->constants, application);
    }
}

static void visit(Instantiation *s, Smt smt, int polarity) {
    if (!smt->has_quantifier && s->effort.rounds == 0) {
        return;
    }
    polarity = smt->has_quantifier && smt->op != SMT_APPLY ? polarity : BOTH;
    const bool is_positive = (polarity & POSITIVE) && map_add(s->f->arena, &s->seen[0], smt);
    const bool is_negative = (polarity & NEGATIVE) && map_add(s->f->arena, &s->seen[1], smt);
    if (smt->op == SMT_EXISTS && smt->variables.count == 0) {
        if (is_positive || is_negative) {
            VEC_PUSH(s->f->arena, &s->named, smt);
        }
        if (is_positive) {
            add_witness(s, smt);
        }
        if (is_negative) {
            add_universal(s, smt);
        }
        return;
    }
    if (smt->op == SMT_APPLY && is_positive && smt->variables.count == 0) {
        add_application(s, smt);
    }
    for (size_t i = 0; i < smt->count && (is_positive || is_negative); i++) {
        const bool keeps = smt->op == SMT_AND || smt->op == SMT_EXISTS || (smt->op == SMT_IF && i > 0);
        visit(s, smt->args[i], keeps ? polarity : smt->op == SMT_NOT && polarity != BOTH ? BOTH - polarity : BOTH);
    }
}

// The closed value of the variable that makes `pattern` equal to `target`, or NULL.
static Smt match(SmtTable *f, Smt pattern, Smt variable, Smt target) {
    if (pattern == variable) {
        return target;
    }
    if (pattern->op != SMT_SUM || pattern->variables.count != 1 || pattern->variables.items[0] != variable) {
        return NULL;
    }
    Integer factor;
    Smt rest;
    if (!smt_isolate(f, pattern, variable, &factor, &rest) || integer_is(factor, 0)) {
        return NULL;
    }
    return smt_divide(f, smt_subtract(f, target, rest), smt_integer(f, factor));
}

typedef struct {
    Smts values;
    Map seen;
} InstanceValues;

static void add_value(Instantiation *s, InstanceValues *values, Smt value) {
    if (value && value->variables.count == 0 && map_add(s->f->arena, &values->seen, value)) {
        VEC_PUSH(s->f->arena, &values->values, value);
    }
}

// The two sides of `variable <= bound` are told apart by its root and one neighbour. In a guard, the side that
// matters is the one within the range.
static void add_boundaries(Instantiation *s, InstanceValues *values, Smt comparison, Smt variable) {
    Smt root = match(s->f, comparison->args[0], variable, smt_number(s->f, 0));
    add_value(s, values, root);
    Integer factor;
    Smt rest;
    if (root && comparison->op == SMT_NOT_POSITIVE &&
        smt_isolate(s->f, comparison->args[0], variable, &factor, &rest)) {
        add_value(s, values, smt_offset(s->f, root, integer_sign(factor)));
    }
}

static Smts values_for(Instantiation *s, const Universal *universal, Smt variable) {
    InstanceValues values = {0};
    FOR_EACH (each, &universal->atoms) {
        Smt atom = *each;
        const Smts *known = atom->op == SMT_APPLY ? map_get(&s->applications, atom->symbol) : NULL;
        for (size_t i = 0; i < atom->count && smt_mentions(atom, variable); i++) {
            for (size_t j = 0;
                 known && j < known->count && j < 2 * s->effort.of_each && smt_mentions(atom->args[i], variable); j++) {
                add_value(s, &values, match(s->f, atom->args[i], variable, known->items[j]->args[i]));
            }
            if (atom->op == SMT_EQUAL && atom->args[i] == variable) {
                add_value(s, &values, atom->args[1 - i]);
            } else if (atom->op == SMT_ZERO || atom->op == SMT_NOT_POSITIVE) {
                add_boundaries(s, &values, atom, variable);
            }
        }
    }
    const bool is_unmatched = values.values.count == 0;
    FOR_EACH (constant, &s->constants) {
        add_value(s, &values, is_unmatched && (*constant)->sort == variable->sort ? *constant : NULL);
    }
    if (variable->sort == SORT_BOOL) {
        return smts_join(s->f, smts_of(s->f, s->f->yes), smts_of(s->f, s->f->no));
    }
    if (values.values.count == 0) {
        add_value(s, &values,
                  variable->sort == SORT_INT ? smt_number(s->f, 0) : smt_constant(s->f, variable->sort, UNBOUNDED));
    }
    return values.values;
}

// Adds the tuples that make one application of all the variables equal to a known one.
static void add_matches(Instantiation *s, Smt atom, Smts variables, Tuples *tuples) {
    const Smts *known = atom->op == SMT_APPLY ? map_get(&s->applications, atom->symbol) : NULL;
    for (size_t j = 0; known && j < known->count && j < 2 * s->effort.of_each; j++) {
        Smts tuple = {0};
        FOR_EACH (variable, &variables) {
            Smt value = NULL;
            for (size_t i = 0; i < atom->count && !value; i++) {
                value = match(s->f, atom->args[i], *variable, known->items[j]->args[i]);
            }
            if (!value) {
                return;
            }
            VEC_PUSH(s->f->arena, &tuple, value);
        }
        VEC_PUSH(s->f->arena, tuples, tuple);
    }
}

// Adds all combinations of the variables' values, or of the earliest ones if there are too many.
static void add_combinations(Instantiation *s, const Universal *universal, Smts variables, Tuples *tuples) {
    Smts *values = NEW_ARRAY(s->f->arena, Smts, variables.count);
    size_t *widths = NEW_ARRAY(s->f->arena, size_t, variables.count);
    for (size_t i = 0; i < variables.count; i++) {
        values[i] = values_for(s, universal, variables.items[i]);
        widths[i] = 1;
    }
    size_t total = 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < variables.count; i++) {
            if (widths[i] < values[i].count && total + total / widths[i] <= 2 * s->effort.of_each) {
                total += total / widths[i]++;
                grew = true;
            }
        }
    }
    for (size_t number = 0; number < total; number++) {
        Smts tuple = {0};
        for (size_t i = 0, rest = number; i < variables.count; rest /= widths[i++]) {
            VEC_PUSH(s->f->arena, &tuple, values[i].items[rest % widths[i]]);
        }
        VEC_PUSH(s->f->arena, tuples, tuple);
    }
}

static bool may_instantiate(const Instantiation *s, const Universal *universal) {
    return s->allowance > 0 && universal->instances < s->effort.of_each;
}

static void instantiate(Instantiation *s, Universal *universal, Smts *bodies) {
    const Smts variables = smt_bound_variables(universal->quantifier);
    Tuples tuples = {0};
    FOR_EACH (atom, &universal->atoms) {
        add_matches(s, *atom, variables, &tuples);
    }
    if (tuples.count == 0 || variables.count == 1) {
        add_combinations(s, universal, variables, &tuples);
    }
    FOR_EACH (tuple, &tuples) {
        if (may_instantiate(s, universal) &&
            map_add(s->f->arena, &universal->done, smt_apply(s->f, s->tuple, *tuple))) {
            s->allowance--;
            universal->instances++;
            Smt body = instance(s->f, universal->quantifier, *tuple);
            VEC_PUSH(s->f->arena, &s->script->assertions, smt_implies(s->f, body, universal->quantifier));
            VEC_PUSH(s->f->arena, bodies, body);
        }
    }
}

// Takes in more assertions, with a new allowance of instances.
static void saturate(Instantiation *s, Smts assertions) {
    FOR_EACH (assertion, &assertions) {
        VEC_PUSH(s->f->arena, &s->script->assertions, *assertion);
        visit(s, *assertion, POSITIVE);
    }
    s->allowance = assertions.count ? s->effort.in_all + TUNE_INSTANCES_PER_QUANTIFIER * s->pending.count : 0;
    FOR_EACH (universal, &s->pending) {
        (*universal)->instances = 0;
    }
    for (size_t round = 0; round < s->effort.rounds; round++) {
        Smts bodies = {0};
        FOR_EACH (universal, &s->pending) {
            if (may_instantiate(s, *universal)) {
                instantiate(s, *universal, &bodies);
            }
        }
        FOR_EACH (body, &bodies) {
            visit(s, *body, NEGATIVE);
        }
    }
}

void script_instantiate(SmtTable *f, Script *script, Smts late_assertions, InstanceLimits effort) {
    Instantiation s = {.f = f, .script = script, .effort = effort, .tuple = smt_symbol(f, SORT_BOOL, UNBOUNDED)};
    const Smts assertions = script->assertions;
    script->assertions = (Smts){0};
    saturate(&s, assertions);
    saturate(&s, late_assertions);
    FOR_EACH (quantifier, &s.named) {
        if (!effort.keeps_quantifiers || !map_get(&s.seen[1], *quantifier)) {
            map_add(f->arena, &script->named, *quantifier);
        }
    }
}
