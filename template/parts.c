// A function's declaration gets a finite arrow, and each axiom about it the guard that its argument is in the part.
#include "template/parts.h"

#include "template/build.h"
#include "template/definitions.h"

typedef struct {
    Terms *terms;
    Arena *arena;
    const Template *template;
    const Term *function;
} Cutter;

bool is_only_applied(const Term *term, const Term *function, Map *seen, Arena *arena) {
    if (!term_mentions(term, function) || !map_add(arena, seen, term)) {
        return term != function;
    }
    bool holds = term != function && term->op != TERM_NOT_TRUE;
    for (size_t i = term->op == TERM_APPLY && term->args[0] == function; holds && i < term->count; i++) {
        holds = is_only_applied(term->args[i], function, seen, arena);
    }
    return holds;
}

// The argument of the function's first application in a term that only applies it.
static const Term *first_argument(const Term *term, const Term *function) {
    if (term->op == TERM_APPLY && term->args[0] == function) {
        return term->args[1];
    }
    size_t i = 0;
    while (!term_mentions(term->args[i], function)) {
        i++;
    }
    return first_argument(term->args[i], function);
}

static bool binds_any(const Term *binder, const Term *argument) {
    FOR_EACH (symbol, &argument->symbols) {
        if (binder_binds(binder, *symbol)) {
            return true;
        }
    }
    return false;
}

// Whether each application in `term` is to `argument`, with the meaning that it has outside.
static bool applies_only_to(const Cutter *c, const Term *term, const Term *argument, Map *seen) {
    if (!term_mentions(term, c->function) || !map_add(c->arena, seen, term)) {
        return true;
    }
    if (term->op == TERM_APPLY && term->args[0] == c->function) {
        return term->args[1] == argument && !term_mentions(argument, c->function);
    }
    bool holds = !term_is_binder(term) || !binds_any(term, argument);
    for (size_t i = 0; holds && i < term->count; i++) {
        holds = applies_only_to(c, term->args[i], argument, seen);
    }
    return holds;
}

// The axiom as it is stated of a part, or NULL if it relates the results at two arguments.
static const Term *stated_of_part(const Cutter *c, const Term *axiom) {
    const Term *argument = first_argument(axiom, c->function);
    if (axiom->op != TERM_FORALL || !binds_any(axiom, argument)) {
        return applies_only_to(c, axiom, argument, &(Map){0}) ? axiom : NULL;
    }
    for (size_t i = 0; i < axiom->count; i++) {
        if (i < 2 ? !applies_only_to(c, axiom->args[i], argument, &(Map){0})
                  : term_mentions(axiom->args[i], c->function)) {
            return NULL;
        }
    }
    const Term **args = arena_copy(c->arena, axiom->args, axiom->count, sizeof *args);
    const Term *is_held = term_binary(c->terms, TERM_MEMBER, argument, term_unary(c->terms, TERM_DOMAIN, c->function));
    args[0] = term_and(c->terms, is_held, binder_constraint(axiom));
    return term_rebuild(c->terms, axiom, args);
}

// Whether a whole exists may depend on the value of a loose constant, and a case chooses that for itself.
static bool has_other_loose_constant(const Cutter *c, const Term *term, Map *seen) {
    FOR_EACH (symbol, &term->symbols) {
        const Term *definition = variables_find(&c->template->variables, *symbol)->definition;
        if (*symbol != c->function && map_add(c->arena, seen, *symbol) &&
            (!definition || has_other_loose_constant(c, definition, seen))) {
            return true;
        }
    }
    return false;
}

// With given sets that are no larger than the numbers.
static bool is_countable(const Term *set) {
    set = term_unfold(set);
    const Space *space = space_of(set->op);
    bool holds = set->op == TERM_PRODUCT || (space && (space->is_finite || space->is_sequence));
    for (size_t i = 0; holds && i < set->count; i++) {
        holds = is_countable(set->args[i]);
    }
    const Type *type = set->type->element;
    return holds || type->kind == TYPE_INTEGER || type->kind == TYPE_GIVEN || type_is_enumeration(type);
}

