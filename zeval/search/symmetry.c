// Goals that only look a variable up, in listed sets and in functions with a default, cannot tell apart the values
// that those do not name. So one such value stands for them all, whatever its type.
#include "support/tunables.h"
#include "zeval/search/narrowing.h"
#include "zeval/sets/sets.h"

typedef struct {
    Evaluator *e;
    const Term *variable;
    const Value *declared; // a goal is false for any value outside it
    Values named;
    Map seen;
} Lookups;

// Whether `set` holds all or none of the declared values, apart from those that this names.
static bool names_members(Lookups *l, const Value *set) {
    if (set && set->kind == VALUE_SET && set->is_plain) {
        VEC_APPEND(l->e->arena, &l->named, set);
        return true;
    }
    if (!set || l->e->is_testing_symmetry) {
        return set == l->declared;
    }
    l->e->is_testing_symmetry = true;
    const bool holds_all = is_subset(l->e, l->declared, set) == BELIEF_TRUE;
    l->e->is_testing_symmetry = false;
    return holds_all;
}

static bool names_arguments(Lookups *l, const Value *function) {
    if (function && function->kind == VALUE_TABLE) {
        return names_members(l, function->table->domain) && names_arguments(l, function->table->exceptions);
    }
    const Value *arguments = function && function->kind == VALUE_SET ? column_of(l->e, function, 0) : NULL;
    return arguments && arguments->is_plain && names_members(l, arguments);
}

static bool only_looks_up(Lookups *l, const Term *term) {
    Evaluator *e = l->e;
    if (term == l->variable || !term_mentions(term, l->variable) || !map_add(e->arena, &l->seen, term)) {
        return term != l->variable;
    }
    if (term->op == TERM_APPLY && term->args[1] == l->variable) {
        return names_arguments(l, known_value(e, term->args[0]));
    }
    if (term_is(term, OP_MEMBERSHIP) && term->args[0] == l->variable) {
        return names_members(l, known_value(e, term->args[1]));
    }
    if (term_is(term, OP_EQUALITY) && (term->args[0] == l->variable || term->args[1] == l->variable)) {
        const Value *value = known_value(e, term->args[term->args[0] == l->variable]);
        return value && value->is_plain && names_members(l, make_singleton(e, l->variable->type, value));
    }
    bool holds = !term_is_binder(term);
    for (size_t i = 0; holds && i < term->count; i++) {
        holds = only_looks_up(l, term->args[i]);
    }
    return holds;
}

// The named values and one more, or NULL.
static const Value *with_stranger(Lookups *l) {
    Evaluator *e = l->e;
    const Value *named = make_set(e, l->variable->type, l->named);
    for (size_t attempt = 0; named && attempt < TUNE_FRESH_ELEMENT_DRAWS; attempt++) {
        const Value *value = draw(e, l->declared, &(DrawRequest){0}, attempt);
        if (value && value->is_plain && is_member(e, value, l->declared) == BELIEF_TRUE &&
            is_member(e, value, named) == BELIEF_FALSE) {
            return combine(e, TERM_UNION, named, make_singleton(e, l->variable->type, value));
        }
    }
    return NULL;
}

static const Value *values_by_symmetry(Search *search, const Term *variable) {
    Lookups l = {.e = search->e, .variable = variable};
    FOR_EACH (goal, &search->goals) {
        if (!l.declared && is_pending(goal) && goal->term->op == TERM_MEMBER && goal->term->args[0] == variable) {
            l.declared = known_value(l.e, goal->term->args[1]);
        }
    }
    l.declared = l.declared ? l.declared : carrier_of(l.e, variable->type);
    bool holds = l.declared;
    FOR_EACH (goal, &search->goals) {
        holds = holds && (!is_pending(goal) || only_looks_up(&l, goal->term));
    }
    return holds ? with_stranger(&l) : NULL;
}

bool choose_by_symmetry(Search *search, SearchChoice *choice) {
    FOR_EACH (variable, &search->variables) {
        const Value *values = is_open(search, variable) ? values_by_symmetry(search, variable->symbol) : NULL;
        if (!values || values->kind != VALUE_SET) {
            continue;
        }
        choice->kind = CHOICE_VALUES;
        choice->pattern = variable->symbol;
        choice->values = values;
        depend_on_mentions(search, variable->symbol, &choice->depends);
        return true;
    }
    return false;
}
