// Passes over the conjuncts until one learns nothing. A conjunct gets the values found so far when its turn comes.
#include "template/logic/one_point.h"

#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/substitute.h"

typedef struct {
    Arena *arena;
    const Map *unknowns;
    bool takes_known_only;
    TermList *conjuncts;
    Assignments values;
    Substitution substitution; // of `values`
} OnePoint;

bool is_pattern_of(const Term *term, const Map *unknowns) {
    for (size_t i = 0; term_is_record(term) && i < term->count; i++) {
        if (is_pattern_of(term->args[i], unknowns)) {
            return true;
        }
    }
    return term->op == TERM_VARIABLE && map_get(unknowns, term);
}

static bool may_use(const OnePoint *rule, const Term *pattern, const Term *value) {
    if (!is_pattern_of(pattern, rule->unknowns)) {
        return false;
    }
    if (rule->takes_known_only) {
        return !term_is_record(pattern) && !term_mentions_any(value, rule->unknowns);
    }
    return term_is_record(pattern) || !term_mentions(value, pattern);
}

static void assign(OnePoint *rule, const Term *variable, const Term *value) {
    for (size_t i = 0; !rule->takes_known_only && i < rule->values.count; i++) {
        Assignment *earlier = &rule->values.items[i];
        if (term_mentions(earlier->value, variable)) {
            earlier->value = term_substitute(rule->substitution.terms, earlier->value, variable, value);
            substitution_add(&rule->substitution, earlier->symbol, earlier->value);
        }
    }
    substitution_add(&rule->substitution, variable, value);
    VEC_PUSH(rule->arena, &rule->values, (Assignment){variable, value});
}

// An equation between records becomes one for each part, at the end of the list.
static bool use_conjunct(OnePoint *rule, size_t index) {
    Terms *terms = rule->substitution.terms;
    const Term *conjunct = substitute(&rule->substitution, rule->conjuncts->items[index]);
    rule->conjuncts->items[index] = conjunct;
    for (size_t side = 0; conjunct->op == TERM_EQUAL && side < 2; side++) {
        const Term *pattern = conjunct->args[side];
        const Term *value = conjunct->args[!side];
        if (!may_use(rule, pattern, value)) {
            continue;
        }
        if (term_is_record(pattern) || value->is_total || rule->takes_known_only) {
            rule->conjuncts->items[index] = term_truth(terms, true);
        }
        if (term_is_record(pattern)) {
            equate_parts(terms, pattern, value, rule->arena, rule->conjuncts);
        } else {
            assign(rule, pattern, value);
        }
        return true;
    }
    return false;
}

static Assignments solve(Terms *terms, OnePoint rule) {
    rule.substitution = (Substitution){.terms = terms, .arena = arena_new()};
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        for (size_t i = 0; i < rule.conjuncts->count; i++) {
            has_learnt |= use_conjunct(&rule, i);
        }
    }
    arena_free(rule.substitution.arena);
    return rule.values;
}

Assignments solve_equations(Terms *terms, const Map *unknowns, TermList *conjuncts, Arena *arena) {
    return solve(terms, (OnePoint){.arena = arena, .unknowns = unknowns, .conjuncts = conjuncts});
}

Assignments solve_known_equations(Terms *terms, const Map *unknowns, TermList *conjuncts, Arena *arena) {
    return solve(terms,
                 (OnePoint){.arena = arena, .unknowns = unknowns, .takes_known_only = true, .conjuncts = conjuncts});
}
