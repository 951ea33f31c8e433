// A definition that leaves no choice is always taken. One that only offers a value is taken where the constant's
// domain is too large for a table, since a solver that fills in a table is free to suit the class.
#include "template/constants/definitions.h"

#include "support/map.h"
#include "template/build.h"
#include "template/constants/clause.h"
#include "template/inhabited.h"

typedef VEC(Clause) Clauses;

typedef struct {
    Terms *terms;
    Arena *arena;
    Map constants; // symbol -> Variable
    Map clauses;   // symbol -> Clauses
} DefinitionFinder;

// Whether `term` depends on `constant`, also through the definitions so far.
static bool depends_on(const DefinitionFinder *finder, const Term *term, const Term *constant, Map *visited) {
    if (term_mentions(term, constant)) {
        return true;
    }
    FOR_EACH (symbol, &term->symbols) {
        const Variable *other = map_get(&finder->constants, *symbol);
        if (other && other->definition && map_add(finder->arena, visited, other) &&
            depends_on(finder, other->definition, constant, visited)) {
            return true;
        }
    }
    return false;
}

static bool is_recursive(const DefinitionFinder *finder, const Term *definition, const Term *constant) {
    return depends_on(finder, definition, constant, &(Map){0});
}

// Whether the axiom is one of several clauses about a function, as  sum~\langle \rangle = zero  is.
static bool is_one_of_clauses(const DefinitionFinder *finder, const Conjunct *axiom) {
    const Term *head = axiom->term->args[0];
    while (head->op == TERM_APPLY) {
        head = head->args[0];
    }
    const Clauses *clauses = head != axiom->term->args[0] ? map_get(&finder->clauses, head) : NULL;
    return clauses && clauses->count > 1;
}

static void find_equation(DefinitionFinder *finder, Conjunct *axiom) {
    for (size_t side = 0; axiom->term->op == TERM_EQUAL && side < 2 && !axiom->defines; side++) {
        Variable *constant = map_get(&finder->constants, axiom->term->args[side]);
        const Term *value = axiom->term->args[1 - side];
        if (!constant || constant->definition || is_one_of_clauses(finder, axiom)) {
            continue;
        }
        const bool recurs = is_recursive(finder, value, constant->symbol);
        if (!recurs || value->op == TERM_LAMBDA) {
            constant->definition = value;
            constant->is_determined = !recurs;
            axiom->defines = constant->symbol;
        }
    }
}

// Adds a binder's variables to the clause, unless one is there already. A declared set that depends on an outer
// variable moves into the guard.
static bool declare_all(DefinitionFinder *finder, Clause *clause, const Term *binder) {
    for (size_t i = 0; i < binder_count(binder); i++) {
        if (clause_set(clause, binder_variable(binder, i))) {
            return false;
        }
    }
    const size_t outer = clause->declared.count;
    for (size_t i = 0; i < binder_count(binder); i++) {
        Declared declared = {binder_variable(binder, i), binder_set(binder, i)};
        for (size_t j = 0; j < outer; j++) {
            if (term_mentions(declared.set, clause->declared.items[j].variable)) {
                const Term *inside = term_binary(finder->terms, TERM_MEMBER, declared.variable, declared.set);
                clause->guard = term_and(finder->terms, clause->guard, inside);
                declared.set = term_carrier(finder->terms, declared.variable->type);
            }
        }
        VEC_PUSH(finder->arena, &clause->declared, declared);
    }
    return true;
}

// Moves quantifiers and antecedents into the clause.
static const Term *read_prefix(DefinitionFinder *finder, Clause *clause, const Term *axiom) {
    if (axiom->op == TERM_IMPLIES) {
        clause->guard = term_and(finder->terms, clause->guard, axiom->args[0]);
        return read_prefix(finder, clause, axiom->args[1]);
    }
    if (axiom->op != TERM_FORALL || !declare_all(finder, clause, axiom)) {
        return axiom;
    }
    clause->guard = term_and(finder->terms, clause->guard, binder_constraint(axiom));
    return read_prefix(finder, clause, binder_body(axiom));
}

