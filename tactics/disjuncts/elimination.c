// \exists x @ x = e \land p           is  p[e/x], where e has a value
// \exists x @ (p \lor q) \land r      is  (\exists x @ p \land r) \lor (\exists x @ q \land r)
// \exists x, y @ p(x) \land q(y)      is  (\exists x @ p(x)) \land (\exists y @ q(y))
#include "tactics/disjuncts/elimination.h"

#include "support/tunables.h"
#include "template/build.h"
#include "template/inhabited.h"
#include "template/logic/conjuncts.h"
#include "template/logic/one_point.h"
#include "template/logic/rewrite.h"
#include "template/logic/walk.h"
#include "template/reach.h"
#include "template/substitute.h"
#include "zeval/evaluate.h"

typedef struct {
    Terms *terms;
    Arena *arena;
    Map unknowns;
    Map names; // that a bound variable must not take when it becomes an unknown
    Map memo;
    Rewriter folding;
    size_t cases;
} Eliminator;

// An atom's truth value, if it has the same one for all bindings and given sets. Otherwise the atom.
static const Term *folded_atom(const Rewriter *e, const Term *atom) {
    if (term_is(atom, OP_EQUALITY) && atom->args[0] == atom->args[1] && atom->is_total) {
        return term_truth(e->terms, atom->op == TERM_EQUAL);
    }
    if (atom->symbols.count || !atom->count) {
        return atom;
    }
    const Truth truth = term_is_absolute(e->terms, atom, e->arena) ? evaluate(atom, NULL, e->terms, (Deadline){0}).truth
                                                                   : TRUTH_UNKNOWN;
    return truth == TRUTH_TRUE || truth == TRUTH_FALSE ? term_truth(e->terms, truth == TRUTH_TRUE) : atom;
}

static const Term *folded_connective(Terms *terms, const Term *term) {
    const Term *const *args = term->args;
    if (term_is(term, OP_NEGATION)) {
        return term->op == TERM_NOT ? term_not(terms, args[0]) : term_not_true(terms, args[0]);
    }
    if (term->op == TERM_IMPLIES && (term_is(args[0], OP_TRUTH) || term_is(args[1], OP_TRUTH))) {
        return term_or(terms, term_not(terms, args[0]), args[1]);
    }
    for (size_t side = 0; term->op == TERM_IFF && side < 2; side++) {
        if (term_is(args[side], OP_TRUTH)) {
            return args[side]->op == TERM_TRUE ? args[!side] : term_not(terms, args[!side]);
        }
    }
    return term;
}

static const Term *folded(Rewriter *folding, const Term *predicate) {
    if (!term_is(predicate, OP_CONNECTIVE)) {
        return folded_atom(folding, predicate);
    }
    const Term *rebuilt = rewrite_operands(folding, predicate);
    return term_is(predicate, OP_JUNCTION) ? rebuilt : folded_connective(folding->terms, rebuilt);
}

// The body of an existential, whose variables become unknowns.
static const Term *opened(Eliminator *e, const Term *quantifier) {
    Substitution renaming = {.terms = e->terms, .arena = e->arena};
    TermList parts = {0};
    for (size_t i = 0; i < binder_count(quantifier); i++) {
        const Term *bound = binder_variable(quantifier, i);
        const char *name = bound->name;
        for (size_t number = e->names.count; map_get_name(&e->names, name); number++) {
            name = name_numbered(e->arena, bound->name, number);
        }
        const Term *unknown = term_variable(e->terms, name, bound->type);
        map_put_name(e->arena, &e->names, unknown->name, unknown);
        map_add(e->arena, &e->unknowns, unknown);
        substitution_add(&renaming, bound, unknown);
        VEC_PUSH(e->arena, &parts, term_binary(e->terms, TERM_MEMBER, unknown, binder_set(quantifier, i)));
    }
    VEC_PUSH(e->arena, &parts, substitute(&renaming, binder_constraint(quantifier)));
    VEC_PUSH(e->arena, &parts, substitute(&renaming, binder_body(quantifier)));
    return term_junction(e->terms, TERM_AND, parts.items, parts.count);
}

