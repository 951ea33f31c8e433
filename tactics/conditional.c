// Operators are strict, so an atom has a value only where the conditions of its outermost conditionals have.
#include "tactics/conditional.h"

#include "support/map.h"
#include "template/build.h"

static bool is_closed_off(const Term *term) {
    return term->count == 0 || term_is_binder(term) || term->op == TERM_NAMED;
}

static void find(const Term *term, Arena *arena, Map *seen, TermList *found) {
    if (is_closed_off(term) || !map_add(arena, seen, term)) {
        return;
    }
    if (term->op == TERM_IF) {
        VEC_PUSH(arena, found, term);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        find(term->args[i], arena, seen, found);
    }
}

TermList conditionals_of(const Term *atom, Arena *arena) {
    Map seen = {0};
    TermList found = {0};
    find(atom, arena, &seen, &found);
    return found;
}

typedef struct {
    Terms *terms;
    Arena *arena;
    const Term *condition;
    bool truth;
    Map memo;
} Resolution;

static const Term *resolve(Resolution *resolution, const Term *term) {
    if (term->op == TERM_IF && term->args[0] == resolution->condition) {
        return resolve(resolution, term->args[resolution->truth ? 1 : 2]);
    }
    const Term *result = is_closed_off(term) || term->op == TERM_IF ? term : map_get(&resolution->memo, term);
    if (!result) {
        const Term **args = NEW_ARRAY(resolution->arena, const Term *, term->count);
        for (size_t i = 0; i < term->count; i++) {
            args[i] = resolve(resolution, term->args[i]);
        }
        result = term_rebuild(resolution->terms, term, args);
        map_put(resolution->arena, &resolution->memo, term, result);
    }
    return result;
}

const Term *conditionals_resolve(Terms *terms, const Term *atom, const Term *condition, bool truth) {
    Resolution resolution = {.terms = terms, .arena = arena_new(), .condition = condition, .truth = truth};
    const Term *result = resolve(&resolution, atom);
    arena_free(resolution.arena);
    return result;
}