// A pattern is one-to-one in its variables. The loose kind may also be s \cat t, a \cup b or n + 1.
static bool is_pattern(const Term *term, bool is_loose) {
    const bool builds = term_is(term, OP_CONSTRUCTOR) || term->op == TERM_SEQUENCE ||
                        (term->op == TERM_SET && term->count <= 1) ||
                        (is_loose && (term->op == TERM_CONCATENATE || term->op == TERM_UNION || term->op == TERM_ADD));
    for (size_t i = 0; builds && i < term->count; i++) {
        if (!is_pattern(term->args[i], is_loose)) {
            return false;
        }
    }
    return builds || term->op == TERM_VARIABLE || term->op == TERM_NUMBER;
}

static void add_clause(DefinitionFinder *finder, const Term *symbol, Clause clause) {
    if (!map_get(&finder->constants, symbol)) {
        return;
    }
    Clauses *clauses = map_get(&finder->clauses, symbol);
    if (!clauses) {
        clauses = NEW(finder->arena, Clauses);
        map_put(finder->arena, &finder->clauses, symbol, clauses);
    }
    VEC_PUSH(finder->arena, clauses, clause);
}

// The head of f~a~b, if the arguments are patterns.
static const Term *read_application(DefinitionFinder *finder, Clause *clause, const Term *term) {
    const Term *argument = term->op == TERM_APPLY ? bag_as_display(finder->terms, term->args[1]) : NULL;
    if (!argument || (!is_pattern(argument, true) && !joined_bags(argument))) {
        return term;
    }
    const Term *head = read_application(finder, clause, term->args[0]);
    VEC_PUSH(finder->arena, &clause->arguments, argument);
    return head;
}

// Whether `application` is f~x, where the clause has only x, which ranges over just the source of the total function f.
static bool applies_everywhere(const DefinitionFinder *finder, const Clause *clause, const Term *application) {
    const Variable *function = application->op == TERM_APPLY ? map_get(&finder->constants, application->args[0]) : NULL;
    const Term *shape = function ? term_unfold(function->shape) : NULL;
    return shape && space_of(shape->op) && space_of(shape->op)->is_total && clause->guard->op == TERM_TRUE &&
           clause->declared.count == 1 && clause->declared.items[0].variable == application->args[1] &&
           term_unfold(clause->declared.items[0].set) == term_unfold(shape->args[0]);
}

// Reads  \forall x : A @ \exists D @ P \land f~x = e  as  \forall x : A; D | P @ f~x = e.  The second implies the first
// only because f is total on A, and has no other pairs than the clause gives it. Returns the equation, or else `body`.
static const Term *read_existential(DefinitionFinder *finder, Clause *clause, const Term *body) {
    const Term *inner = binder_body(body);
    const Term *const *conjuncts = inner->op == TERM_AND ? inner->args : &inner;
    const Term *guard = binder_constraint(body);
    const Term *equation = NULL;
    for (size_t i = 0; i < (inner->op == TERM_AND ? inner->count : 1); i++) {
        if (!equation && conjuncts[i]->op == TERM_EQUAL && applies_everywhere(finder, clause, conjuncts[i]->args[0])) {
            equation = conjuncts[i];
        } else {
            guard = term_and(finder->terms, guard, conjuncts[i]);
        }
    }
    if (!equation || term_mentions(guard, equation->args[0]->args[0]) || !declare_all(finder, clause, body)) {
        return body;
    }
    clause->guard = term_and(finder->terms, clause->guard, guard);
    clause->is_existential = true;
    return equation;
}

static void find_clause(DefinitionFinder *finder, Conjunct *axiom) {
    Clause clause = {.axiom = axiom, .guard = term_truth(finder->terms, true)};
    const Term *body = read_prefix(finder, &clause, axiom->term);
    body = body->op == TERM_EXISTS ? read_existential(finder, &clause, body) : body;
    if (body->op == TERM_EQUAL) {
        for (size_t side = 0; side < (clause.declared.count ? 2 : 1) && !clause.arguments.count; side++) {
            const Term *head = read_application(finder, &clause, body->args[side]);
            clause.result = body->args[1 - side];
            if (clause.arguments.count && (side == 0 || !term_mentions(clause.result, head))) {
                clause_peel(&clause, head, finder->terms, finder->arena);
                add_clause(finder, head, clause);
            }
        }
    } else if (body->op == TERM_IFF && body->args[0]->op == TERM_MEMBER && is_pattern(body->args[0]->args[0], false)) {
        VEC_PUSH(finder->arena, &clause.arguments, body->args[0]->args[0]);
        clause.condition = body->args[1];
        add_clause(finder, body->args[0]->args[1], clause);
    }
}