// Whether a conjunct can be dropped. x \in T, for the whole type T, still says that T is not empty.
static bool says_nothing(const Eliminator *e, const Term *term) {
    return term->op == TERM_MEMBER && term->args[0]->is_total && term_is_carrier(term->args[1]) &&
           (!term_mentions_any(term, &e->unknowns) || type_is_inhabited(e->terms, term->args[0]->type));
}

static void gather(Eliminator *e, const Term *predicate, TermList *conjuncts) {
    TermList parts = {0};
    conjuncts_append(e->terms, term_rewrite(&e->folding, predicate), e->arena, &parts);
    FOR_EACH (part, &parts) {
        const Term *term = *part;
        if (term->op == TERM_EXISTS) {
            gather(e, opened(e, term), conjuncts);
        } else if (!says_nothing(e, term)) {
            VEC_PUSH(e->arena, conjuncts, term);
        }
    }
}

// Predicates of which one is true exactly where `predicate` is. None if it is no kind of disjunction.
static TermList cases_of(const Eliminator *e, const Term *predicate) {
    Terms *terms = e->terms;
    const Term *const *args = predicate->args;
    TermList cases = {0};
    for (size_t i = 0; predicate->op == TERM_OR && i < predicate->count; i++) {
        VEC_PUSH(e->arena, &cases, args[i]);
    }
    if (predicate->op == TERM_IMPLIES) {
        VEC_PUSH(e->arena, &cases, term_not(terms, args[0]));
        VEC_PUSH(e->arena, &cases, args[1]);
    } else if (predicate->op == TERM_IFF) {
        VEC_PUSH(e->arena, &cases, term_and(terms, args[0], args[1]));
        VEC_PUSH(e->arena, &cases, term_and(terms, term_not(terms, args[0]), term_not(terms, args[1])));
    }
    return cases;
}

// Whether the predicate may fix an unknown, or holds an existential.
static bool is_promising(const Eliminator *e, const Term *predicate) {
    TermWalk walk = {.arena = e->arena};
    FOR_EACH_SUBTERM (part, &walk, predicate) {
        if (part->op == TERM_EXISTS || (part->op == TERM_EQUAL && (is_pattern_of(part->args[0], &e->unknowns) ||
                                                                   is_pattern_of(part->args[1], &e->unknowns)))) {
            return true;
        }
        if (!term_is(part, OP_JUNCTION | OP_IMPLICATION)) {
            walk_skip(&walk);
        }
    }
    return false;
}

static const Term *project(Eliminator *e, const Term *predicate);

static const Term *project_cases(Eliminator *e, TermList cases) {
    e->cases += cases.count;
    FOR_EACH (one, &cases) {
        *one = project(e, *one);
    }
    return term_junction(e->terms, TERM_OR, cases.items, cases.count);
}

static const Term *quantified(const Eliminator *e, const TermList *unknowns, const TermList *conjuncts) {
    Declared *declared = NEW_ARRAY(e->arena, Declared, unknowns->count);
    const Term **rest = arena_copy(e->arena, conjuncts->items, conjuncts->count, sizeof *rest);
    bool is_inhabited = true;
    for (size_t i = 0; i < unknowns->count; i++) {
        declared[i] = (Declared){unknowns->items[i], term_carrier(e->terms, unknowns->items[i]->type)};
        for (size_t j = 0; j < conjuncts->count; j++) {
            if (rest[j]->op == TERM_MEMBER && rest[j]->args[0] == declared[i].variable &&
                !term_mentions_any(rest[j]->args[1], &e->unknowns)) {
                declared[i].set = rest[j]->args[1];
                is_inhabited = is_inhabited && set_is_inhabited(e->terms, declared[i].set);
                rest[j] = term_truth(e->terms, true);
                break;
            }
        }
    }
    const Term *body = term_junction(e->terms, TERM_AND, rest, conjuncts->count);
    return body->op == TERM_TRUE && is_inhabited
               ? body
               : term_binder(e->terms, TERM_EXISTS, declared, unknowns->count, term_truth(e->terms, true), body);
}

