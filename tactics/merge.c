// (p \land q) \lor (p \land r) becomes p \land (q \lor r), so that the shared conjuncts keep their places in the
// source.
#include "tactics/merge.h"

#include "support/map.h"
#include "tactics/guard.h"
#include "template/build.h"

// Keeps the literals that all the members share, and joins what is left of each in one disjunction.
static Conjuncts merged_conjuncts(Tree *tree, const Literals *members, size_t count, Arena *scratch) {
    Arena *arena = theory_arena(tree->theory);
    Terms *terms = theory_terms(tree->theory);
    Map occurrences = {0};
    for (size_t i = 0; i < count && count > 1; i++) {
        FOR_EACH (literal, &members[i]) {
            const Term *term = (*literal)->conjunct.term;
            if (!map_get(&occurrences, term)) {
                map_put(scratch, &occurrences, term, NEW(scratch, size_t));
            }
            ++*(size_t *)map_get(&occurrences, term);
        }
    }
    Conjuncts conjuncts = {.capacity = members[0].count + 1};
    conjuncts.items = NEW_ARRAY(arena, Conjunct, conjuncts.capacity);
    const Term **rests = NEW_ARRAY(scratch, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        TermList rest = {0};
        FOR_EACH (literal, &members[i]) {
            if (count > 1 && *(size_t *)map_get(&occurrences, (*literal)->conjunct.term) < count) {
                VEC_PUSH(scratch, &rest, (*literal)->conjunct.term);
            } else if (i == 0) {
                VEC_PUSH(arena, &conjuncts, (*literal)->conjunct);
            }
        }
        rests[i] = term_junction(terms, TERM_AND, rest.items, rest.count);
    }
    const Term *some_rest = term_junction(terms, TERM_OR, rests, count);
    if (some_rest->op != TERM_TRUE) {
        const Origin origin = {.span = tree->operation->span, .schema = tree->operation->name};
        VEC_PUSH(arena, &conjuncts, frame_conjunct(tree->frame, some_rest, origin));
    }
    return conjuncts;
}

Class class_of_members(Tree *tree, Facts *blank, const Literals *members, size_t count, Arena *scratch) {
    Arena *arena = theory_arena(tree->theory);
    Class class = {.tactic = "DNF", .stands_alone = true, .conjuncts = merged_conjuncts(tree, members, count, scratch)};
    const TermList guard = guard_of(tree, &members[0], blank, scratch);
    class.predicate = guard_shortened(&guard, blank, arena);
    // The guard's needless members are no subjects for tactics either.
    Map seen = {0};
    Map shown = {0};
    FOR_EACH (member, &class.predicate) {
        map_add(scratch, &shown, *member);
    }
    FOR_EACH (member, &guard) {
        if (!map_get(&shown, *member)) {
            map_add(scratch, &seen, *member);
        }
    }
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (literal, &members[i]) {
            if ((*literal)->is_own && map_add(scratch, &seen, (*literal)->conjunct.term)) {
                VEC_PUSH(arena, &class.own, (*literal)->conjunct.term);
            }
        }
    }
    FOR_EACH (member, &class.predicate) {
        if (map_add(scratch, &seen, *member)) {
            VEC_PUSH(arena, &class.own, *member);
        }
    }
    return class;
}
