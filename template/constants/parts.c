// A function's declaration gets a finite arrow, and each universal axiom about it the guard that its arguments are in
// the part.
#include "template/constants/parts.h"

#include "template/build.h"
#include "template/constants/definitions.h"
#include "template/logic/rewrite.h"
#include "template/reach.h"
#include "template/substitute.h"

// A universal axiom that applies the function to one argument, which depends on its variables.
typedef struct {
    const Term *axiom;
    const Term *argument;
} PointwiseAxiom;

typedef struct {
    Terms *terms;
    Arena *arena;
    const Template *original;
    const Term *function;
    VEC(PointwiseAxiom) pointwise;
    bool relates_arguments; // some universal axiom is not pointwise
} PartBuilder;

bool is_only_applied(const Term *term, const Term *function, TermWalk *walk) {
    FOR_EACH_SUBTERM (part, walk, term) {
        if (!term_mentions(part, function)) {
            walk_skip(walk);
        } else if (part == function || part->op == TERM_NOT_TRUE) {
            return false;
        } else if (part->op == TERM_APPLY && part->args[0] == function) {
            walk_skip_first(walk);
        }
    }
    return true;
}

// Lists the arguments of the function in a term that only applies it. False if one has no meaning outside `term`, or
// applies the function itself.
static bool list_arguments(const PartBuilder *c, const Term *term, TermList *arguments, Map *seen) {
    if (!term_mentions(term, c->function) || !map_add(c->arena, seen, term)) {
        return true;
    }
    if (term->op == TERM_APPLY && term->args[0] == c->function) {
        VEC_PUSH(c->arena, arguments, term->args[1]);
        return !term_mentions(term->args[1], c->function);
    }
    TermList inner = {0};
    Map inner_seen = {0};
    bool is_listed = true;
    for (size_t i = 0; is_listed && i < term->count; i++) {
        is_listed = term_is_binder(term) ? list_arguments(c, term->args[i], &inner, &inner_seen)
                                         : list_arguments(c, term->args[i], arguments, seen);
    }
    FOR_EACH (argument, &inner) {
        is_listed = is_listed && !binder_captures(term, *argument);
        if (map_add(c->arena, seen, term_binary(c->terms, TERM_APPLY, c->function, *argument))) {
            VEC_PUSH(c->arena, arguments, *argument);
        }
    }
    return is_listed;
}

// A universal for only those bindings that meet `condition`.
static const Term *restricted(const PartBuilder *c, const Term *universal, const Term *condition) {
    return term_with_operand(c->terms, universal, 0, term_and(c->terms, condition, binder_constraint(universal)),
                             c->arena);
}

// What an axiom says of a part. One that a part can make true by itself stays as it is.
static const Term *stated_of_part(PartBuilder *c, const Term *axiom) {
    TermList arguments = {0};
    Map seen = {0};
    if (axiom->op != TERM_FORALL || list_arguments(c, axiom, &(TermList){0}, &(Map){0})) {
        return axiom;
    }
    bool is_listed = true;
    for (size_t i = 0; is_listed && i < axiom->count; i++) {
        is_listed =
            i < 2 ? list_arguments(c, axiom->args[i], &arguments, &seen) : !term_mentions(axiom->args[i], c->function);
    }
    if (is_listed && arguments.count == 1) {
        VEC_PUSH(c->arena, &c->pointwise, (PointwiseAxiom){axiom, arguments.items[0]});
    } else {
        c->relates_arguments = true;
    }
    const Term *domain = term_unary(c->terms, TERM_DOMAIN, c->function);
    FOR_EACH (argument, &arguments) {
        if (is_listed && binder_captures(axiom, *argument)) {
            axiom = restricted(c, axiom, term_binary(c->terms, TERM_MEMBER, *argument, domain));
        }
    }
    return is_listed ? axiom : term_truth(c->terms, true);
}