// Binds those of the clause's variables that `argument` mentions.
static const Term *bind_argument(DefinitionFinder *finder, const Clause *clause, const Term *argument, Op op,
                                 const Term *guard, const Term *body) {
    VEC(Declared) own = {0};
    FOR_EACH (declared, &clause->declared) {
        if (term_mentions(argument, declared->variable)) {
            VEC_PUSH(finder->arena, &own, *declared);
        }
    }
    return term_binder(finder->terms, op, own.items, own.count, guard, body);
}

// Whether the arguments are one-to-one patterns that share out all the clause's variables.
static bool names_each_variable_once(const Clause *clause) {
    size_t count = 0;
    FOR_EACH (argument, &clause->arguments) {
        if (!is_pattern(*argument, false)) {
            return false;
        }
        count += (*argument)->symbols.count;
    }
    FOR_EACH (declared, &clause->declared) {
        bool is_named = false;
        FOR_EACH (argument, &clause->arguments) {
            is_named = is_named || term_mentions(*argument, declared->variable);
        }
        if (!is_named) {
            return false;
        }
    }
    return count == clause->declared.count;
}

// The part of the constant that a clause describes, or NULL if it has no such term.
static const Term *clause_graph(DefinitionFinder *finder, const Clause *clause) {
    Terms *terms = finder->terms;
    const Term *last = VEC_LAST(&clause->arguments);
    if (!names_each_variable_once(clause)) {
        if (!clause->result || clause->arguments.count > 1) {
            return NULL;
        }
        return term_binder(terms, TERM_COMPREHENSION, clause->declared.items, clause->declared.count, clause->guard,
                           term_binary(terms, TERM_TUPLE, last, clause->result));
    }
    if (!clause->result) {
        return bind_argument(finder, clause, last, TERM_COMPREHENSION,
                             term_and(terms, clause->guard, clause->condition), last);
    }
    const Term *graph = clause->result;
    const Term *guard = clause->guard;
    for (size_t i = clause->arguments.count; i-- > 0;) {
        const Term *argument = clause->arguments.items[i];
        const Term *pair = term_binary(terms, TERM_TUPLE, argument, graph);
        graph = argument->symbols.count || guard->op != TERM_TRUE
                    ? bind_argument(finder, clause, argument, TERM_LAMBDA, guard, pair)
                    : term_unary(terms, TERM_SET, pair);
        guard = term_truth(terms, true);
    }
    return graph;
}

// Whether a pattern takes every value in `set`, with each variable over its own declared set.
static bool spans(const Clause *clause, const Term *pattern, const Term *set, Map *used, Arena *arena) {
    set = term_unfold(set);
    if (pattern->op == TERM_VARIABLE) {
        const Term *own = term_unfold(clause_set(clause, pattern));
        return map_add(arena, used, pattern) && (own == set || term_is_carrier(own));
    }
    bool all = pattern->op == TERM_TUPLE && set->op == TERM_PRODUCT;
    for (size_t i = 0; all && i < pattern->count; i++) {
        all = spans(clause, pattern->args[i], set->args[i], used, arena);
    }
    return all;
}

static bool covers(DefinitionFinder *finder, const Clause *clause, const Term *argument, const Term *guard,
                   const Term *set) {
    return (guard->op == TERM_TRUE && spans(clause, argument, set, &(Map){0}, finder->arena)) ||
           bind_argument(finder, clause, argument, TERM_COMPREHENSION, guard, argument) == term_unfold(set);
}

