// The toolkit's primitives. Applied, each is an operator of the terms. Passed as a value, it is a lambda or a
// comprehension over the set that the prelude declares it on.
#include "template/lower/lowering.h"

#include <assert.h>

#include "template/build.h"
#include "template/toolkit.h"

void find_primitives(Theory *theory) {
    for (size_t i = 0; primitive_at(i); i++) {
        const char *name = primitive_at(i)->name;
        const Global *global = specification_toolkit(theory->specification, name);
        if (!global) {
            global = specification_toolkit(theory->specification, string_format(theory->arena, "%s _", name));
        }
        if (global) {
            map_put(theory->arena, &theory->primitives, global, primitive_at(i));
        }
    }
}

static const Term *apply_operator(Terms *terms, const Primitive *primitive, const Term *argument) {
    if (primitive->op == TERM_SELECT) {
        return select_part(terms, argument, primitive->variant);
    }
    if (primitive->arity == 1) {
        return term_unary(terms, primitive->op, argument);
    }
    const Term *operands[2];
    for (size_t i = 0; i < 2; i++) {
        operands[i ^ primitive->variant] =
            argument->op == TERM_TUPLE ? argument->args[i] : term_select(terms, argument, i);
    }
    return term_make(terms, primitive->op, operands, 2);
}

// `reference` is the place that names the primitive.
static const Term *apply_primitive(Terms *terms, const Primitive *primitive, const Node *reference,
                                   const Term *argument) {
    const Term *use = apply_operator(terms, primitive, argument);
    if (!reference->is_iso || (primitive->op != TERM_DISJOINT && primitive->op != TERM_PARTITION)) {
        return use;
    }
    return term_intern(terms, &(Term){.op = use->op, .args = use->args, .count = use->count, .index = FAMILY_RELATION});
}

// Whether some actual parameter is less than its whole type.
static bool is_narrowed(Instance instance) {
    for (size_t i = 0; instance.sets && i < instance.paragraph->parameters.count; i++) {
        if (!term_is_carrier(instance.sets[i])) {
            return true;
        }
    }
    return false;
}

const Term *lower_primitive_use(const Context *context, const Node *function, const Node *argument, bool is_atom) {
    const Primitive *primitive =
        function->kind == NODE_GLOBAL ? map_get(&context->theory->primitives, function->global) : NULL;
    if (!primitive || primitive->use != (is_atom ? USE_RELATION : USE_FUNCTION)) {
        return NULL;
    }
    if ((function->items.count > 0 || op_is(primitive->op, OP_USES_CARRIER)) &&
        is_narrowed(instance_at(context, function))) {
        return NULL;
    }
    return apply_primitive(context->theory->terms, primitive, function, lower_expression(context, argument));
}

// The arguments on which a function or relation is defined.
static const Term *declared_domain(const Context *context, const Global *name, const Primitive *primitive) {
    const Term *declared = NULL;
    FOR_EACH (declaration, &name->paragraph->text->declarations) {
        if (string_equal(declaration->name, name->name)) {
            declared = term_unfold(lower_expression(context, declaration->expression));
        }
    }
    assert(declared && space_of(declared->op));
    const bool relates = primitive->use == USE_RELATION && declared->count == 2;
    return relates ? term_make(context->theory->terms, TERM_PRODUCT, declared->args, 2) : declared->args[0];
}

const Term *lower_primitive(Theory *theory, const Node *reference, Instance instance) {
    const Global *name = reference->global;
    const Primitive *primitive = map_get(&theory->primitives, name);
    const Context context = {.theory = theory, .instance = instance};
    Terms *terms = theory->terms;
    if (!primitive) {
        return NULL;
    }
    if (primitive->use == USE_SET) {
        return primitive->arity
                   ? term_make(terms, primitive->op, instance.sets, primitive->arity)
                   : term_intern(terms, &(Term){.op = primitive->op, .type = lower_type(&context, name->type)});
    }
    const Term *domain = declared_domain(&context, name, primitive);
    const Term *argument = term_variable(terms, "x", domain->type->element);
    const Term *use = apply_primitive(terms, primitive, reference, argument);
    if (op_is(primitive->op, OP_USES_CARRIER) && is_narrowed(instance)) {
        const Op within = primitive->op == TERM_BIG_INTERSECTION ? TERM_INTERSECTION : TERM_DOMAIN_RESTRICT;
        use = term_binary(terms, within, instance.sets[0], use);
    }
    if (primitive->use == USE_RELATION) {
        return term_binder(terms, TERM_COMPREHENSION, &(Declared){argument, domain}, 1, use, argument);
    }
    return term_binder(terms, TERM_LAMBDA, &(Declared){argument, domain}, 1, term_truth(terms, true),
                       term_binary(terms, TERM_TUPLE, argument, use));
}
