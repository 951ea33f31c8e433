// Each question about a binder is a search over its variables, with its declarations and constraint as goals and
// perhaps one more about its body.
#include "zeval/binders.h"

#include "template/build.h"
#include "zeval/elements.h"
#include "zeval/linear.h"
#include "zeval/pattern.h"
#include "zeval/search.h"
#include "zeval/sets.h"

enum { DRAW_WIDTH = 16, DRAW_SAMPLES = 4, DRAW_STEPS = 20000 };

// A search inside a binder. `close_scope` undoes its bindings.
typedef struct {
    Search search;
    const Term *binder;
    size_t mark;
    const Value **sets;
} Scope;

// The declarations as goals: x \in #0, y \in #1, ...
static const Term *const *declarations_of(Evaluator *e, const Term *binder) {
    const Term **goals = map_get_pair(&e->plans, binder, e);
    if (!goals) {
        goals = NEW_ARRAY(e->arena, const Term *, binder_count(binder));
        for (size_t i = 0; i < binder_count(binder); i++) {
            const Term *set = placeholder(e, i, binder_set(binder, i)->type);
            goals[i] = term_binary(e->terms, TERM_MEMBER, binder_variable(binder, i), set);
        }
        map_put_pair(e->arena, &e->plans, binder, e, (const void *)goals);
    }
    return goals;
}

static bool open_scope(Evaluator *e, const Term *binder, Aim aim, size_t mark, Scope *scope) {
    const size_t count = binder_count(binder);
    *scope = (Scope){search_new(e, aim), binder, mark, NEW_ARRAY(e->arena, const Value *, count)};
    const Term **sets = NEW_ARRAY(e->arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        sets[i] = binder_set(binder, i);
    }
    if (!values_of(e, sets, count, scope->sets)) {
        unbind(e, mark);
        return false;
    }
    const Term *const *declarations = declarations_of(e, binder);
    scope->search.variables.items = NEW_ARRAY(e->arena, Sought, count);
    scope->search.variables.capacity = count;
    for (size_t i = 0; i < count; i++) {
        bind_symbol(e, declarations[i]->args[1], scope->sets[i]);
        search_add_variable(&scope->search, binder_variable(binder, i), NULL);
        search_add_goal(&scope->search, (Goal){.term = declarations[i]});
    }
    search_add_goal(&scope->search, (Goal){.term = binder_constraint(binder)});
    return true;
}

// A binder whose own symbols lack values would take them for its variables.
static bool open_binder(Evaluator *e, const Term *binder, Scope *scope) {
    if (!is_ready(e, binder)) {
        e->interruptions++;
        return cannot_tell(e, "a name has no value");
    }
    return open_scope(e, binder, AIM_DECIDE, e->trail.count, scope);
}

// Constants are never hidden, so they still have the values that the closure saw.
static void restore_captured(Evaluator *e, const Value *closure) {
    const TermList *symbols = &closure->closure.term->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        const Term *symbol = symbols->items[i];
        if (symbol->op == TERM_VARIABLE && entry_of(e, symbol)->slot.value != closure->closure.captured[i]) {
            bind_symbol(e, symbol, closure->closure.captured[i]);
        }
    }
}

static bool open_closure(Evaluator *e, const Value *closure, Aim aim, Scope *scope) {
    const size_t mark = e->trail.count;
    restore_captured(e, closure);
    return open_scope(e, closure->closure.term, aim, mark, scope);
}

static void close_scope(const Scope *scope) {
    unbind(scope->search.e, scope->mark);
}

static Belief run_and_close(Scope *scope) {
    search_run(&scope->search);
    close_scope(scope);
    return scope->search.outcome;
}

static const Term *part_of(Evaluator *e, const Term *body, size_t side) {
    return side == WHOLE ? body : body->op == TERM_TUPLE ? body->args[side] : term_select(e->terms, body, side);
}

static const Term *name_value(Scope *scope, size_t number, const Value *value, const Type *type) {
    const Term *name = placeholder(scope->search.e, binder_count(scope->binder) + number, type);
    bind_symbol(scope->search.e, name, value);
    return name;
}

// Keeps the bindings for which `term` has this value. A record of variables is matched at once; in another, each
// part is an equation of its own, which the search may be able to solve.
static void pin(Scope *scope, const Term *term, const Value *value, size_t *names) {
    bool has_compound_part = false;
    for (size_t i = 0; (term->op == TERM_TUPLE || term->op == TERM_BINDING) && i < term->count; i++) {
        has_compound_part = has_compound_part || term->args[i]->op != TERM_VARIABLE;
    }
    for (size_t i = 0; has_compound_part && i < term->count; i++) {
        pin(scope, term->args[i], value->items[i], names);
    }
    if (!has_compound_part) {
        const Term *name = name_value(scope, (*names)++, value, term->type);
        const Term *equation = term_binary(scope->search.e->terms, TERM_EQUAL, term, name);
        search_add_goal(&scope->search, (Goal){.term = equation, .is_pin = true});
    }
}

