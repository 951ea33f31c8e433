// The shared conjuncts are narrowed down one disjunct at a time, so the cost is linear in the size of the whole.
#include "template/logic/factoring.h"

#include <assert.h>

#include "template/build.h"

Map disjunction_shared(const TermList *disjuncts, size_t count, Arena *arena) {
    assert(count > 0);
    Map shared = {0};
    for (size_t i = 0; i < count; i++) {
        Map kept = {0};
        FOR_EACH (conjunct, &disjuncts[i]) {
            if (i == 0 || map_get(&shared, *conjunct)) {
                map_add(arena, &kept, *conjunct);
            }
        }
        shared = kept;
    }
    return shared;
}

const Term **disjuncts_without(Terms *terms, const TermList *disjuncts, size_t count, const Map *shared, Arena *arena) {
    const Term **rests = NEW_ARRAY(arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        TermList rest = {0};
        FOR_EACH (conjunct, &disjuncts[i]) {
            if (!map_get(shared, *conjunct)) {
                VEC_PUSH(arena, &rest, *conjunct);
            }
        }
        rests[i] = term_junction(terms, TERM_AND, rest.items, rest.count);
    }
    return rests;
}
