// A call on an argument that is not smaller is made undefined. So one claim, that the results are defined and lie in
// their set, also shows that the recursion ends.
#include "template/constants/well_defined.h"

#include "template/build.h"
#include "template/inhabited.h"
#include "template/logic/walk.h"
#include "template/substitute.h"

#define WHOLE_ARGUMENT SIZE_MAX

// The set  \{ declared | guard @ member \}.
typedef struct {
    VEC(Declared) declared;
    const Term *guard;
    const Term *member;
} Graph;

typedef VEC(Graph) Graphs;

// What is to shrink: one of a curried function's arguments, or a component of it.
typedef struct {
    size_t argument;
    size_t component;
} Measure;

typedef struct {
    Terms *terms;
    Arena *arena;
    Map called; // the constants that are defined together
    Measure measure;
} TerminationChecker;

static bool has_call(const TerminationChecker *c, const Term *term) {
    return term_mentions_any(term, &c->called);
}

// False unless `set` is a union of comprehensions and displays.
static bool read_graphs(const TerminationChecker *c, const Term *set, Graphs *graphs) {
    set = term_unfold(set);
    if (set->op == TERM_UNION) {
        return read_graphs(c, set->args[0], graphs) && read_graphs(c, set->args[1], graphs);
    }
    for (size_t i = 0; set->op == TERM_SET && i < set->count; i++) {
        VEC_PUSH(c->arena, graphs, (Graph){.guard = term_truth(c->terms, true), .member = set->args[i]});
    }
    if (set->op != TERM_LAMBDA && set->op != TERM_COMPREHENSION) {
        return set->op == TERM_SET;
    }
    Graph graph = {.guard = binder_constraint(set), .member = binder_body(set)};
    for (size_t i = 0; i < binder_count(set); i++) {
        VEC_PUSH(c->arena, &graph.declared, (Declared){binder_variable(set, i), binder_set(set, i)});
    }
    VEC_PUSH(c->arena, graphs, graph);
    return true;
}

static const Term *part_of(const TerminationChecker *c, const Term *tuple, size_t index) {
    if (index == WHOLE_ARGUMENT) {
        return tuple;
    }
    return tuple->op == TERM_TUPLE ? tuple->args[index] : term_select(c->terms, tuple, index);
}

static const Term *quantified(const TerminationChecker *c, Op op, const Graph *graph, const Term *body) {
    const Term *yes = term_truth(c->terms, true);
    return graph->declared.count ? term_binder(c->terms, op, graph->declared.items, graph->declared.count, yes, body)
                                 : body;
}

// That the guard is defined for each binding, and `claim` true where it holds.
static const Term *for_each_member(const TerminationChecker *c, const Graph *graph, const Term *claim) {
    const Term *holds = term_and(c->terms, graph->guard, claim);
    return quantified(c, TERM_FORALL, graph, term_or(c->terms, term_not(c->terms, graph->guard), holds));
}

// With variables of names that no specification has.
static Graph renamed(const TerminationChecker *c, const Graph *graph, const char *stem, size_t depth) {
    Substitution renaming = {.terms = c->terms, .arena = c->arena};
    Graph copy = {0};
    FOR_EACH (declared, &graph->declared) {
        const char *name = string_format(c->arena, "%s %zu %zu", stem, depth, copy.declared.count);
        VEC_PUSH(c->arena, &copy.declared,
                 (Declared){term_variable(c->terms, name, declared->variable->type), declared->set});
        substitution_add(&renaming, declared->variable, VEC_LAST(&copy.declared).variable);
    }
    copy.guard = substitute(&renaming, graph->guard);
    copy.member = substitute(&renaming, graph->member);
    return copy;
}