// Whether the clause speaks of every argument of a constant that is declared in `shape`.
static bool is_complete(DefinitionFinder *finder, const Clause *clause, const Term *shape) {
    if (!names_each_variable_once(clause)) {
        return false;
    }
    for (size_t i = 0; i < clause->arguments.count; i++) {
        shape = term_unfold(shape);
        const Space *space = space_of(shape->op);
        if (!space || space->is_sequence || (clause->result && !space->is_function)) {
            return false;
        }
        const Term *set = !clause->result && space->is_arrow ? term_make(finder->terms, TERM_PRODUCT, shape->args, 2)
                                                             : shape->args[0];
        const Term *guard = i + 1 == clause->arguments.count ? clause->guard : term_truth(finder->terms, true);
        if (!covers(finder, clause, clause->arguments.items[i], guard, set)) {
            return false;
        }
        shape = shape->args[shape->count - 1];
    }
    return true;
}

// Whether a complete clause also fixes the domains of a curried function.  \forall x : A; y : B @ f~x~y = e  says
// nothing where B is empty, and then only a declaration that f is total on A gives it that domain.
static bool fixes_domains(const Terms *terms, const Clause *clause, const Term *shape) {
    bool are_declared = true;
    for (size_t i = 0; clause->result && i < clause->arguments.count; i++) {
        shape = term_unfold(shape);
        if (!are_declared && !set_is_inhabited(terms, shape->args[0])) {
            return false;
        }
        const Term *own = clause_set(clause, clause->arguments.items[i]);
        are_declared =
            are_declared && space_of(shape->op)->is_total && own && term_unfold(own) == term_unfold(shape->args[0]);
        shape = shape->args[1];
    }
    return true;
}

bool fits_table(const Term *set) {
    set = term_unfold(set);
    if (set->op == TERM_CARRIER) {
        const Type *type = set->type->element;
        return type->kind == TYPE_GIVEN || type_is_enumeration(type);
    }
    const Space *space = space_of(set->op);
    bool fits = set->op == TERM_PRODUCT || (space && !space->is_sequence);
    for (size_t i = 0; fits && i < set->count; i++) {
        fits = fits_table(set->args[i]);
    }
    return fits || set->op == TERM_RANGE || set->op == TERM_SET;
}

static bool has_way_out(const Clause *clause, const Term *constant) {
    return clause->result && (!term_mentions(clause->result, constant) || clause->result->op == TERM_IF);
}

// Whether a clause gives the whole result for each first argument that it matches.
static bool may_be_joined(const Clause *clause) {
    bool is_whole = clause->arguments.count == 1 || clause->guard->op == TERM_TRUE;
    for (size_t i = 1; i < clause->arguments.count; i++) {
        is_whole = is_whole && clause->arguments.items[i]->op == TERM_VARIABLE;
    }
    return is_whole && !clause->is_existential;
}

// Whether each clause starts with the same variable over the same set, and goes on with others.
static bool share_first_argument(const Clauses *clauses) {
    const Term *first = clauses->items[0].arguments.items[0];
    const Term *set = clause_set(&clauses->items[0], first);
    bool is_shared = set != NULL;
    FOR_EACH (clause, clauses) {
        is_shared = is_shared && clause->arguments.count > 1 && clause->arguments.items[0] == first &&
                    clause_set(clause, first) == set && !clause->is_existential;
        for (size_t i = 1; is_shared && i < clause->arguments.count; i++) {
            is_shared = !term_mentions(clause->arguments.items[i], first);
        }
    }
    return is_shared;
}

// The clauses about the function that results from their shared first argument.
static Clauses past_first_argument(const DefinitionFinder *finder, const Clauses *clauses) {
    Clauses rest = {0};
    FOR_EACH (clause, clauses) {
        Clause inner = {clause->axiom, .guard = clause->guard, .result = clause->result};
        inner.arguments = (TermList){.items = clause->arguments.items + 1, .count = clause->arguments.count - 1};
        FOR_EACH (declared, &clause->declared) {
            if (declared->variable != clause->arguments.items[0]) {
                VEC_PUSH(finder->arena, &inner.declared, *declared);
            }
        }
        VEC_PUSH(finder->arena, &rest, inner);
    }
    return rest;
}

