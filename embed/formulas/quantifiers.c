// Builds existentials, and removes them where it can: by the one-point rule, by moving them inwards, by trying the
// places where the body changes, or by trying each of a few values.
#include "embed/formulas/smt.h"
#include "support/tunables.h"

#include <assert.h>

static Smt solve_atom(SmtTable *f, Smt atom, Smt variable) {
    if (atom == variable || (atom->op == SMT_NOT && atom->args[0] == variable)) {
        return atom == variable ? f->yes : f->no;
    }
    if (atom->op == SMT_EQUAL && (atom->args[0] == variable || atom->args[1] == variable)) {
        Smt other = atom->args[atom->args[0] == variable];
        return smt_mentions(other, variable) ? NULL : other;
    }
    Integer factor;
    Smt rest;
    if (atom->op != SMT_ZERO || variable->sort != SORT_INT ||
        !smt_isolate(f, atom->args[0], variable, &factor, &rest)) {
        return NULL;
    }
    return integer_is(factor, 1) ? smt_negate(f, rest) : integer_is(factor, -1) ? rest : NULL;
}

Smt smt_solve(SmtTable *f, Smt formula, Smt variable) {
    if (!smt_mentions(formula, variable)) {
        return NULL;
    }
    smt_table_spend(f, 1);
    for (size_t i = 0; formula->op == SMT_AND && i < formula->count; i++) {
        Smt value = smt_solve(f, formula->args[i], variable);
        if (value) {
            return value;
        }
    }
    return solve_atom(f, formula, variable);
}

Smt smt_fits(SmtTable *f, Smt variable, Smt value) {
    const SmtBounds bounds = variable->bounds;
    Smt above = bounds.low > -NO_BOUND ? smt_at_most(f, smt_number(f, bounds.low), value) : f->yes;
    return bounds.high < NO_BOUND ? smt_and(f, above, smt_at_most(f, value, smt_number(f, bounds.high))) : above;
}

static void find_ends(SmtTable *f, Smt formula, Smt variable, Smts *lows, Smts *highs) {
    if (!smt_mentions(formula, variable)) {
        return;
    }
    for (size_t i = 0; formula->op == SMT_AND && i < formula->count; i++) {
        find_ends(f, formula->args[i], variable, lows, highs);
    }
    Smt atom = formula->op == SMT_NOT ? formula->args[0] : formula;
    if (atom->op != SMT_NOT_POSITIVE) {
        return;
    }
    Integer factor;
    Smt rest;
    Smt not_positive = atom == formula ? atom->args[0] : smt_offset(f, smt_negate(f, atom->args[0]), 1);
    if (smt_isolate(f, not_positive, variable, &factor, &rest) && integer_is(factor, 1)) {
        VEC_PUSH(f->arena, highs, smt_negate(f, rest));
    } else if (!smt_mentions(rest, variable) && integer_is(factor, -1)) {
        VEC_PUSH(f->arena, lows, rest);
    }
}

bool smt_confines(SmtTable *f, Smt formula, Smt variable, Smt *low, Smt *high) {
    Smts lows = {0};
    Smts highs = {0};
    find_ends(f, formula, variable, &lows, &highs);
    int64_t narrowest = INT64_MAX;
    FOR_EACH (each_low, &lows) {
        FOR_EACH (each_high, &highs) {
            const int64_t width = smt_subtract(f, *each_high, *each_low)->bounds.high;
            if (width < narrowest) {
                narrowest = width;
                *low = *each_low;
                *high = *each_high;
            }
        }
    }
    return narrowest < INT64_MAX;
}

// Formulas whose disjunction is `body` for some value of the variable. False if there would be too many.
static bool split(SmtTable *f, Smt variable, Smt body, Smts *cases) {
    Smts values = {0};
    Stretches stretches;
    if (variable->sort == SORT_BOOL) {
        values = smts_join(f, smts_of(f, f->yes), smts_of(f, f->no));
    } else if (variable->sort != SORT_INT) {
        return false;
    } else if (smt_stretches(f, body, variable, &stretches) && stretches.starts.count <= TUNE_ELIMINATED_STRETCHES) {
        values = stretches.starts;
        VEC_PUSH(f->arena, cases, stretches.far_below);
    } else {
        Smt low = NULL;
        Smt high = NULL;
        const int64_t last =
            smt_confines(f, body, variable, &low, &high) ? smt_subtract(f, high, low)->bounds.high : NO_BOUND;
        if (last >= TUNE_ELIMINATED_VALUES) {
            return false;
        }
        for (int64_t i = 0; i <= last; i++) {
            VEC_PUSH(f->arena, &values, smt_offset(f, low, i));
        }
    }
    FOR_EACH (value, &values) {
        VEC_PUSH(f->arena, cases, smt_at(f, body, variable, *value));
    }
    return true;
}

