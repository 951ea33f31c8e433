// Where a goal is not false, nor is one of its disjuncts, its existential's body for some values, or any instance of
// its universal. Such hints bring equations and bounds to the surface. The goal itself is still checked.
#include "support/tunables.h"
#include "template/build.h"
#include "template/substitute.h"
#include "zeval/search/narrowing.h"
#include "zeval/sets/sets.h"

enum { FIRST_OPENING = 1 << 20 };

typedef struct {
    TermList alternatives;
    TermList variables;
} HintExpansion;

// What a binding must satisfy to make an existential true, or a universal false.
static const Term *deciding_predicate(Evaluator *e, const Term *quantifier) {
    const Term *body = binder_body(quantifier);
    return term_and(e->terms, binder_constraint(quantifier),
                    quantifier->op == TERM_FORALL ? term_not(e->terms, body) : body);
}

static void open_quantifier(Evaluator *e, const Term *quantifier, HintExpansion *expansion) {
    Substitution renaming = {.terms = e->terms, .arena = e->arena};
    TermList parts = {0};
    for (size_t i = 0; i < binder_count(quantifier); i++) {
        const Term *variable = placeholder(e, FIRST_OPENING + e->openings++, binder_variable(quantifier, i)->type);
        substitution_add(&renaming, binder_variable(quantifier, i), variable);
        VEC_PUSH(e->arena, &expansion->variables, variable);
        VEC_PUSH(e->arena, &parts, term_binary(e->terms, TERM_MEMBER, variable, binder_set(quantifier, i)));
    }
    VEC_PUSH(e->arena, &parts, substitute(&renaming, deciding_predicate(e, quantifier)));
    VEC_PUSH(e->arena, &expansion->alternatives, term_junction(e->terms, TERM_AND, parts.items, parts.count));
}

// That `value` does not decide a quantifier with one variable. `deciding` leaves out an equation that it satisfies.
static const Term *instance(Evaluator *e, const Term *quantifier, const Term *deciding, const Term *value) {
    const Term *declaration = term_binary(e->terms, TERM_MEMBER, value, binder_set(quantifier, 0));
    const Term *rest = term_substitute(e->terms, deciding, binder_variable(quantifier, 0), value);
    return term_not(e->terms, term_and(e->terms, declaration, rest));
}

static const Term *instance_by_equation(Evaluator *e, const Term *quantifier) {
    const Term *variable = binder_variable(quantifier, 0);
    TermList parts = {0};
    split_conjunction(e, deciding_predicate(e, quantifier), false, &parts);
    FOR_EACH (part, &parts) {
        const Term *atom = *part;
        for (size_t side = 0; atom->op == TERM_EQUAL && atom->is_total && side < 2; side++) {
            if (atom->args[side] == variable && !term_mentions(atom->args[1 - side], variable)) {
                *part = term_truth(e->terms, true);
                const Term *rest = term_junction(e->terms, TERM_AND, parts.items, parts.count);
                return instance(e, quantifier, rest, atom->args[1 - side]);
            }
        }
    }
    return NULL;
}

static const Term *instances_by_listing(Evaluator *e, const Term *quantifier) {
    const Term *declared = binder_set(quantifier, 0);
    const Value *set = declared->symbols.count ? NULL : value_of(e, declared);
    set = set ? list_set(e, set, TUNE_HINT_INSTANCES) : NULL;
    if (!set || !set->is_plain || set->count > TUNE_HINT_INSTANCES || set->type->kind != TYPE_INTEGER) {
        return NULL;
    }
    const Term *all = term_truth(e->terms, true);
    for (size_t i = 0; i < set->count; i++) {
        const Term *value = term_number(e->terms, set->items[i]->integer);
        all = term_and(e->terms, all, instance(e, quantifier, deciding_predicate(e, quantifier), value));
    }
    return all;
}

// Whether it is  a \upto b \subseteq S  or  s \cat t \in S.
static bool is_telling_atom(const Term *term) {
    return (term->op == TERM_SUBSET_EQUAL && term->args[0]->op == TERM_RANGE) ||
           (term->op == TERM_MEMBER && term->args[0]->op == TERM_CONCATENATE);
}

