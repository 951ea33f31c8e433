// The parts that wait are on a stack in the arena, so a deep term needs no deep recursion.
#include "template/logic/walk.h"

#include <assert.h>

const Term *walk_start(TermWalk *walk, const Term *term) {
    walk->pending.count = 0;
    walk->skipped = 0;
    walk->current = term && map_add(walk->arena, &walk->seen, term) ? term : NULL;
    return walk->current;
}

const Term *walk_next(TermWalk *walk) {
    assert(walk->current);
    for (size_t i = walk->current->count; i > walk->skipped; i--) {
        VEC_PUSH(walk->arena, &walk->pending, walk->current->args[i - 1]);
    }
    walk->skipped = 0;
    walk->current = NULL;
    while (walk->pending.count && !walk->current) {
        const Term *part = walk->pending.items[--walk->pending.count];
        walk->current = map_add(walk->arena, &walk->seen, part) ? part : NULL;
    }
    return walk->current;
}

void walk_through(TermWalk *walk, const Term *term) {
    for (const Term *part = walk_start(walk, term); part;) {
        part = walk_next(walk);
    }
}

TermList term_variables(const Term *term, Arena *arena) {
    TermList variables = {0};
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (part, &walk, term) {
        if (part->op == TERM_VARIABLE && term_mentions(term, part)) {
            VEC_PUSH(arena, &variables, part);
        }
    }
    return variables;
}

bool pattern_has(const Term *pattern, const Term *part, Arena *arena) {
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (inner, &walk, pattern) {
        if (inner == part) {
            return true;
        }
        if (!term_is(inner, OP_CONSTRUCTOR)) {
            walk_skip(&walk);
        }
    }
    return false;
}

bool binder_captures(const Term *binder, const Term *term) {
    assert(term_is_binder(binder));
    for (size_t i = 0; i < binder_count(binder); i++) {
        if (term_mentions(term, binder_variable(binder, i))) {
            return true;
        }
    }
    return false;
}
