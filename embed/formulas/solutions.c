// The one-point rule across disjunctions. Where each way to make a formula true has equations for some variables, they
// are solved together:  (x = a and y = b) or (x = c and y = d)  has two solutions, and not four.
#include <string.h>

#include "embed/formulas/smt.h"
#include "support/tunables.h"

// A value for each variable, or NULL. It has at least one.
typedef VEC(const Smt *) Ways;

typedef struct {
    SmtTable *f;
    Smts variables;
    Map memos[2];
} SolutionSearch;

static bool touches(const SolutionSearch *s, Smt smt) {
    return replacement_touches(&(Replacement){.variables = s->variables}, smt->variables);
}

// An empty list stands for a formula that may leave all the variables free.
static Ways ways_to(SolutionSearch *s, Smt formula, bool truth);

static Ways either(SolutionSearch *s, Ways a, Ways b) {
    Ways all = {0};
    VEC_APPEND(s->f->arena, &all, &a);
    smt_table_spend(s->f, b.count);
    FOR_EACH (way, &b) {
        bool is_new = true;
        FOR_EACH (earlier, &a) {
            is_new = is_new && memcmp(*way, *earlier, s->variables.count * sizeof(Smt)) != 0;
        }
        if (is_new) {
            VEC_PUSH(s->f->arena, &all, *way);
        }
    }
    return a.count && b.count && all.count <= TUNE_EQUATION_SOLUTIONS ? all : (Ways){0};
}

// The least number of variables that any of the ways fixes.
static size_t fewest_fixed(const SolutionSearch *s, Ways ways) {
    size_t fewest = ways.count ? SIZE_MAX : 0;
    FOR_EACH (way, &ways) {
        size_t fixed = 0;
        for (size_t i = 0; i < s->variables.count; i++) {
            fixed += (*way)[i] != NULL;
        }
        fewest = fixed < fewest ? fixed : fewest;
    }
    return fewest;
}

// The ways of either side will do, so they are never multiplied. A single way completes those of the other side.
static Ways both(SolutionSearch *s, Ways a, Ways b) {
    if (a.count > b.count) {
        return both(s, b, a);
    }
    Ways longer = a.count == 1 ? (Ways){0} : b;
    for (size_t i = 0; a.count == 1 && i < b.count; i++) {
        Smt *way = NEW_ARRAY(s->f->arena, Smt, s->variables.count);
        for (size_t j = 0; j < s->variables.count; j++) {
            way[j] = a.items[0][j] ? a.items[0][j] : b.items[i][j];
        }
        VEC_PUSH(s->f->arena, &longer, way);
    }
    return fewest_fixed(s, longer) > fewest_fixed(s, a) ? longer : a;
}

static Ways ways_of_atom(SolutionSearch *s, Smt atom) {
    Ways ways = {0};
    for (size_t i = 0; i < s->variables.count && !ways.count; i++) {
        Smt value = smt_solve(s->f, atom, s->variables.items[i]);
        if (value && !touches(s, value)) {
            Smt *way = NEW_ARRAY(s->f->arena, Smt, s->variables.count);
            way[i] = value;
            VEC_PUSH(s->f->arena, &ways, way);
        }
    }
    return ways;
}

static Ways ways_by_rule(SolutionSearch *s, Smt formula, bool truth) {
    const Smt *args = formula->args;
    if (formula->op == SMT_IF) {
        const Ways then = both(s, ways_to(s, args[0], true), ways_to(s, args[1], truth));
        return then.count ? either(s, then, both(s, ways_to(s, args[0], false), ways_to(s, args[2], truth))) : then;
    }
    if (formula->op != SMT_AND) {
        return truth && formula->op != SMT_VARIABLE ? ways_of_atom(s, formula) : (Ways){0};
    }
    Ways ways = ways_to(s, args[0], truth);
    for (size_t i = 1; i < formula->count && (truth || ways.count); i++) {
        ways = (truth ? both : either)(s, ways, ways_to(s, args[i], truth));
    }
    return ways;
}

static Ways ways_to(SolutionSearch *s, Smt formula, bool truth) {
    if (formula->op == SMT_NOT) {
        return ways_to(s, formula->args[0], !truth);
    }
    if (!touches(s, formula)) {
        return (Ways){0};
    }
    const Ways *known = map_get(&s->memos[truth], formula);
    if (!known) {
        smt_table_spend(s->f, 1);
        const Ways ways = ways_by_rule(s, formula, truth);
        known = arena_copy(s->f->arena, &ways, 1, sizeof ways);
        map_put(s->f->arena, &s->memos[truth], formula, known);
    }
    return *known;
}

Solutions smt_solutions(SmtTable *f, Smt formula, Smts variables) {
    const Ways ways = ways_to(&(SolutionSearch){.f = f, .variables = variables}, formula, true);
    Solutions solutions = {0};
    FOR_EACH (way, &ways) {
        Replacement solution = {0};
        for (size_t i = 0; i < variables.count; i++) {
            if ((*way)[i]) {
                VEC_PUSH(f->arena, &solution.variables, variables.items[i]);
                VEC_PUSH(f->arena, &solution.values, (*way)[i]);
            }
        }
        VEC_PUSH(f->arena, &solutions, solution);
    }
    return solutions;
}
