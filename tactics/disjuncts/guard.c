// Equations x' = e are gathered until no more results become known, and then substituted into the other literals.
#include "tactics/disjuncts/guard.h"

#include <stdlib.h>

#include "tactics/subjects.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/logic/one_point.h"

// Puts in place of each result the value that an equation among `predicates` gives it. Those equations become true.
static void replace_results(const Tree *tree, TermList *predicates, Arena *arena) {
    solve_known_equations(theory_terms(tree->theory), frame_results(tree->frame), predicates, arena);
}

TermList guard_of(const Tree *tree, const Literals *literals, Facts *blank, Arena *arena) {
    TermList parts = {0};
    FOR_EACH (literal, literals) {
        if ((*literal)->is_own && (*literal)->conjunct.role == ROLE_GUARD) {
            VEC_PUSH(arena, &parts, (*literal)->conjunct.term);
        } else if ((*literal)->is_own || (*literal)->is_frame) {
            conjuncts_split(theory_terms(tree->theory), (*literal)->conjunct.term, SPLIT_RECORDS | SPLIT_PARTIAL, arena,
                            &parts);
        }
    }
    replace_results(tree, &parts, arena);
    TermList guard = {0};
    Map seen = {0};
    FOR_EACH (part, &parts) {
        if (frame_knows(tree->frame, *part) && map_add(arena, &seen, *part) && !facts_exclude(blank, *part, false)) {
            VEC_PUSH(arena, &guard, *part);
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
    TermList predicates = {0};
    Map present = {0};
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(arena, &predicates, conjunct->term);
        map_add(arena, &present, conjunct->term);
    }
    replace_results(tree, &predicates, arena);
    TermList limits = {0};
    FOR_EACH (predicate, &predicates) {
        const Term *term = *predicate;
        const bool is_limit =
            term_is_comparison(term) || (term->op == TERM_MEMBER && term->args[0]->type->kind == TYPE_INTEGER);
        if (is_limit && frame_knows(tree->frame, term) && !term_is_fixed(term) && map_add(arena, &present, term)) {
            VEC_PUSH(arena, &limits, term);
        }
    }
    return limits;
}
