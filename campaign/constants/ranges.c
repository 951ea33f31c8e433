// Builds the predicate by recursion on the type. It speaks of domains and ranges where it can, since solvers do better
// with those than with quantifiers.
#include "campaign/constants/ranges.h"

#include "template/build.h"
#include "template/declared.h"

typedef struct {
    Terms *terms;
    const Term *range;
    size_t depth;               // of the quantifiers so far, which keeps their variables apart
    VEC(const FreeType *) open; // a recursive type is limited down to where it recurs
} Limiter;

static const Term *limit_value(Limiter *l, const Term *value, const Term *shape);

static const Term *fresh_variable(Limiter *l, const Type *type) {
    return term_variable(l->terms, string_format(terms_arena(l->terms), "part_%zu", ++l->depth), type);
}

static const Term *for_all(const Limiter *l, Declared declared, const Term *constraint, const Term *body) {
    return body->op == TERM_TRUE ? body : term_binder(l->terms, TERM_FORALL, &declared, 1, constraint, body);
}

static const Term *limit_members(Limiter *l, const Term *set, const Term *member_shape) {
    if (set->type->element->kind == TYPE_INTEGER) {
        return term_binary(l->terms, TERM_SUBSET_EQUAL, set, l->range);
    }
    const Term *member = fresh_variable(l, set->type->element);
    return for_all(l, (Declared){member, set}, term_truth(l->terms, true), limit_value(l, member, member_shape));
}

static const Term *limit_set(Limiter *l, const Term *set, const Term *shape) {
    const Type *element = set->type->element;
    if (element->kind != TYPE_TUPLE || element->count != 2) {
        return limit_members(l, set, declared_member(shape));
    }
    const Term *targets = limit_members(l, term_unary(l->terms, TERM_CODOMAIN, set), declared_target(shape));
    const Space *space = declared_space(shape);
    if (space && (space->is_sequence || space->is_total)) {
        return targets;
    }
    return term_and(l->terms, limit_members(l, term_unary(l->terms, TERM_DOMAIN, set), declared_source(shape)),
                    targets);
}

static const Term *limit_payloads(Limiter *l, const Term *value) {
    const FreeType *free = value->type->free;
    const Term *all = term_truth(l->terms, true);
    FOR_EACH (outer, &l->open) {
        if (*outer == free) {
            return all;
        }
    }
    VEC_PUSH(terms_arena(l->terms), &l->open, free);
    for (size_t i = 0; i < free->branches.count; i++) {
        if (free->branches.items[i].payload) {
            const Term *payload = fresh_variable(l, free->branches.items[i].payload);
            const Term *domain = terms_branch_domain(l->terms, value->type, i);
            const Term *matches =
                term_binary(l->terms, TERM_EQUAL, value, term_branch(l->terms, value->type, i, payload));
            all = term_and(l->terms, all,
                           for_all(l, (Declared){payload, domain}, matches, limit_value(l, payload, domain)));
        }
    }
    l->open.count--;
    return all;
}

static const Term *limit_value(Limiter *l, const Term *value, const Term *shape) {
    const Term *all = term_truth(l->terms, true);
    switch (value->type->kind) {
    case TYPE_INTEGER:
        return term_binary(l->terms, TERM_MEMBER, value, l->range);
    case TYPE_SET:
        return limit_set(l, value, shape);
    case TYPE_FREE:
        return limit_payloads(l, value);
    case TYPE_TUPLE:
    case TYPE_BINDING:
        for (size_t i = 0; i < value->type->count; i++) {
            all = term_and(l->terms, all, limit_value(l, term_select(l->terms, value, i), declared_part(shape, i)));
        }
        return all;
    default:
        return all;
    }
}

Conjuncts range_conjuncts(Terms *terms, const Variables *variables, const Term *range) {
    Conjuncts conjuncts = {0};
    FOR_EACH (variable, variables) {
        Limiter limiter = {.terms = terms, .range = range};
        const Term *limit = limit_value(&limiter, variable->symbol, variable->shape);
        const bool is_several = limit->op == TERM_AND;
        for (size_t i = 0; limit->op != TERM_TRUE && i < (is_several ? limit->count : 1); i++) {
            VEC_PUSH(terms_arena(terms), &conjuncts,
                     (Conjunct){.term = is_several ? limit->args[i] : limit, .role = ROLE_SETTING});
        }
    }
    return conjuncts;
}