// A well-founded order. Between functions of different types, it leads only from a structure to its parts.
static const Term *is_smaller(const TerminationChecker *c, const Term *argument, const Term *pattern) {
    Terms *terms = c->terms;
    const bool are_alike = argument->type->kind == pattern->type->kind;
    if (are_alike && pattern->type->kind == TYPE_INTEGER) {
        return term_and(terms, term_binary(terms, TERM_LESS, argument, pattern),
                        term_binary(terms, TERM_GREATER_EQUAL, pattern, term_number(terms, integer_of(0))));
    }
    if (are_alike && pattern->type->kind == TYPE_SET) {
        return term_binary(terms, TERM_LESS, term_unary(terms, TERM_SIZE, argument),
                           term_unary(terms, TERM_SIZE, pattern));
    }
    return term_truth(terms, argument != pattern && pattern_has(pattern, argument, c->arena));
}

// Whether `term` applies one of the constants to just the arguments up to the one that is to shrink.
static bool is_call(const TerminationChecker *c, const Term *term) {
    size_t count = 0;
    for (; term->op == TERM_APPLY; term = term->args[0]) {
        count++;
    }
    return map_get(&c->called, term) && count == c->measure.argument + 1;
}

// `term`, with each call undefined unless it is smaller than `pattern`. NULL if a constant occurs in another way.
static const Term *with_smaller_calls(const TerminationChecker *c, const Term *term, const Term *pattern, Map *memo) {
    if (!has_call(c, term)) {
        return term;
    }
    if (!map_add(c->arena, memo, term)) {
        return map_get_pair(memo, term, pattern);
    }
    if (map_get(&c->called, term) || (term_is_binder(term) && binder_captures(term, pattern))) {
        return NULL;
    }
    const Term **args = arena_copy(c->arena, term->args, term->count, sizeof *args);
    for (size_t i = is_call(c, term); i < term->count; i++) {
        args[i] = with_smaller_calls(c, args[i], pattern, memo);
        if (!args[i]) {
            return NULL;
        }
    }
    for (const Term *head = args[0]; is_call(c, term) && head->op == TERM_APPLY; head = head->args[0]) {
        if (has_call(c, head->args[1])) {
            return NULL;
        }
    }
    const Term *result = term_rebuild(c->terms, term, args);
    if (is_call(c, term)) {
        const Term *nothing = term_display(c->terms, TERM_SET, args[0]->type, NULL, 0);
        const Term *cases[] = {is_smaller(c, part_of(c, args[1], c->measure.component), pattern), result,
                               term_binary(c->terms, TERM_APPLY, nothing, args[1])};
        result = term_make(c->terms, TERM_IF, cases, COUNT_OF(cases));
    }
    map_put_pair(c->arena, memo, term, pattern, result);
    return result;
}

// Makes the calls of a clause for the argument at `depth` smaller, or leaves that to a later argument.
static bool bound_calls(const TerminationChecker *c, Graph *graph, size_t depth) {
    const Term *argument = part_of(c, graph->member, 0);
    bool is_bounded = !has_call(c, argument);
    FOR_EACH (declared, &graph->declared) {
        is_bounded = is_bounded && !has_call(c, declared->set);
    }
    if (depth < c->measure.argument) {
        return is_bounded && !has_call(c, graph->guard);
    }
    const Term *pattern = part_of(c, argument, c->measure.component);
    Map memo = {0};
    graph->guard = with_smaller_calls(c, graph->guard, pattern, &memo);
    graph->member = with_smaller_calls(c, graph->member, pattern, &memo);
    return is_bounded && graph->guard && graph->member;
}