static Smt exists_in_any(SmtTable *f, Smts variables, Smts cases) {
    Smts results = {0};
    FOR_EACH (each, &cases) {
        VEC_PUSH(f->arena, &results, smt_exists(f, variables, *each));
        if (VEC_LAST(&results) == f->yes) {
            return f->yes;
        }
    }
    return smt_any(f, results);
}

static bool binds_any(SmtTable *f, Smt formula, Smts variables, Map *seen) {
    if (!formula->has_quantifier || !map_add(f->arena, seen, formula)) {
        return false;
    }
    if (formula->op == SMT_EXISTS && smts_without(f, variables, smt_bound_variables(formula)).count < variables.count) {
        return true;
    }
    for (size_t i = 0; i < formula->count; i++) {
        if (binds_any(f, formula->args[i], variables, seen)) {
            return true;
        }
    }
    return false;
}

// Every conjunct of the body mentions a variable, and none of these has bounds or a forced value.
static Smt eliminate(SmtTable *f, Smts variables, Smt body) {
    Smts cases = {0};
    if (body->op == SMT_NOT && body->args[0]->op == SMT_AND) {
        for (size_t i = 0; i < body->args[0]->count; i++) {
            VEC_PUSH(f->arena, &cases, smt_not(f, body->args[0]->args[i]));
        }
        return exists_in_any(f, variables, cases);
    }
    const Solutions solutions = variables.count > 1 ? smt_solutions(f, body, variables) : (Solutions){0};
    FOR_EACH (solution, &solutions) {
        VEC_PUSH(f->arena, &cases, smt_replace(f, solution, body));
    }
    if (cases.count) {
        return exists_in_any(f, variables, cases);
    }
    for (size_t i = variables.count; i > 0 && variables.count <= TUNE_ELIMINATED_VARIABLES; i--) {
        if (split(f, variables.items[i - 1], body, &cases)) {
            return exists_in_any(f, variables, cases);
        }
    }
    if (binds_any(f, body, variables, &(Map){0})) {
        Replacement renaming = replacement_renaming(f, variables);
        return smt_exists(f, renaming.values, smt_replace(f, &renaming, body));
    }
    const Smts args = smts_join(f, smts_of(f, body), variables);
    return smt_intern(f, &(SmtNode){.op = SMT_EXISTS, .args = args.items, .count = args.count});
}

// Gives the variables that have bounds new ones without, and conjoins the bounds.
static Smt state_bounds(SmtTable *f, Smts variables, Smt body) {
    Replacement replacement = {0};
    Smts conditions = {0};
    FOR_EACH (variable, &variables) {
        if ((*variable)->bounds.low > -NO_BOUND || (*variable)->bounds.high < NO_BOUND) {
            Smt unbounded = smt_variable(f, SORT_INT, UNBOUNDED);
            VEC_PUSH(f->arena, &replacement.variables, *variable);
            VEC_PUSH(f->arena, &replacement.values, unbounded);
            VEC_PUSH(f->arena, &conditions, smt_fits(f, *variable, unbounded));
            *variable = unbounded;
        }
    }
    VEC_PUSH(f->arena, &conditions, smt_replace(f, &replacement, body));
    return smt_all(f, conditions);
}

static void sort_conjuncts(SmtTable *f, const Replacement *scope, Smt formula, Smts *inside, Smts *outside) {
    if (!replacement_touches(scope, formula->variables)) {
        VEC_PUSH(f->arena, outside, formula);
    } else if (formula->op != SMT_AND) {
        VEC_PUSH(f->arena, inside, formula);
    } else {
        smt_table_spend(f, formula->count);
        for (size_t i = 0; i < formula->count; i++) {
            sort_conjuncts(f, scope, formula->args[i], inside, outside);
        }
    }
}

Smt smt_exists(SmtTable *f, Smts variables, Smt body) {
    assert(body->sort == SORT_BOOL);
    Smts used = {0};
    FOR_EACH (variable, &variables) {
        if (smt_mentions(body, *variable)) {
            VEC_PUSH(f->arena, &used, *variable);
        }
    }
    if (used.count == 0) {
        return body;
    }
    FOR_EACH (variable, &used) {
        Smt value = smt_solve(f, body, *variable);
        if (value) {
            Smt fits = smt_fits(f, *variable, value);
            return smt_exists(f, used, smt_and(f, fits, smt_at(f, body, *variable, value)));
        }
    }
    body = state_bounds(f, used, body);
    Smts inside = {0};
    Smts outside = {0};
    sort_conjuncts(f, &(Replacement){.variables = used}, body, &inside, &outside);
    body = smt_all(f, inside);
    VEC_PUSH(f->arena, &outside, body->variables.count ? eliminate(f, used, body) : body);
    return smt_all(f, outside);
}

Smt smt_forall(SmtTable *f, Smts variables, Smt body) {
    return smt_not(f, smt_exists(f, variables, smt_not(f, body)));
}
