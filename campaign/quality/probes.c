// Each soft constraint makes a case expose one mistake that code might make: an assignment left out, a term that counts
// for nothing, or a limit inside a quantifier or an effect that is off by one. Tactics see to the guard's own limits.
#include "campaign/quality/probes.h"

#include "support/hash.h"
#include "support/tunables.h"
#include "template/build.h"
#include "template/logic/rewrite.h"
#include "template/substitute.h"

typedef struct {
    const Reduction *reduction;
    Terms *terms;
    Arena *arena;
    Substitution reducing;
    Map variables; // those of the original template
    Map seen;
    Probes probes;
} Prober;

static bool is_closed(const Prober *p, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if (!map_get(&p->variables, *symbol)) {
            return false;
        }
    }
    return true;
}

static void prefer(Prober *p, const Term *predicate, int weight) {
    const Term *reduced = is_closed(p, predicate) ? substitute(&p->reducing, predicate) : NULL;
    if (reduced && !term_is_fixed(reduced) && p->probes.soft_constraints.count < TUNE_PROBES) {
        VEC_PUSH(p->arena, &p->probes.soft_constraints, (SoftConstraint){reduced, weight});
    }
}

static void prefer_different(Prober *p, const Term *a, const Term *b, int weight) {
    if (substitute(&p->reducing, a) != substitute(&p->reducing, b)) {
        prefer(p, term_binary(p->terms, TERM_NOT_EQUAL, a, b), weight);
    }
}

static void prefer_change(Prober *p, const Term *before) {
    const Term *after = term_variable(p->terms, string_format(p->arena, "%s'", before->name), before->type);
    if (map_get(&p->variables, after)) {
        prefer_different(p, after, before, TUNE_WEIGHT_CHANGE);
    }
}

// Inside a binder, an argument stands for the largest parts of it that have values.
static void note_argument(Prober *p, const Term *term) {
    if (!is_closed(p, term)) {
        for (size_t i = 0; term->type && term->type->kind == TYPE_INTEGER && i < term->count; i++) {
            note_argument(p, term->args[i]);
        }
    } else if (term->type && !term_is_fixed(term)) {
        VEC_PUSH(p->arena, &p->probes.arguments, substitute(&p->reducing, term));
    }
}

static void read_term(Prober *p, const Term *term, bool is_own) {
    if (!map_add(p->arena, &p->seen, term)) {
        return;
    }
    const bool is_ready = is_closed(p, term);
    if (is_ready && term->type && term->type->kind == TYPE_INTEGER) {
        VEC_PUSH(p->arena, &p->probes.numbers, substitute(&p->reducing, term));
    }
    if (is_ready && is_own && term_is(term, OP_ARITHMETIC) && term->op != TERM_NEGATE) {
        prefer_different(p, term, term_number(p->terms, integer_of(0)), TUNE_WEIGHT_NONZERO);
    }
    if (is_ready && is_own && term->op == TERM_DIVIDE) {
        read_term(p, term_make(p->terms, TERM_MODULO, term->args, 2), true);
    }
    if (is_ready && is_own && term_is(term, OP_SET_ALGEBRA) && term->op != TERM_UNION) {
        prefer_different(p, term, term->args[0], TUNE_WEIGHT_NONZERO);
    }
    if (is_own && (term->op == TERM_APPLY || (term->op == TERM_TUPLE && term->count == 2))) {
        note_argument(p, term->args[term->op == TERM_APPLY]);
    }
    for (size_t i = 0; term->op != TERM_NAMED && i < term->count; i++) {
        read_term(p, term->args[i], is_own);
    }
}

// Variants of `term` in which one limit is off by one.
static const TermList *off_by_one_variants(Prober *p, const Term *term) {
    TermList *variants = map_get_pair(&p->seen, term, p);
    if (variants) {
        return variants;
    }
    variants = NEW(p->arena, TermList);
    map_put_pair(p->arena, &p->seen, term, p, variants);
    const bool is_order = term_is_comparison(term);
    for (size_t i = 0; i < 2 && (term->op == TERM_RANGE || (is_order && !is_closed(p, term))); i++) {
        for (size_t way = 0; way < 2 && !term_is_fixed(term->args[i]) && (!is_order || !i); way++) {
            const Op op = way ? TERM_SUBTRACT : TERM_ADD;
            const Term *beside = term_binary(p->terms, op, term->args[i], term_number(p->terms, integer_of(1)));
            VEC_PUSH(p->arena, variants, term_with_operand(p->terms, term, i, beside, p->arena));
        }
    }
    for (size_t i = 0; term->op != TERM_NAMED && i < term->count; i++) {
        const TermList *inner = off_by_one_variants(p, term->args[i]);
        for (size_t j = 0; j < inner->count && variants->count < TUNE_PROBE_MUTANTS; j++) {
            VEC_PUSH(p->arena, variants, term_with_operand(p->terms, term, i, inner->items[j], p->arena));
        }
    }
    return variants;
}

static void read_conjunct(Prober *p, const Conjunct *conjunct, uint64_t seed) {
    const Term *term = conjunct->term;
    const bool is_in_range = term->op == TERM_MEMBER && term->args[1]->op == TERM_RANGE;
    const TermList *variants = is_in_range ? &(TermList){0} : off_by_one_variants(p, term);
    FOR_EACH (variant, variants) {
        if (hash_mix(seed, (*variant)->hash) % 3) {
            prefer(p, term_not_true(p->terms, *variant), TUNE_WEIGHT_LIMIT);
        }
    }
    read_term(p, term, true);
}

Probes probes_find(const Reduction *reduction, const ValueGoals *wanted, Terms *terms, Arena *arena) {
    Prober p = {reduction, terms, arena, .reducing = {.terms = terms, .arena = arena}};
    const Template *template = reduction->original;
    FOR_EACH (assignment, &reduction->eliminated) {
        substitution_add(&p.reducing, assignment->symbol, assignment->value);
    }
    FOR_EACH (variable, &template->variables) {
        map_add(arena, &p.variables, variable->symbol);
    }
    FOR_EACH (avoided, &wanted->avoided_conditions) {
        prefer(&p, term_not_true(terms, *avoided), TUNE_WEIGHT_RIVAL);
    }
    FOR_EACH (variable, &template->variables) {
        if (variable->part == PART_STATE) {
            prefer_change(&p, variable->symbol);
        }
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        if ((conjunct->role == ROLE_GUARD || conjunct->role == ROLE_EFFECT) && !conjunct->is_declaration) {
            read_conjunct(&p, conjunct, wanted->seed);
        }
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        if (conjunct->role != ROLE_AXIOM && !conjunct->is_declaration) {
            read_term(&p, conjunct->term, false);
        }
    }
    FOR_EACH (preferred, &wanted->preferred_conditions) {
        prefer(&p, *preferred, TUNE_WEIGHT_PREFERRED);
    }
    return p.probes;
}