// That two clauses give one result where their arguments are the same. For a clause and itself it is enough that the
// bindings are the same too.
static const Term *agreement(const TerminationChecker *c, const Graph *first, const Graph *second, size_t depth) {
    Terms *terms = c->terms;
    const Graph a = renamed(c, first, "first", depth);
    const Graph b = renamed(c, second, "second", depth);
    const Term *same_binding = term_truth(terms, first == second);
    for (size_t i = 0; first == second && i < a.declared.count; i++) {
        same_binding =
            term_and(terms, same_binding,
                     term_binary(terms, TERM_EQUAL, a.declared.items[i].variable, b.declared.items[i].variable));
    }
    const Term *ways[] = {
        term_not(terms, a.guard),
        term_not(terms, b.guard),
        term_binary(terms, TERM_NOT_EQUAL, part_of(c, a.member, 0), part_of(c, b.member, 0)),
        same_binding,
        term_binary(terms, TERM_EQUAL, part_of(c, a.member, 1), part_of(c, b.member, 1)),
    };
    return quantified(c, TERM_FORALL, &a,
                      quantified(c, TERM_FORALL, &b, term_junction(terms, TERM_OR, ways, COUNT_OF(ways))));
}

// That each member of `source` is the argument of some clause.
static const Term *exhaustion(const TerminationChecker *c, const Graphs *graphs, const Term *source, size_t depth) {
    Terms *terms = c->terms;
    const Declared any = {term_variable(terms, string_format(c->arena, "any %zu", depth), source->type->element),
                          source};
    const Term *is_met = term_truth(terms, false);
    FOR_EACH (graph, graphs) {
        const Term *matches = term_binary(terms, TERM_EQUAL, any.variable, part_of(c, graph->member, 0));
        is_met = term_or(terms, is_met, quantified(c, TERM_EXISTS, graph, term_and(terms, matches, graph->guard)));
    }
    return term_binder(terms, TERM_FORALL, &any, 1, term_truth(terms, true), is_met);
}

static bool is_plain_function_space(const Term *shape) {
    return shape->op == TERM_FUN || shape->op == TERM_PFUN;
}

// A predicate that implies  set \in shape,  or NULL if the calls in `set` cannot be made smaller.
static const Term *membership(const TerminationChecker *c, const Term *set, const Term *shape, size_t depth) {
    Terms *terms = c->terms;
    const Term *space = term_unfold(shape);
    const bool has_free_calls = depth <= c->measure.argument && has_call(c, set);
    Graphs graphs = {0};
    if (!is_plain_function_space(space) || !read_graphs(c, set, &graphs)) {
        return has_free_calls ? NULL : term_binary(terms, TERM_MEMBER, set, shape);
    }
    const Term *all = space->is_total ? term_truth(terms, true) : term_binary(terms, TERM_EQUAL, space, space);
    FOR_EACH (graph, &graphs) {
        if (has_free_calls && !bound_calls(c, graph, depth)) {
            return NULL;
        }
        const Term *result = membership(c, part_of(c, graph->member, 1), space->args[1], depth + 1);
        if (!result) {
            return NULL;
        }
        const Term *argument = term_binary(terms, TERM_MEMBER, part_of(c, graph->member, 0), space->args[0]);
        all = term_and(terms, all, for_each_member(c, graph, term_and(terms, argument, result)));
        for (const Graph *other = graphs.items; other <= graph; other++) {
            all = term_and(terms, all, agreement(c, other, graph, depth));
        }
    }
    return space->op == TERM_FUN ? term_and(terms, all, exhaustion(c, &graphs, space->args[0], depth)) : all;
}

// The type of a curried function's argument at `depth`, or NULL if it is not declared with one.
static const Type *argument_type(const Variable *constant, size_t depth) {
    const Term *shape = term_unfold(constant->shape);
    for (; depth > 0 && is_plain_function_space(shape); depth--) {
        shape = term_unfold(shape->args[1]);
    }
    return is_plain_function_space(shape) ? shape->args[0]->type->element : NULL;
}

static void add_claim(TerminationChecker *c, const Variables *constants, Measure measure, TermList *claims) {
    c->measure = measure;
    FOR_EACH (constant, constants) {
        const Type *type = argument_type(constant, measure.argument);
        if (!type ||
            (measure.component != WHOLE_ARGUMENT && (type->kind != TYPE_TUPLE || measure.component >= type->count))) {
            return;
        }
    }
    const Term *all = term_truth(c->terms, true);
    FOR_EACH (constant, constants) {
        const Term *claim = membership(c, constant->definition, constant->shape, 0);
        if (!claim) {
            return;
        }
        all = term_and(c->terms, all, claim);
    }
    VEC_PUSH(c->arena, claims, all);
}