// For  f : A \fun B  and axioms  \forall D @ P(f~e):
//     (\forall x : A @ \exists y : B @ \forall D | e = x @ P(y))  \land  (\forall D | e \notin A @ P(undefined))
static const Term *every_argument_has_result(const PartBuilder *c, const Term *shape) {
    Terms *terms = c->terms;
    const Type *pair = c->function->type->element;
    const Term *yes = term_truth(terms, true);
    const Declared x = {term_variable(terms, "any argument", pair->parts[0]), shape->args[0]};
    const Declared y = {term_variable(terms, "its result", pair->parts[1]), shape->args[1]};
    const Declared z = {term_variable(terms, "z", pair->parts[0]), term_carrier(terms, pair->parts[0])};
    const Term *always_y =
        term_binder(terms, TERM_LAMBDA, &z, 1, yes, term_binary(terms, TERM_TUPLE, z.variable, y.variable));
    const Term *nothing = term_display(terms, TERM_SET, c->function->type, NULL, 0);
    const Term *inside = yes;
    const Term *outside = yes;
    FOR_EACH (each, &c->pointwise) {
        const Term *at_x = restricted(c, each->axiom, term_binary(terms, TERM_EQUAL, each->argument, x.variable));
        const Term *beyond = restricted(c, each->axiom, term_binary(terms, TERM_NOT_MEMBER, each->argument, x.set));
        inside = term_and(terms, inside, term_substitute(terms, at_x, c->function, always_y));
        outside = term_and(terms, outside, term_substitute(terms, beyond, c->function, nothing));
    }
    const Term *has_result = term_binder(terms, TERM_EXISTS, &y, 1, yes, inside);
    return term_and(terms, term_binder(terms, TERM_FORALL, &x, 1, yes, has_result), outside);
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

// Whether an injection into a given set that `set` is built from may make that larger than the numbers.
static bool may_be_uncountable(const PartBuilder *c, const Term *set) {
    Reach reach = {.terms = c->terms, .arena = c->arena};
    reach_term(&reach, set);
    FOR_EACH (variable, &c->original->variables) {
        const Term *shape = term_unfold(variable->shape);
        const Type *target = shape->op == TERM_INJ ? shape->args[1]->type->element : NULL;
        if (target && target->kind == TYPE_GIVEN && given_sets_hold(&reach.mentions, target->name)) {
            return true;
        }
    }
    return !is_countable(set);
}

// A finite injection extends too, if the numbers that it leaves are enough for the rest. NULL if no part will do.
static const Term *finite_shape(const PartBuilder *c, const Term *shape) {
    if (shape->op != TERM_FUN && shape->op != TERM_PFUN && shape->op != TERM_INJ) {
        return NULL;
    }
    const Term *target = term_unfold(shape->args[1]);
    const bool has_room = target->op == TERM_NATURALS || target->op == TERM_POSITIVES ||
                          (target->op == TERM_CARRIER && target->type->element->kind == TYPE_INTEGER);
    if (fits_table(shape->args[0]) || (shape->op == TERM_INJ && (!has_room || may_be_uncountable(c, shape->args[0])))) {
        return NULL;
    }
    return term_make(c->terms, shape->op == TERM_INJ ? TERM_FINJ : TERM_FFUN, shape->args, 2);
}

// A predicate that implies `term`. What is undefined in a part may be true in the whole, so it must be false instead.
static const Term *without_undefinedness(Rewriter *rewriter, const Term *term) {
    const PartBuilder *c = rewriter->context;
    if (!term_mentions(term, c->function)) {
        return term;
    }
    if (term->op == TERM_FORALL || term->op == TERM_EXISTS) {
        return term_with_operand(c->terms, term, 1, term_rewrite(rewriter, binder_body(term)), c->arena);
    }
    if (term->op == TERM_NOT_TRUE) {
        return term_not(c->terms, term->args[0]);
    }
    return term_is(term, OP_JUNCTION) ? rewrite_operands(rewriter, term) : term;
}

// A conjunct as it stands in the template of the part, or NULL if it rules a part out.
static const Term *cut_conjunct(PartBuilder *c, const Conjunct *conjunct, const Variable *constant, const Term *shape) {
    const Term *term = conjunct->term;
    const bool is_axiom = conjunct->role == ROLE_AXIOM;
    if (is_axiom && term->op == TERM_MEMBER && term->args[0] == c->function && term->args[1] == constant->shape) {
        return term_binary(c->terms, TERM_MEMBER, c->function, shape);
    }
    term = is_axiom ? term : term_rewrite(&(Rewriter){c->terms, c->arena, without_undefinedness, .context = c}, term);
    if (!is_only_applied(term, c->function, &(TermWalk){.arena = c->arena})) {
        return NULL;
    }
    return is_axiom && term_mentions(term, c->function) ? stated_of_part(c, term) : term;
}

static bool is_in_shape_or_definition(const Template *template, const Term *function) {
    FOR_EACH (other, &template->variables) {
        if (term_mentions(other->shape, function) ||
            (other->definition && term_mentions(other->definition, function))) {
            return true;
        }
    }
    return false;
}

static const Term *extension_of(const PartBuilder *c, const Term *whole) {
    if (whole->op == TERM_INJ) {
        const Term *is_defined = term_binary(c->terms, TERM_EQUAL, whole->args[0], whole->args[0]);
        return c->relates_arguments || c->pointwise.count ? NULL : is_defined;
    }
    return c->relates_arguments ? NULL : every_argument_has_result(c, whole);
}

// Changes `template` only if the constant is such a function, and a default with exceptions need not do for it.
static void cut(PartBuilder *c, Template *template, Variable *constant, FiniteParts *parts) {
    const Term *whole = term_unfold(constant->shape);
    const Term *shape = finite_shape(c, whole);
    FinitePart part = {.function = c->function};
    TermList terms = {0};
    for (size_t i = 0; shape && i < template->conjuncts.count; i++) {
        const Conjunct *conjunct = &template->conjuncts.items[i];
        VEC_PUSH(c->arena, &terms, cut_conjunct(c, conjunct, constant, shape));
        if (conjunct->role == ROLE_AXIOM && VEC_LAST(&terms) != conjunct->term) {
            VEC_PUSH(c->arena, &part.axioms, c->original->conjuncts.items[i]);
        }
        part.is_used |= conjunct->role != ROLE_AXIOM && term_mentions(conjunct->term, c->function);
        shape = VEC_LAST(&terms) ? shape : NULL;
    }
    if (!shape || (part.axioms.count < 2 && shape->op != TERM_FINJ) ||
        is_in_shape_or_definition(template, c->function)) {
        return;
    }
    part.extension = extension_of(c, whole);
    if (part.extension || !part.is_used) {
        constant->shape = shape;
        for (size_t i = 0; i < terms.count; i++) {
            template->conjuncts.items[i].term = terms.items[i];
        }
        VEC_PUSH(c->arena, &parts->parts, part);
        parts->template = template;
    }
}

FiniteParts template_with_finite_parts(const Template *template, Terms *terms, Arena *arena) {
    Template *finite = NEW(arena, Template);
    VEC_APPEND(arena, &finite->variables, &template->variables);
    VEC_APPEND(arena, &finite->conjuncts, &template->conjuncts);
    FiniteParts parts = {0};
    FOR_EACH (variable, &finite->variables) {
        if (variable->part == PART_CONSTANT && !variable->definition && !variable->is_in_types) {
            cut(&(PartBuilder){terms, arena, template, .function = variable->symbol}, finite, variable, &parts);
        }
    }
    return parts;
}