// The values of a term over the bindings of a search.
typedef struct {
    const Term *output;
    Values values;
    size_t enough;   // distinct values at which to stop, or 0
    Belief doubt;    // of the first binding or value that is not true or not defined; otherwise BELIEF_TRUE
    Cause cause;     // of that
    bool is_endless; // a binding with a fresh element in its value is true, so infinitely many are
} Harvest;

static bool reap(Search *search, Belief belief) {
    Evaluator *e = search->e;
    Harvest *harvest = search->context;
    e->cause = search->cause;
    const Value *value = belief == BELIEF_TRUE ? value_of(e, harvest->output) : fail_with(e, belief);
    const bool has_fresh = search->old_elements != SIZE_MAX && search->aim != AIM_FIND;
    value = value && has_fresh ? settle(e, value, SHORT_LIST) : value;
    if (value && has_fresh && !search->is_partial) {
        harvest->is_endless = value->is_plain && has_fresh_element(e, value, search->old_elements);
    }
    if (value && !harvest->is_endless && (search->regions || (has_fresh && !value->is_plain))) {
        search->is_partial = true;
        search->cause = (Cause){.what = "a set is infinite or too large to list"};
    }
    if (value) {
        VEC_PUSH(e->arena, &harvest->values, value);
    } else if (harvest->doubt == BELIEF_TRUE || e->fault != BELIEF_UNDEFINED) {
        harvest->doubt = e->fault;
        harvest->cause = e->cause;
    }
    if (harvest->enough && value && value->is_plain && harvest->values.items[0]->is_plain &&
        (harvest->enough == 1 || value_compare(harvest->values.items[0], value))) {
        return true;
    }
    return harvest->is_endless || (search->aim == AIM_LIST && (!value || search->is_partial));
}

static Harvest gather(Scope *scope, const Term *output, size_t enough) {
    Harvest harvest = {.output = output, .enough = enough, .doubt = BELIEF_TRUE};
    scope->search.visit = reap;
    scope->search.context = &harvest;
    run_and_close(scope);
    scope->search.context = NULL;
    return harvest;
}

static const Value *gather_set(Scope *scope, const Term *output) {
    Evaluator *e = scope->search.e;
    const Harvest harvest = gather(scope, output, 0);
    if (harvest.doubt != BELIEF_TRUE) {
        e->cause = harvest.cause;
        e->has_undefined_set = e->has_undefined_set || harvest.doubt == BELIEF_UNDEFINED;
        return fail_with(e, harvest.doubt);
    }
    if (harvest.is_endless) {
        return cannot_tell(e, "a set is infinite");
    }
    return scope->search.is_partial ? fail_with(e, BELIEF_ANY) : make_set(e, output->type, harvest.values);
}

// Whether the output has exactly one value, which is then in `value`.
static Belief gather_one(Scope *scope, const Term *output, const Value **value) {
    Evaluator *e = scope->search.e;
    const Harvest harvest = gather(scope, output, 2);
    const Value *distinct = harvest.is_endless ? NULL : make_set(e, output->type, harvest.values);
    if (harvest.is_endless || (distinct && distinct->count > 1)) {
        return BELIEF_FALSE;
    }
    if (!distinct || scope->search.is_partial) {
        return BELIEF_ANY;
    }
    if (harvest.doubt != BELIEF_TRUE) {
        e->cause = harvest.cause;
        return harvest.doubt;
    }
    *value = distinct->count ? distinct->items[0] : NULL;
    return belief_of(distinct->count == 1);
}

static const Term *tuple_of_variables(Evaluator *e, const Term *binder) {
    TermList parts = {0};
    VEC_PUSH(e->arena, &parts, term_number(e->terms, integer_of(0)));
    for (size_t i = 0; i < binder_count(binder); i++) {
        VEC_PUSH(e->arena, &parts, binder_variable(binder, i));
    }
    return parts.count <= 2 ? VEC_LAST(&parts) : term_make(e->terms, TERM_TUPLE, parts.items + 1, parts.count - 1);
}

