// (p \land q) \lor (p \land r) becomes p \land (q \lor r), so that the shared conjuncts keep their places in the
// source.
#include "tactics/disjuncts/merge.h"

#include <assert.h>

#include "support/map.h"
#include "tactics/disjuncts/guard.h"
#include "template/build.h"
#include "template/inhabited.h"
#include "template/logic/factoring.h"

// Keeps the literals that all the members share, and joins what is left of each in one disjunction.
static Conjuncts merged_conjuncts(Tree *tree, const Literals *members, size_t count, TermList *alternatives,
                                  Arena *scratch) {
    Arena *arena = theory_arena(tree->theory);
    Terms *terms = theory_terms(tree->theory);
    TermList *disjuncts = NEW_ARRAY(scratch, TermList, count);
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (literal, &members[i]) {
            VEC_PUSH(scratch, &disjuncts[i], (*literal)->conjunct.term);
        }
    }
    const Map shared = disjunction_shared(disjuncts, count, scratch);
    Conjuncts conjuncts = {.capacity = members[0].count + 1};
    conjuncts.items = NEW_ARRAY(arena, Conjunct, conjuncts.capacity);
    FOR_EACH (literal, &members[0]) {
        if (map_get(&shared, (*literal)->conjunct.term)) {
            VEC_PUSH(arena, &conjuncts, (*literal)->conjunct);
        }
    }
    const Term **rests = disjuncts_without(terms, disjuncts, count, &shared, scratch);
    const Term *some_rest = term_junction(terms, TERM_OR, rests, count);
    if (some_rest->op != TERM_TRUE) {
        const Origin origin = {.span = tree->operation->span, .schema = tree->operation->name};
        VEC_PUSH(arena, &conjuncts, frame_conjunct(tree->frame, some_rest, origin));
        VEC_APPEND(arena, alternatives, &((TermList){.items = rests, .count = count}));
    }
    return conjuncts;
}

// Binds `variable` within each disjunct that mentions it.
static const Term *bound_within(Terms *terms, const Term *variable, const Term *predicate, Arena *scratch) {
    size_t mentions = 0;
    for (size_t i = 0; i < predicate->count; i++) {
        mentions += term_mentions(predicate->args[i], variable);
    }
    if (!mentions) {
        return predicate;
    }
    if (predicate->op != TERM_OR && (predicate->op != TERM_AND || mentions > 1)) {
        const Declared declared = {variable, term_carrier(terms, variable->type)};
        return term_binder(terms, TERM_EXISTS, &declared, 1, term_truth(terms, true), predicate);
    }
    const Term **args = NEW_ARRAY(scratch, const Term *, predicate->count);
    for (size_t i = 0; i < predicate->count; i++) {
        args[i] = bound_within(terms, variable, predicate->args[i], scratch);
    }
    return term_rebuild(terms, predicate, args);
}

// The one conjunct that mentions `variable`, if that is a junction. Otherwise NULL.
static Conjunct *only_junction_with(const Conjuncts *conjuncts, const Term *variable) {
    Conjunct *found = NULL;
    FOR_EACH (conjunct, conjuncts) {
        if (term_mentions(conjunct->term, variable)) {
            if (found || (conjunct->term->op != TERM_OR && conjunct->term->op != TERM_AND)) {
                return NULL;
            }
            found = conjunct;
        }
    }
    return found;
}

// A case gives every variable a value. So one that only some disjuncts have is bound again if its type may be empty,
// and so are those whose declared sets mention it.
static void bind_doubtful_variables(Tree *tree, const Conjuncts *conjuncts, Arena *scratch) {
    Terms *terms = theory_terms(tree->theory);
    TermList doubtful = {0};
    Map is_doubtful = {0};
    FOR_EACH (variable, frame_variables(tree->frame)) {
        if (variable->part == PART_HIDDEN &&
            (!type_is_inhabited(terms, variable->symbol->type) || term_mentions_any(variable->shape, &is_doubtful)) &&
            only_junction_with(conjuncts, variable->symbol)) {
            VEC_PUSH(scratch, &doubtful, variable->symbol);
            map_add(scratch, &is_doubtful, variable->symbol);
        }
    }
    for (size_t i = doubtful.count; i-- > 0;) {
        Conjunct *conjunct = only_junction_with(conjuncts, doubtful.items[i]);
        if (conjunct) {
            conjunct->term = bound_within(terms, doubtful.items[i], conjunct->term, scratch);
        }
    }
}

Class class_of_members(Tree *tree, Facts *blank, const Literals *members, size_t count, Arena *scratch) {
    assert(count > 0);
    Arena *arena = theory_arena(tree->theory);
    Class class = {.tactic = "DNF", .stands_alone = true};
    class.conjuncts = merged_conjuncts(tree, members, count, &class.alternatives, scratch);
    bind_doubtful_variables(tree, &class.conjuncts, scratch);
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
