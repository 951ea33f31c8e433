// Walks the conjunctions and disjunctions of the marked predicate, and reads each shared part once.
#include "verify/behaviour.h"

#include "campaign/work.h"
#include "tactics/disjuncts/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/logic/factoring.h"

typedef struct {
    Frame *frame;
    Terms *terms;
    Arena *arena;
    Map known[2]; // by Origin.in_invariant: marked predicate -> Conjuncts
} BehaviourReader;

static const Conjuncts *conjuncts_of(BehaviourReader *reader, const Term *predicate, Origin origin);

static void add_whole(const BehaviourReader *reader, const Term *predicate, Origin origin, Conjuncts *conjuncts) {
    const Conjunct whole = frame_conjunct(reader->frame, predicate, origin);
    TermList parts = {0};
    conjuncts_append(reader->terms, eliminate(reader->terms, &(TermList){0}, whole.term), reader->arena, &parts);
    FOR_EACH (part, &parts) {
        origin.is_declaration = whole.is_declaration && *part == whole.term;
        VEC_PUSH(reader->arena, conjuncts, frame_conjunct(reader->frame, *part, origin));
    }
}

// The conjuncts that all disjuncts share keep their places in the first.
static void add_disjunction(BehaviourReader *reader, const Term *disjunction, Origin origin, Conjuncts *conjuncts) {
    TermList *disjuncts = NEW_ARRAY(reader->arena, TermList, disjunction->count);
    for (size_t i = 0; i < disjunction->count; i++) {
        const Conjuncts *own = conjuncts_of(reader, disjunction->args[i], origin);
        FOR_EACH (conjunct, own) {
            VEC_PUSH(reader->arena, &disjuncts[i], conjunct->term);
        }
    }
    const Map shared = disjunction_shared(disjuncts, disjunction->count, reader->arena);
    FOR_EACH (conjunct, conjuncts_of(reader, disjunction->args[0], origin)) {
        if (map_get(&shared, conjunct->term)) {
            VEC_PUSH(reader->arena, conjuncts, *conjunct);
        }
    }
    const Term **rests = disjuncts_without(reader->terms, disjuncts, disjunction->count, &shared, reader->arena);
    const Term *rest = term_junction(reader->terms, TERM_OR, rests, disjunction->count);
    if (rest->op != TERM_TRUE) {
        VEC_PUSH(reader->arena, conjuncts, frame_conjunct(reader->frame, rest, origin));
    }
}

static const Conjuncts *conjuncts_of(BehaviourReader *reader, const Term *predicate, Origin origin) {
    Map *known = &reader->known[origin.in_invariant];
    Conjuncts *conjuncts = map_get(known, predicate);
    if (conjuncts) {
        return conjuncts;
    }
    conjuncts = NEW(reader->arena, Conjuncts);
    const Term *bare = origin_enter(&origin, predicate);
    if (bare->op == TERM_OR) {
        add_disjunction(reader, bare, origin, conjuncts);
    } else if (bare->op != TERM_AND) {
        add_whole(reader, predicate, origin, conjuncts);
    }
    for (size_t i = 0; bare->op == TERM_AND && i < bare->count; i++) {
        FOR_EACH (conjunct, conjuncts_of(reader, bare->args[i], origin)) {
            if (!conjuncts_hold(conjuncts, conjunct->term)) {
                VEC_PUSH(reader->arena, conjuncts, *conjunct);
            }
        }
    }
    map_put(reader->arena, known, predicate, conjuncts);
    return conjuncts;
}

Conjuncts behaviour_of(Theory *theory, const Schema *operation) {
    BehaviourReader reader = {frame_new(theory, operation), theory_terms(theory), .arena = theory_arena(theory)};
    return *conjuncts_of(&reader, operation->predicate, (Origin){0});
}