// The function that is called is any member of the declared set that has the clauses' arguments in its domain.
static void add_hypothesis(const TerminationChecker *c, const Variable *constant, const Graphs *graphs,
                           WellDefinedness *needs) {
    Terms *terms = c->terms;
    const Term *shape = term_unfold(constant->shape);
    needs->hypothesis =
        term_and(terms, needs->hypothesis, term_binary(terms, TERM_MEMBER, constant->symbol, constant->shape));
    if (!shape->is_total) {
        needs->ground = term_and(terms, needs->ground, term_binary(terms, TERM_EQUAL, shape, shape));
    }
    FOR_EACH (graph, graphs) {
        const Term *argument = part_of(c, graph->member, 0);
        const Term *is_inside_source =
            for_each_member(c, graph, term_binary(terms, TERM_MEMBER, argument, shape->args[0]));
        if (shape->op == TERM_PFUN && !has_call(c, is_inside_source)) {
            const Term *is_held =
                term_binary(terms, TERM_MEMBER, argument, term_unary(terms, TERM_DOMAIN, constant->symbol));
            needs->hypothesis = term_and(terms, needs->hypothesis, for_each_member(c, graph, is_held));
            needs->ground = term_and(terms, needs->ground, is_inside_source);
        }
    }
    while (is_plain_function_space(shape)) {
        shape = term_unfold(shape->args[1]);
    }
    const Term *yes = term_truth(terms, true);
    const Declared result = {term_variable(terms, "result", shape->type->element), shape};
    if (!set_is_inhabited(terms, shape)) {
        needs->ground = term_and(terms, needs->ground, term_binder(terms, TERM_EXISTS, &result, 1, yes, yes));
    }
}

WellDefinedness definition_requirements(const Variables *constants, Terms *terms, Arena *arena) {
    TerminationChecker c = {terms, .arena = arena};
    FOR_EACH (constant, constants) {
        map_add(arena, &c.called, constant->symbol);
    }
    WellDefinedness needs = {term_truth(terms, true), .hypothesis = term_truth(terms, true)};
    const bool is_recursive = has_call(&c, constants->items[0].definition);
    FOR_EACH (constant, constants) {
        Graphs graphs = {0};
        if (!argument_type(constant, 0) || has_call(&c, constant->shape) ||
            !read_graphs(&c, constant->definition, &graphs)) {
            return needs;
        }
        if (is_recursive) {
            add_hypothesis(&c, constant, &graphs, &needs);
        }
    }
    if (!is_recursive) {
        add_claim(&c, constants, (Measure){0, WHOLE_ARGUMENT}, &needs.claims);
    }
    for (size_t depth = 0; is_recursive && argument_type(constants->items, depth); depth++) {
        const Type *type = argument_type(constants->items, depth);
        for (size_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++) {
            add_claim(&c, constants, (Measure){depth, i}, &needs.claims);
        }
        if (type->kind != TYPE_TUPLE) {
            add_claim(&c, constants, (Measure){depth, WHOLE_ARGUMENT}, &needs.claims);
        }
    }
    return needs;
}

static bool is_declaration_of(const Conjunct *axiom, const Variable *constant) {
    const Term *term = axiom->term;
    return term->op == TERM_MEMBER && term->args[0] == constant->symbol && term->args[1] == constant->shape;
}

bool follows_from_definition(const Conjunct *axiom, const Variable *constant) {
    return axiom->role == ROLE_AXIOM && constant->definition &&
           (is_declaration_of(axiom, constant) || (axiom->defines == constant->symbol && !axiom->exceeds_definition));
}
