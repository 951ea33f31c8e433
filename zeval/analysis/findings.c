// What an analysis has found, as conjuncts and terms.
#include "support/tunables.h"
#include "template/build.h"
#include "zeval/analysis/knowledge.h"

static void add_used(const Analysis *analysis, const Map *used, Arena *arena, Conjuncts *conjuncts) {
    if (analysis->parent) {
        add_used(analysis->parent, used, arena, conjuncts);
    }
    FOR_EACH (conjunct, &analysis->conjuncts) {
        if (map_get(used, *conjunct)) {
            VEC_PUSH(arena, conjuncts, **conjunct);
        }
    }
}

static Conjuncts conjuncts_of(const Analysis *analysis, const Reason *reason, Arena *arena) {
    Arena *scratch = arena_new();
    Map used = {0};
    VEC(const Reason *) pending = {0};
    VEC_PUSH(scratch, &pending, reason);
    while (pending.count) {
        const Reason *next = pending.items[--pending.count];
        if (next && next->conjunct) {
            map_add(scratch, &used, next->conjunct);
        } else if (next && map_add(scratch, &used, next)) {
            VEC_PUSH(scratch, &pending, next->left);
            VEC_PUSH(scratch, &pending, next->right);
        }
    }
    Conjuncts conjuncts = {0};
    add_used(analysis, &used, arena, &conjuncts);
    arena_free(scratch);
    return conjuncts;
}

Conjuncts analysis_clash(const Analysis *analysis, Arena *arena) {
    return conjuncts_of(analysis, analysis->refutation, arena);
}

static const Term *bounded(Terms *terms, const Term *measure, Range range) {
    const Interval hull = intervals_hull(range.values);
    const Term *fact = term_truth(terms, true);
    if (hull.has_low) {
        fact = term_and(terms, fact, term_binary(terms, TERM_GREATER_EQUAL, measure, term_number(terms, hull.low)));
    }
    if (hull.has_high) {
        fact = term_and(terms, fact, term_binary(terms, TERM_LESS_EQUAL, measure, term_number(terms, hull.high)));
    }
    if (integer_sign(range.modulus)) {
        const Term *rest = term_binary(terms, TERM_MODULO, measure, term_number(terms, range.modulus));
        fact = term_and(terms, fact, term_binary(terms, TERM_EQUAL, rest, term_number(terms, range.residue)));
    }
    return fact;
}

static const Term *fact_about(Terms *terms, const Term *symbol, Range range) {
    const Type *type = symbol->type;
    const Interval hull = intervals_hull(range.values);
    const Term *fact = term_truth(terms, true);
    if (type->kind == TYPE_INTEGER) {
        return bounded(terms, symbol, range);
    }
    if (type->kind == TYPE_SET && (is_point(type, range) || integer_sign(hull.low) > 0)) {
        return term_binary(terms, is_point(type, range) ? TERM_EQUAL : TERM_NOT_EQUAL, symbol,
                           term_display(terms, TERM_SET, type, NULL, 0));
    }
    for (size_t i = 0; type->kind == TYPE_FREE && i < type->free->branches.count; i++) {
        if (!type->free->branches.items[i].payload && !intervals_contain(range.values, integer_of((int64_t)i))) {
            fact = term_and(terms, fact, term_binary(terms, TERM_NOT_EQUAL, symbol, term_branch(terms, type, i, NULL)));
        }
    }
    return fact;
}

DerivedFacts analysis_facts(const Analysis *analysis, Terms *terms, Arena *arena) {
    Analysis view = {.parent = analysis, .arena = arena_new(), .terms = terms};
    Map seen = {0};
    DerivedFacts facts = {0};
    for (const Analysis *layer = analysis; layer; layer = layer->parent) {
        FOR_EACH (symbol, &layer->symbols) {
            const Range range = map_add(view.arena, &seen, *symbol) ? range_of(&view, *symbol) : (Range){0};
            if (range.values.count && range.reason && !range.reason->conjunct && facts.count < TUNE_ANALYSIS_FACTS) {
                const Fact fact = {fact_about(terms, *symbol, range), conjuncts_of(analysis, range.reason, arena)};
                if (fact.term->op != TERM_TRUE && fact.because.count > 1) {
                    VEC_PUSH(arena, &facts, fact);
                }
            }
        }
    }
    arena_free(view.arena);
    return facts;
}