// A finite injection extends too, if the numbers that it leaves are enough for the rest. NULL if no part will do.
static const Term *finite_shape(const Cutter *c, const Term *shape) {
    shape = term_unfold(shape);
    if (shape->op != TERM_FUN && shape->op != TERM_PFUN && shape->op != TERM_INJ) {
        return NULL;
    }
    const Term *target = term_unfold(shape->args[1]);
    const bool has_room = target->op == TERM_NATURALS || target->op == TERM_POSITIVES ||
                          (target->op == TERM_CARRIER && target->type->element->kind == TYPE_INTEGER);
    if (fits_table(shape->args[0]) || (shape->op == TERM_INJ && !(has_room && is_countable(shape->args[0])))) {
        return NULL;
    }
    return term_make(c->terms, shape->op == TERM_INJ ? TERM_FINJ : TERM_FFUN, shape->args, 2);
}

// A conjunct as it stands in the template of the part, or NULL if it rules a part out.
static const Term *cut_conjunct(const Cutter *c, const Conjunct *conjunct, const Variable *constant,
                                const Term *shape) {
    const Term *term = conjunct->term;
    const bool is_axiom = conjunct->role == ROLE_AXIOM;
    if (is_axiom && term->op == TERM_MEMBER && term->args[0] == c->function && term->args[1] == constant->shape) {
        return term_binary(c->terms, TERM_MEMBER, c->function, shape);
    }
    if (!is_only_applied(term, c->function, &(Map){0}, c->arena)) {
        return NULL;
    }
    if (!is_axiom || !term_mentions(term, c->function)) {
        return term;
    }
    const bool is_entangled = shape->op == TERM_FINJ || has_other_loose_constant(c, term, &(Map){0});
    return is_entangled ? NULL : stated_of_part(c, term);
}

// Changes `template` only if the constant is such a function, and a default with exceptions need not do for it.
static void cut(const Cutter *c, Template *template, Variable *constant) {
    const Term *shape = finite_shape(c, constant->shape);
    TermList terms = {0};
    size_t changes = 0;
    for (size_t i = 0; shape && i < template->conjuncts.count; i++) {
        VEC_PUSH(c->arena, &terms, cut_conjunct(c, &template->conjuncts.items[i], constant, shape));
        changes += VEC_LAST(&terms) != template->conjuncts.items[i].term;
        shape = VEC_LAST(&terms) ? shape : NULL;
    }
    FOR_EACH (other, &template->variables) {
        if (term_mentions(other->shape, c->function) ||
            (other->definition && term_mentions(other->definition, c->function))) {
            return;
        }
    }
    if (shape && (changes > 1 || shape->op == TERM_FINJ)) {
        constant->shape = shape;
        for (size_t i = 0; i < terms.count; i++) {
            template->conjuncts.items[i].term = terms.items[i];
        }
    }
}

FiniteParts template_with_finite_parts(const Template *template, Terms *terms, Arena *arena) {
    Template *finite = NEW(arena, Template);
    VEC_APPEND(arena, &finite->variables, &template->variables);
    VEC_APPEND(arena, &finite->conjuncts, &template->conjuncts);
    FOR_EACH (variable, &finite->variables) {
        if (variable->part == PART_CONSTANT && !variable->definition && !variable->is_in_types) {
            cut(&(Cutter){terms, arena, template, variable->symbol}, finite, variable);
        }
    }
    FiniteParts parts = {0};
    for (size_t i = 0; i < template->conjuncts.count; i++) {
        if (finite->conjuncts.items[i].term != template->conjuncts.items[i].term) {
            VEC_PUSH(arena, &parts.assumed, template->conjuncts.items[i]);
            parts.template = finite;
        }
    }
    return parts;
}
