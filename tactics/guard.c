// Equations x' = e are gathered until no more results become known, and then substituted into the other literals.
#include "tactics/guard.h"

#include <stdlib.h>

#include "tactics/subjects.h"
#include "template/build.h"
#include "template/substitute.h"

// Appends the predicate, or for an equation between two records those between their parts.
static void add_parts(Terms *terms, const Term *predicate, Arena *arena, TermList *parts) {
    const Term *const *sides = predicate->args;
    if (predicate->op != TERM_EQUAL || sides[0]->op != sides[1]->op || !term_is_record(sides[0])) {
        VEC_PUSH(arena, parts, predicate);
        return;
    }
    for (size_t i = 0; i < sides[0]->count; i++) {
        add_parts(terms, term_binary(terms, TERM_EQUAL, sides[0]->args[i], sides[1]->args[i]), arena, parts);
    }
}

static bool learn_result(const Frame *frame, Substitution *results, const Term *predicate) {
    for (size_t side = 0; predicate->op == TERM_EQUAL && side < 2; side++) {
        const Term *result = predicate->args[side];
        if (result->op != TERM_VARIABLE || frame_knows(frame, result) || map_get(&results->replacements, result)) {
            continue;
        }
        const Term *value = substitute(results, predicate->args[!side]);
        if (frame_knows(frame, value)) {
            substitution_add(results, result, value);
            return true;
        }
    }
    return false;
}

// Replaces each result that an equation among `predicates` gives. Those equations become NULL.
static Substitution results_among(const Tree *tree, const TermList *predicates, Arena *arena) {
    Substitution results = {.terms = theory_terms(tree->theory), .arena = arena};
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        FOR_EACH (part, predicates) {
            if (*part && learn_result(tree->frame, &results, *part)) {
                *part = NULL;
                has_learnt = true;
            }
        }
    }
    return results;
}

TermList guard_of(const Tree *tree, const Literals *literals, Facts *blank, Arena *arena) {
    TermList parts = {0};
    FOR_EACH (literal, literals) {
        if ((*literal)->is_own && (*literal)->conjunct.role == ROLE_GUARD) {
            VEC_PUSH(arena, &parts, (*literal)->conjunct.term);
        } else if ((*literal)->is_own || (*literal)->is_frame) {
            add_parts(theory_terms(tree->theory), (*literal)->conjunct.term, arena, &parts);
        }
    }
    Substitution results = results_among(tree, &parts, arena);
    TermList guard = {0};
    Map seen = {0};
    FOR_EACH (part, &parts) {
        const Term *member = *part ? substitute(&results, *part) : NULL;
        if (member && frame_knows(tree->frame, member) && map_add(arena, &seen, member) &&
            !facts_exclude(blank, member, false)) {
            VEC_PUSH(arena, &guard, member);
        }
    }
    return guard;
}

static int compare_hashes(const void *a, const void *b) {
    const uint64_t left = (*(const Term *const *)a)->hash;
    const uint64_t right = (*(const Term *const *)b)->hash;
    return (left > right) - (left < right);
}

const Term *guard_identity(Terms *terms, const TermList *guard, Arena *arena) {
    if (guard->count == 0) {
        return term_truth(terms, true);
    }
    const Term **sorted = arena_copy(arena, guard->items, guard->count, sizeof *sorted);
    qsort(sorted, guard->count, sizeof *sorted, compare_hashes);
    return term_intern(terms, &(Term){.op = TERM_AND, .args = sorted, .count = guard->count});
}

TermList guard_shortened(const TermList *guard, Facts *blank, Arena *arena) {
    const size_t mark = facts_mark(blank);
    bool is_consistent = true;
    FOR_EACH (member, guard) {
        is_consistent = is_consistent && ((*member)->op != TERM_EQUAL || facts_assume(blank, *member, true));
    }
    TermList kept = {0};
    FOR_EACH (member, guard) {
        if (!is_consistent || (*member)->op == TERM_EQUAL || !facts_exclude(blank, *member, false)) {
            VEC_PUSH(arena, &kept, *member);
        }
    }
    facts_undo(blank, mark);
    return kept;
}

TermList implicit_limits(const Tree *tree, const Conjuncts *conjuncts, Arena *arena) {
    TermList equations = {0};
    Map present = {0};
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(arena, &equations, conjunct->term);
        map_add(arena, &present, conjunct->term);
    }
    Substitution results = results_among(tree, &equations, arena);
    TermList limits = {0};
    FOR_EACH (conjunct, conjuncts) {
        const Term *term = conjunct->term;
        if (term_is_comparison(term) || (term->op == TERM_MEMBER && term->args[0]->type->kind == TYPE_INTEGER)) {
            const Term *limit = substitute(&results, term);
            if (frame_knows(tree->frame, limit) && !term_is_fixed(limit) && map_add(arena, &present, limit)) {
                VEC_PUSH(arena, &limits, limit);
            }
        }
    }
    return limits;
}
