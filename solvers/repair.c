// The variables of the conjuncts that the earlier witness breaks are set *loose*. The others keep their values, so
// only the conjuncts that mention a loose one need solving. If that fails, their variables are set loose too.
#include "solvers/repair.h"

#include "solvers/example.h"
#include "solvers/excerpt.h"
#include "support/tunables.h"
#include "template/build.h"
#include "zeval/evaluate.h"

typedef struct {
    Engine *engine;
    const Reduction *reduction;
    const Witness *earlier;
    Map values; // symbol -> its Bound in `earlier`
    Map loose;
} Repair;

static bool is_loose(const Repair *repair, const Term *symbol) {
    return map_get(&repair->loose, symbol) || !map_get(&repair->values, symbol);
}

static bool mentions_loose(const Repair *repair, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if (is_loose(repair, *symbol)) {
            return true;
        }
    }
    return false;
}

// Constants stay, since nearly everything mentions them.
static void loosen(Repair *repair, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if ((*symbol)->op == TERM_VARIABLE) {
            map_add(repair->engine->arena, &repair->loose, *symbol);
        }
    }
}

// False if a conjunct is broken that no loose variable can mend.
static bool loosen_broken(Repair *repair) {
    Engine *engine = repair->engine;
    const double start = clock_seconds();
    TermList terms = {0};
    FOR_EACH (conjunct, &repair->reduction->template->conjuncts) {
        VEC_PUSH(engine->arena, &terms, conjunct->term);
    }
    Evaluation *results = NEW_ARRAY(engine->arena, Evaluation, terms.count);
    evaluate_all(&terms, repair->earlier, terms_new(engine->arena, engine->terms), engine->request.deadline, results);
    statistics_time(&engine->statistics, "evaluator", start);
    bool is_mendable = true;
    for (size_t i = 0; i < terms.count; i++) {
        if (results[i].truth != TRUTH_TRUE) {
            loosen(repair, terms.items[i]);
            is_mendable = is_mendable && (results[i].truth == TRUTH_UNKNOWN || mentions_loose(repair, terms.items[i]));
        }
    }
    return is_mendable;
}

static Conjuncts open_conjuncts(const Repair *repair) {
    Conjuncts open = {0};
    FOR_EACH (conjunct, &repair->reduction->template->conjuncts) {
        if (mentions_loose(repair, conjunct->term)) {
            VEC_PUSH(repair->engine->arena, &open, *conjunct);
        }
    }
    return open;
}

// Not a true reduction: it has lost all witnesses but those that agree with the earlier one.
static Reduction narrow(const Repair *repair, const Conjuncts *open) {
    Arena *arena = repair->engine->arena;
    Terms *terms = repair->engine->terms;
    const Template *whole = repair->reduction->template;
    const Template *excerpt = template_defined_excerpt(whole, open, arena);
    Template *pinned = NEW(arena, Template);
    pinned->variables = excerpt->variables;
    FOR_EACH (variable, &excerpt->variables) {
        if (!variable->definition && !is_loose(repair, variable->symbol)) {
            const Bound *bound = map_get(&repair->values, variable->symbol);
            VEC_PUSH(arena, &pinned->conjuncts,
                     (Conjunct){.term = term_binary(terms, TERM_EQUAL, variable->symbol, bound->term),
                                .role = ROLE_SETTING});
        }
    }
    VEC_APPEND(arena, &pinned->conjuncts, open);
    Reduction narrowed = reduce_equations(pinned, terms, arena);
    narrowed.original = repair->reduction->original;
    narrowed.carriers = repair->earlier->carriers;
    VEC_APPEND(arena, &narrowed.eliminated, &repair->reduction->eliminated);
    FOR_EACH (variable, &whole->variables) {
        const Bound *bound = map_get(&repair->values, variable->symbol);
        if (bound && !variable->definition && !variables_find(&excerpt->variables, variable->symbol)) {
            VEC_PUSH(arena, &narrowed.eliminated, (Assignment){variable->symbol, bound->term});
        }
    }
    return narrowed;
}

const Witness *repair_witness(Engine *engine, const Reduction *reduction, const Witness *earlier, Encoding encoding,
                              Backend *backend, Effort effort) {
    Repair repair = {.engine = engine, .reduction = reduction, .earlier = earlier};
    FOR_EACH (bound, &earlier->values) {
        map_put(engine->arena, &repair.values, bound->variable.symbol, bound);
    }
    if (!loosen_broken(&repair)) {
        return NULL;
    }
    const Witness *witness = NULL;
    for (size_t round = 0; round < TUNE_REPAIR_ROUNDS && 2 * repair.loose.count < reduction->template->variables.count;
         round++) {
        const Conjuncts open = open_conjuncts(&repair);
        const Reduction narrowed = narrow(&repair, &open);
        const SolverAnswer answer = find_by_solver(engine, &narrowed, encoding, backend, effort, &witness);
        if (answer != SOLVER_UNSAT && answer != SOLVER_UNASKED) {
            break;
        }
        const size_t before = repair.loose.count;
        FOR_EACH (conjunct, &open) {
            loosen(&repair, conjunct->term);
        }
        if (repair.loose.count == before) {
            break;
        }
    }
    return witness;
}
