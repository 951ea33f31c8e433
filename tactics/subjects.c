// One walk that keeps track of polarity and of the binders that it is under.
#include "tactics/subjects.h"

#include <string.h>

#include "support/map.h"
#include "template/build.h"
#include "template/logic/walk.h"

typedef struct {
    Terms *table;
    Arena *arena;
    TermList binders;
    Map visited[2]; // by polarity: (term, innermost binder)
    Map listed;
    TermList found;
} OccurrenceWalk;

static bool is_bound_around(const OccurrenceWalk *walk, const Term *term) {
    FOR_EACH (binder, &walk->binders) {
        if (binder_captures(*binder, term)) {
            return true;
        }
    }
    return false;
}

// Whether an operand has the polarity of the whole.
static bool keeps_polarity(const Term *term, size_t operand) {
    const bool is_premise = (term->op == TERM_IMPLIES || term->op == TERM_FORALL) && operand == 0;
    return !is_premise && !term_is(term, OP_NEGATION);
}

static void visit(OccurrenceWalk *walk, const Term *term, bool truth) {
    const Term *scope = walk->binders.count ? VEC_LAST(&walk->binders) : NULL;
    truth = truth || term->type;
    if (map_get_pair(&walk->visited[truth], term, scope)) {
        return;
    }
    map_put_pair(walk->arena, &walk->visited[truth], term, scope, term);
    if (!term_is(term, OP_CONNECTIVE) && !is_bound_around(walk, term)) {
        const Term *occurrence = truth ? term : term_not(walk->table, term);
        if (map_add(walk->arena, &walk->listed, occurrence)) {
            VEC_PUSH(walk->arena, &walk->found, occurrence);
        }
    }
    const bool binds = term_is_binder(term);
    for (size_t i = 0; binds && i < binder_count(term); i++) {
        visit(walk, binder_set(term, i), true);
    }
    if (binds) {
        VEC_PUSH(walk->arena, &walk->binders, term);
    }
    for (size_t i = term->op == TERM_NAMED; i < (binds ? 2 : term->count); i++) {
        visit(walk, term->args[i], truth == keeps_polarity(term, i));
    }
    walk->binders.count -= binds;
}

TermList occurrences_in(Terms *table, const TermList *terms, Arena *arena) {
    OccurrenceWalk walk = {.table = table, .arena = arena};
    FOR_EACH (term, terms) {
        visit(&walk, *term, true);
    }
    return walk.found;
}

static bool is_primed_form(const Term *after, const Term *before) {
    return after->op == TERM_VARIABLE && before->op == TERM_VARIABLE && type_equal(after->type, before->type) &&
           string_starts_with(after->name, before->name) && string_equal(after->name + strlen(before->name), "'");
}

const Term *value_before(const Tree *tree, const Term *result) {
    FOR_EACH (variable, &tree->operation->variables) {
        if (is_primed_form(result, variable->symbol)) {
            return variable->symbol;
        }
    }
    return NULL;
}

static bool says_unchanged(const Term *predicate) {
    const Term *const *sides = predicate->args;
    return predicate->op == TERM_EQUAL && (is_primed_form(sides[0], sides[1]) || is_primed_form(sides[1], sides[0]));
}

TermList class_subjects(const Tree *tree, const Class *class, Arena *arena) {
    TermList own = {0};
    FOR_EACH (predicate, &class_base(class)->own) {
        if (!says_unchanged(*predicate)) {
            VEC_PUSH(arena, &own, *predicate);
        }
    }
    const TermList all = occurrences_in(theory_terms(tree->theory), &own, arena);
    TermList subjects = {0};
    FOR_EACH (term, &all) {
        if (frame_knows(tree->frame, *term) && !term_is_fixed(*term)) {
            VEC_PUSH(arena, &subjects, *term);
        }
    }
    return subjects;
}