// The function that the clauses describe together, or NULL if it has no such term.
static const Term *joined_graph(DefinitionFinder *finder, const Clauses *clauses) {
    bool are_whole = true;
    FOR_EACH (clause, clauses) {
        are_whole = are_whole && (clauses->count == 1 || may_be_joined(clause));
    }
    if (!are_whole) {
        const Clauses rest = share_first_argument(clauses) ? past_first_argument(finder, clauses) : (Clauses){0};
        const Term *inner = rest.count ? joined_graph(finder, &rest) : NULL;
        const Term *first = clauses->items[0].arguments.items[0];
        return inner ? bind_argument(finder, &clauses->items[0], first, TERM_LAMBDA, term_truth(finder->terms, true),
                                     term_binary(finder->terms, TERM_TUPLE, first, inner))
                     : NULL;
    }
    const Term *whole = NULL;
    FOR_EACH (clause, clauses) {
        const Term *graph = clause_graph(finder, clause);
        if (!graph) {
            return NULL;
        }
        whole = whole ? term_binary(finder->terms, TERM_UNION, whole, graph) : graph;
    }
    return whole;
}

// Whether all the clauses together are likely to be the value that the author meant.
static bool offer_value(DefinitionFinder *finder, const Variable *constant, const Clauses *clauses) {
    const Term *shape = term_unfold(constant->shape);
    const Space *space = space_of(shape->op);
    if (!space || space->is_sequence || fits_table(space->is_function ? shape->args[0] : shape)) {
        return false;
    }
    const Clause *first = &clauses->items[0];
    if (!first->result) {
        return clauses->count == 1 && !is_recursive(finder, first->condition, constant->symbol);
    }
    bool is_quantified = false;
    bool ends = false;
    FOR_EACH (clause, clauses) {
        if (!clause->result) {
            return false;
        }
        is_quantified = is_quantified || clause->declared.count;
        ends = ends || has_way_out(clause, constant->symbol);
    }
    const bool may_be_whole =
        !space->is_total || clauses->count > 1 || first->is_existential || is_complete(finder, first, shape);
    return space->is_function && is_quantified && ends && may_be_whole;
}

// One quantifier often serves several clauses. A variable that a clause does not use would have to be tried in vain.
static void drop_unused_variables(const DefinitionFinder *finder, Clause *clause) {
    const Clause before = *clause;
    clause->declared.items = NULL;
    clause->declared.count = clause->declared.capacity = 0;
    FOR_EACH (declared, &before.declared) {
        bool is_used = term_mentions(clause->guard, declared->variable) ||
                       term_mentions(clause->result ? clause->result : clause->condition, declared->variable);
        FOR_EACH (argument, &clause->arguments) {
            is_used = is_used || term_mentions(*argument, declared->variable);
        }
        if (is_used || !set_is_inhabited(finder->terms, declared->set)) {
            VEC_PUSH(finder->arena, &clause->declared, *declared);
        }
    }
}

static void define_by_clauses(DefinitionFinder *finder, Variable *constant, const Clauses *clauses) {
    FOR_EACH (clause, clauses) {
        const bool leaves_no_choice =
            is_complete(finder, clause, constant->shape) && fixes_domains(finder->terms, clause, constant->shape);
        const Term *graph = leaves_no_choice ? clause_graph(finder, clause) : NULL;
        if (graph && !is_recursive(finder, graph, constant->symbol)) {
            constant->definition = graph;
            constant->is_determined = true;
            clause->axiom->defines = constant->symbol;
            return;
        }
    }
    if (!offer_value(finder, constant, clauses)) {
        return;
    }
    FOR_EACH (clause, clauses) {
        drop_unused_variables(finder, clause);
    }
    constant->definition = joined_graph(finder, clauses);
    if (!constant->definition) {
        return;
    }
    FOR_EACH (clause, clauses) {
        clause->axiom->defines = constant->symbol;
    }
}

void find_definitions(Terms *terms, Template *axioms) {
    DefinitionFinder finder = {.terms = terms, .arena = arena_new()};
    FOR_EACH (constant, &axioms->variables) {
        map_put(finder.arena, &finder.constants, constant->symbol, constant);
    }
    FOR_EACH (axiom, &axioms->conjuncts) {
        find_clause(&finder, axiom);
    }
    FOR_EACH (axiom, &axioms->conjuncts) {
        find_equation(&finder, axiom);
    }
    FOR_EACH (constant, &axioms->variables) {
        const Clauses *clauses = map_get(&finder.clauses, constant->symbol);
        if (clauses && !constant->definition) {
            define_by_clauses(&finder, constant, clauses);
        }
    }
    arena_free(finder.arena);
}