Belief quantify(Evaluator *e, const Term *quantifier) {
    Scope scope;
    if (!open_binder(e, quantifier, &scope)) {
        return e->fault;
    }
    const Term *body = binder_body(quantifier);
    search_add_goal(&scope.search, (Goal){.term = quantifier->op == TERM_FORALL ? term_not(e->terms, body) : body});
    if (quantifier->op == TERM_EXISTS_ONE) {
        const Value *binding = NULL;
        return gather_one(&scope, tuple_of_variables(e, quantifier), &binding);
    }
    const Belief exists = run_and_close(&scope);
    return quantifier->op == TERM_FORALL ? belief_not(exists) : exists;
}

const Value *unique_value(Evaluator *e, const Term *mu) {
    Scope scope;
    if (!open_binder(e, mu, &scope)) {
        return NULL;
    }
    const Value *value = NULL;
    const Belief is_unique = gather_one(&scope, binder_body(mu), &value);
    if (is_unique == BELIEF_FALSE) {
        return undefined(e, "\\mu has no value, or several");
    }
    return is_unique == BELIEF_TRUE ? value : fail_with(e, is_unique);
}

Belief closure_has(Evaluator *e, const Value *closure, size_t side, const Value *value) {
    Scope scope;
    if (!open_closure(e, closure, AIM_DECIDE, &scope)) {
        return e->fault;
    }
    const Term *body = binder_body(scope.binder);
    pin(&scope, part_of(e, body, side), value, &(size_t){0});
    if (side != WHOLE && !body->is_total) {
        search_add_goal(&scope.search, (Goal){.term = term_binary(e->terms, TERM_EQUAL, body, body)});
    }
    return run_and_close(&scope);
}

const Value *closure_images(Evaluator *e, const Value *closure, const Value *key, size_t side) {
    Scope scope;
    if (!open_closure(e, closure, AIM_LIST, &scope)) {
        return NULL;
    }
    const Term *body = binder_body(scope.binder);
    pin(&scope, part_of(e, body, side), key, &(size_t){0});
    return gather_set(&scope, part_of(e, body, 1 - side));
}

const Value *closure_list(Evaluator *e, const Value *closure, size_t limit) {
    Scope scope;
    if (!open_closure(e, closure, AIM_LIST, &scope)) {
        return NULL;
    }
    scope.search.width = limit;
    return gather_set(&scope, binder_body(scope.binder));
}

Belief closure_is_finite(Evaluator *e, const Value *closure) {
    Scope scope;
    if (list_set(e, closure, SHORT_LIST)) {
        return BELIEF_TRUE;
    }
    const Value *domain = closure->closure.term->op == TERM_LAMBDA ? closure_column(e, closure, 0) : NULL;
    if (domain) {
        return is_finite(e, domain);
    }
    if (!open_closure(e, closure, AIM_LIST, &scope)) {
        return e->fault;
    }
    scope.search.width = SHORT_LIST;
    return gather(&scope, binder_body(scope.binder), 0).is_endless ? BELIEF_FALSE : BELIEF_ANY;
}

const Value *closure_draw(Evaluator *e, const Value *closure, size_t attempt) {
    Scope scope;
    if (!open_closure(e, closure, AIM_FIND, &scope)) {
        return NULL;
    }
    scope.search.width = DRAW_WIDTH;
    scope.search.samples = DRAW_SAMPLES;
    scope.search.first_attempt = attempt;
    const size_t outer = limit_steps(e, DRAW_STEPS);
    const Harvest harvest = gather(&scope, binder_body(scope.binder), 1);
    e->step_limit = outer;
    return harvest.values.count ? harvest.values.items[0] : NULL;
}

// The set that the declarations alone give a variable, or a tuple of variables. NULL for another term.
static const Value *declared_set(const Scope *scope, const Term *term) {
    for (size_t i = 0; i < binder_count(scope->binder); i++) {
        if (binder_variable(scope->binder, i) == term) {
            return scope->sets[i];
        }
    }
    if (term->op != TERM_TUPLE) {
        return NULL;
    }
    const Value **factors = NEW_ARRAY(scope->search.e->arena, const Value *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        factors[i] = term->args[i]->op == TERM_VARIABLE ? declared_set(scope, term->args[i]) : NULL;
        if (!factors[i]) {
            return NULL;
        }
    }
    return operate(scope->search.e, TERM_PRODUCT, term->type, factors, term->count);
}