// For conjuncts that unknowns connect, and among which is no equation to use.
static const Term *project_cluster(Eliminator *e, TermList *cluster) {
    Terms *terms = e->terms;
    for (size_t i = 0; i < cluster->count && e->cases < TUNE_ELIMINATION_CASES; i++) {
        const Term *conjunct = cluster->items[i];
        const bool is_alone = cluster->count == 1 && term_mentions_any(conjunct, &e->unknowns);
        const TermList cases = is_alone || is_promising(e, conjunct) ? cases_of(e, conjunct) : (TermList){0};
        FOR_EACH (one, &cases) {
            cluster->items[i] = *one;
            *one = term_junction(terms, TERM_AND, cluster->items, cluster->count);
        }
        if (cases.count) {
            return project_cases(e, cases);
        }
    }
    const Term *whole = term_junction(terms, TERM_AND, cluster->items, cluster->count);
    TermList unknowns = {0};
    const TermList variables = term_mentions_any(whole, &e->unknowns) ? term_variables(whole, e->arena) : (TermList){0};
    FOR_EACH (variable, &variables) {
        if (map_get(&e->unknowns, *variable)) {
            VEC_PUSH(e->arena, &unknowns, *variable);
        }
    }
    FOR_EACH (unknown, &unknowns) {
        const Type *type = (*unknown)->type;
        if (type_is_enumeration(type) && e->cases < TUNE_ELIMINATION_CASES &&
            type->free->branches.count <= TUNE_ELIMINATION_BRANCHES) {
            TermList cases = {0};
            for (size_t i = 0; i < type->free->branches.count; i++) {
                VEC_PUSH(e->arena, &cases, term_substitute(terms, whole, *unknown, term_branch(terms, type, i, NULL)));
            }
            return project_cases(e, cases);
        }
    }
    return unknowns.count ? quantified(e, &unknowns, cluster) : whole;
}

// Takes the conjunct at `first` out of the list, and all that unknowns connect with it.
static TermList take_cluster(const Eliminator *e, TermList *conjuncts, size_t first) {
    TermList cluster = {0};
    Map reached = {0};
    for (size_t before = SIZE_MAX; before != reached.count;) {
        before = reached.count;
        for (size_t i = first; i < conjuncts->count; i++) {
            const Term *conjunct = conjuncts->items[i];
            if (!conjunct || (i != first && !term_mentions_any(conjunct, &reached))) {
                continue;
            }
            FOR_EACH (symbol, &conjunct->symbols) {
                if (map_get(&e->unknowns, *symbol)) {
                    map_add(e->arena, &reached, *symbol);
                }
            }
            VEC_PUSH(e->arena, &cluster, conjunct);
            conjuncts->items[i] = NULL;
        }
    }
    return cluster;
}

static const Term *project(Eliminator *e, const Term *predicate) {
    const Term *result = map_get(&e->memo, predicate);
    if (result) {
        return result;
    }
    TermList conjuncts = {0};
    gather(e, predicate, &conjuncts);
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = solve_equations(e->terms, &e->unknowns, &conjuncts, e->arena).count > 0;
        const Term *whole = term_junction(e->terms, TERM_AND, conjuncts.items, conjuncts.count);
        conjuncts = (TermList){0};
        gather(e, whole, &conjuncts);
    }
    TermList parts = {0};
    for (size_t i = 0; i < conjuncts.count; i++) {
        if (conjuncts.items[i]) {
            TermList cluster = take_cluster(e, &conjuncts, i);
            VEC_PUSH(e->arena, &parts, project_cluster(e, &cluster));
        }
    }
    result = term_junction(e->terms, TERM_AND, parts.items, parts.count);
    map_put(e->arena, &e->memo, predicate, result);
    return result;
}

const Term *eliminate(Terms *terms, const TermList *variables, const Term *predicate) {
    Eliminator e = {.terms = terms, .arena = arena_new()};
    e.folding = (Rewriter){terms, e.arena, .rule = folded};
    FOR_EACH (symbol, &predicate->symbols) {
        map_put_name(e.arena, &e.names, (*symbol)->name, *symbol);
    }
    FOR_EACH (variable, variables) {
        map_put_name(e.arena, &e.names, (*variable)->name, *variable);
        map_add(e.arena, &e.unknowns, *variable);
        if (!type_is_inhabited(terms, (*variable)->type)) {
            const Term *is_typed = term_binary(terms, TERM_MEMBER, *variable, term_carrier(terms, (*variable)->type));
            predicate = term_and(terms, predicate, is_typed);
        }
    }
    const Term *result = project(&e, predicate);
    arena_free(e.arena);
    return result;
}
