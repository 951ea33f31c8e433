// A call is idle where, at each place that needs it, a disjunct, an antecedent or an \IF has settled the matter without
// any result.
#include "verify/prove/idle.h"

#include "template/build.h"

typedef struct {
    Terms *terms;
    Arena *arena;
    Map results; // of all calls
    Map needers; // the result of the call at hand, and those of the calls that take it
    Map memo;
} IdleWalk;

// That `condition` settles the matter, if that is known before any call.
static const Term *settles(const IdleWalk *w, const Term *condition) {
    return term_mentions_any(condition, &w->results) ? term_truth(w->terms, false) : condition;
}

static const Term *idle_in(IdleWalk *w, const Term *term);

// That the operands beside the one at `index` make it irrelevant.
static const Term *passed_over(const IdleWalk *w, const Term *term, size_t index) {
    const Term *passed = term_truth(w->terms, false);
    for (size_t i = 0; term->op == TERM_OR && i < term->count; i++) {
        passed = term_or(w->terms, passed, settles(w, term->args[i]));
    }
    if (index > 0 && (term->op == TERM_IMPLIES || term->op == TERM_IF)) {
        passed = settles(w, index == 1 ? term_not(w->terms, term->args[0]) : term->args[0]);
    }
    return passed;
}

// In a disjunction only one alternative, such as x < 0 \land p, need be true.
static const Term *idle_in_alternative(IdleWalk *w, const Term *alternative) {
    const Term *idle = idle_in(w, alternative);
    for (size_t i = 0; alternative->op == TERM_AND && i < alternative->count; i++) {
        idle = term_or(w->terms, idle, settles(w, term_not(w->terms, alternative->args[i])));
    }
    return idle;
}

static const Term *idle_in(IdleWalk *w, const Term *term) {
    const bool is_needed = term_mentions_any(term, &w->needers);
    if (!is_needed || !term->count || term_is_binder(term)) {
        return term_truth(w->terms, !is_needed);
    }
    const Term *idle = map_get(&w->memo, term);
    if (idle) {
        return idle;
    }
    idle = term_truth(w->terms, true);
    for (size_t i = 0; i < term->count; i++) {
        const bool is_alternative = term->op == TERM_OR || (term->op == TERM_IMPLIES && i == 0);
        const Term *own = is_alternative ? idle_in_alternative(w, term->args[i]) : idle_in(w, term->args[i]);
        idle = term_and(w->terms, idle, term_or(w->terms, passed_over(w, term, i), own));
    }
    map_put(w->arena, &w->memo, term, idle);
    return idle;
}

void find_idle_calls(Relation *relation, Terms *terms, Arena *arena) {
    Map results = {0};
    FOR_EACH (application, &relation->applications) {
        map_add(arena, &results, application->result);
    }
    FOR_EACH (application, &relation->applications) {
        IdleWalk w = {terms, arena, .results = results};
        map_add(arena, &w.needers, application->result);
        FOR_EACH (outer, &relation->applications) {
            FOR_EACH (value, &outer->call.values) {
                if (term_mentions_any(*value, &w.needers)) {
                    map_add(arena, &w.needers, outer->result);
                }
            }
        }
        application->is_idle = idle_in(&w, relation->claim);
    }
}