Belief closure_is_within(Evaluator *e, const Value *closure, size_t side, const Value *set) {
    Scope scope;
    if (!open_closure(e, closure, AIM_DECIDE, &scope)) {
        return e->fault;
    }
    const Term *body = binder_body(scope.binder);
    const Term *part = part_of(e, body, side);
    const Value *declared = declared_set(&scope, part);
    if (declared && is_subset(e, declared, set) == BELIEF_TRUE) {
        close_scope(&scope);
        return BELIEF_TRUE;
    }
    const Term *name = name_value(&scope, 0, set, type_set(terms_arena(e->terms), part->type));
    search_add_goal(&scope.search, (Goal){.term = term_binary(e->terms, TERM_NOT_MEMBER, part, name)});
    if (side != WHOLE && !part_of(e, body, 1 - side)->is_total) {
        search_add_goal(&scope.search, (Goal){.term = term_binary(e->terms, TERM_EQUAL, body, body)});
    }
    return belief_not(run_and_close(&scope));
}

static bool fixes_all(const Term *binder, const Term *pattern, const Term *of) {
    for (size_t i = 0; i < binder_count(binder); i++) {
        const Term *variable = binder_variable(binder, i);
        if ((!of || term_mentions(of, variable)) && !pattern_fixes(pattern, variable)) {
            return false;
        }
    }
    return true;
}

bool closure_is_function(const Value *closure, size_t side) {
    const Term *binder = closure->closure.term;
    const Term *body = binder_body(binder);
    return (binder->op == TERM_LAMBDA && !side) ||
           (body->op == TERM_TUPLE && fixes_all(binder, body->args[side], body->args[1 - side]));
}

const Value *closure_column(Evaluator *e, const Value *closure, size_t side) {
    const Term *binder = closure->closure.term;
    const Term *body = binder_body(binder);
    Scope scope;
    if (body->op != TERM_TUPLE || !body->args[1 - side]->is_total) {
        return cannot_tell(e, "a relation is infinite or too large to list");
    }
    if (!open_closure(e, closure, AIM_DECIDE, &scope)) {
        return NULL;
    }
    const Term *part = body->args[side];
    const bool is_declared = binder_constraint(binder)->op == TERM_TRUE && fixes_all(binder, part, NULL) &&
                             (part->op != TERM_TUPLE || part->count == binder_count(binder));
    const Value *column = is_declared ? declared_set(&scope, part) : NULL;
    close_scope(&scope);
    if (!column) {
        Declared *declared = NEW_ARRAY(e->arena, Declared, binder_count(binder));
        for (size_t i = 0; i < binder_count(binder); i++) {
            declared[i] = (Declared){binder_variable(binder, i), binder_set(binder, i)};
        }
        restore_captured(e, closure);
        column = value_of(e, term_binder(e->terms, TERM_COMPREHENSION, declared, binder_count(binder),
                                         binder_constraint(binder), part));
        close_scope(&scope);
    }
    return column;
}

// Adds an interval on which the goals have one truth, if that is true.
static bool add_region(Scope *scope, Interval region, Intervals *intervals) {
    Evaluator *e = scope->search.e;
    if (interval_is_empty(region)) {
        return true;
    }
    const size_t mark = e->trail.count;
    bind_symbol(e, binder_variable(scope->binder, 0), make_integer(e, region.has_low ? region.low : region.high));
    Belief all = BELIEF_TRUE;
    FOR_EACH (goal, &scope->search.goals) {
        all = all == BELIEF_FALSE ? all : belief_and(all, belief_in(e, goal->term));
    }
    unbind(e, mark);
    if (all == BELIEF_TRUE) {
        intervals_append(e->arena, intervals, region);
    }
    return belief_is_boolean(all);
}

bool closure_as_intervals(Evaluator *e, const Value *closure, Intervals *intervals) {
    const Term *binder = closure->closure.term;
    Scope scope;
    if (binder_count(binder) != 1 || binder_body(binder) != binder_variable(binder, 0) ||
        !open_closure(e, closure, AIM_DECIDE, &scope)) {
        return false;
    }
    Values points = {0};
    VEC_PUSH(e->arena, &points, make_count(e, 0));
    bool is_done = true;
    FOR_EACH (goal, &scope.search.goals) {
        is_done = is_done && add_critical_points(e, goal->term, binder_body(binder), &points);
    }
    sort_distinct(&points);
    *intervals = (Intervals){0};
    Interval gap = {0};
    FOR_EACH (point, &points) {
        const Integer n = (*point)->integer;
        gap.has_high = true;
        gap.high = integer_subtract(e->arena, n, integer_of(1));
        is_done =
            is_done && add_region(&scope, gap, intervals) && add_region(&scope, interval_between(n, n), intervals);
        gap = interval_from(integer_add(e->arena, n, integer_of(1)));
    }
    is_done = is_done && add_region(&scope, gap, intervals);
    close_scope(&scope);
    return is_done;
}