// The range has both ends in S, or is empty. The concatenation equals a member of S, or is undefined and S has none.
static void expand_atom(Evaluator *e, const Term *atom, HintExpansion *expansion) {
    Terms *terms = e->terms;
    const Term *left = atom->args[0];
    const Term *set = atom->args[1];
    if (left->op == TERM_RANGE) {
        const Term *has_low = term_binary(terms, TERM_MEMBER, left->args[0], set);
        VEC_PUSH(e->arena, &expansion->alternatives,
                 term_and(terms, has_low, term_binary(terms, TERM_MEMBER, left->args[1], set)));
        VEC_PUSH(e->arena, &expansion->alternatives, term_binary(terms, TERM_LESS, left->args[1], left->args[0]));
        return;
    }
    const Term *member = placeholder(e, FIRST_OPENING + e->openings++, left->type);
    const Term *is_inside = term_binary(terms, TERM_MEMBER, member, set);
    const Term *none = term_display(terms, TERM_SET, set->type, NULL, 0);
    VEC_PUSH(e->arena, &expansion->variables, member);
    VEC_PUSH(e->arena, &expansion->alternatives,
             term_and(terms, is_inside, term_binary(terms, TERM_EQUAL, left, member)));
    VEC_PUSH(e->arena, &expansion->alternatives, term_binary(terms, TERM_EQUAL, set, none));
}

static void expand(Evaluator *e, const Term *term, bool is_negated, HintExpansion *expansion) {
    const Op op = term->op;
    if (is_negated ? op == TERM_AND : op == TERM_OR || op == TERM_IMPLIES) {
        for (size_t i = 0; i < term->count; i++) {
            const bool flips = is_negated || (op == TERM_IMPLIES && !i);
            VEC_PUSH(e->arena, &expansion->alternatives, flips ? term_not(e->terms, term->args[i]) : term->args[i]);
        }
    } else if (!is_negated && is_telling_atom(term)) {
        expand_atom(e, term, expansion);
    } else if (op == TERM_IFF && term->is_total) {
        const Term *right = is_negated ? term_not(e->terms, term->args[1]) : term->args[1];
        VEC_PUSH(e->arena, &expansion->alternatives, term_and(e->terms, term->args[0], right));
        VEC_PUSH(e->arena, &expansion->alternatives,
                 term_and(e->terms, term_not(e->terms, term->args[0]), term_not(e->terms, right)));
    } else if (is_negated ? op == TERM_FORALL : op == TERM_EXISTS || op == TERM_EXISTS_ONE) {
        open_quantifier(e, term, expansion);
    } else if (op == (is_negated ? TERM_EXISTS : TERM_FORALL) && binder_count(term) == 1) {
        const Term *hint = instance_by_equation(e, term);
        hint = hint ? hint : instances_by_listing(e, term);
        if (hint) {
            VEC_PUSH(e->arena, &expansion->alternatives, hint);
        }
    }
}

// A quantifier over an undefined set is undefined, whatever its body.
static bool has_defined_sets(Evaluator *e, const Term *term) {
    for (size_t i = 0; term_is_binder(term) && i < binder_count(term); i++) {
        if (!binder_set(term, i)->is_total && !known_value(e, binder_set(term, i))) {
            return false;
        }
    }
    return true;
}

static bool is_about_listed_set(Evaluator *e, const Term *atom) {
    const Value *set = is_telling_atom(atom) ? known_value(e, atom->args[1]) : NULL;
    return set && (set->kind == VALUE_SET || set->kind == VALUE_INTERVALS);
}

static bool is_expanded_already(const Search *search, const Term *term) {
    FOR_EACH (goal, &search->goals) {
        if (goal->term == term && goal->is_expanded) {
            return true;
        }
    }
    return false;
}

bool choose_hints(Search *search, SearchChoice *choice) {
    Evaluator *e = search->e;
    FOR_EACH (goal, &search->goals) {
        const bool is_negated = goal->term->op == TERM_NOT;
        const Term *term = is_negated ? goal->term->args[0] : goal->term;
        if (!goal->is_in_view || goal->is_expanded ||
            (!term_is(term, OP_JUNCTION | OP_IMPLICATION | OP_MARK | OP_BINDER) && !is_about_listed_set(e, term))) {
            continue;
        }
        HintExpansion *expansion = map_get_pair(&e->plans, goal->term, term);
        if (!expansion) {
            expansion = NEW(e->arena, HintExpansion);
            expand(e, term, is_negated, expansion);
            map_put_pair(e->arena, &e->plans, goal->term, term, expansion);
        }
        if (expansion->alternatives.count && !is_expanded_already(search, goal->term) &&
            (search->aim == AIM_FIND || has_defined_sets(e, term))) {
            choice->kind = CHOICE_HINTS;
            choice->alternatives = expansion->alternatives;
            choice->variables = expansion->variables;
            choice->goal = goal - search->goals.items;
            depend_on(search, goal, &choice->depends);
            return true;
        }
    }
    return false;
}
