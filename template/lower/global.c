// Global names. Each definition is translated once for each list of actual parameters, and a schema once for each
// list of actual components too, so that repeated uses are one term.
#include "template/lower/lowering.h"

#include "template/build.h"
#include "template/code.h"

// These stop a generic constant whose axioms use it at ever new sets. Each two instances at one type cost an axiom.
enum { DEEPEST_INSTANCE = 32, MOST_GENERIC_BOXES = 2000, LARGEST_FAMILY = 64 };

static size_t parameter_count(Instance instance) {
    return instance.paragraph->parameters.count;
}

// A term that stands for the actual parameters and `extra` (may be NULL) in a memo.
static const Term *instance_key(Theory *theory, Instance instance, const Term *extra) {
    TermList parts = {0};
    for (size_t i = 0; instance.sets && i < parameter_count(instance); i++) {
        VEC_PUSH(theory->arena, &parts, instance.sets[i]);
    }
    if (extra) {
        VEC_PUSH(theory->arena, &parts, extra);
    }
    return term_intern(theory->terms, &(Term){.op = TERM_OPAQUE, .args = parts.items, .count = parts.count});
}

const Term *inferred_set(const Context *context, const Type *type) {
    Terms *terms = context->theory->terms;
    if (type->kind == TYPE_PARAMETER && context->instance.sets) {
        return context->instance.sets[type->index];
    }
    if (type->kind == TYPE_SET) {
        return term_unary(terms, TERM_POWER, inferred_set(context, type->element));
    }
    if (!type_is_record(type)) {
        return term_carrier(terms, lower_type(context, type));
    }
    const Term **sets = NEW_ARRAY(context->theory->arena, const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        sets[i] = inferred_set(context, type->parts[i]);
    }
    return term_record_set(terms, lower_type(context, type), sets);
}

Instance instance_at(const Context *context, const Node *reference) {
    Instance instance = {.paragraph = reference->global->paragraph, .depth = context->instance.depth + 1};
    const size_t count = parameter_count(instance);
    if (count == 0) {
        return (Instance){.paragraph = instance.paragraph};
    }
    const Type **types = NEW_ARRAY(context->theory->arena, const Type *, count);
    const Term **sets = NEW_ARRAY(context->theory->arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        types[i] = lower_type(context, reference->instance[i]);
        sets[i] = reference->items.count   ? lower_expression(context, reference->items.items[i])
                  : context->instance.sets ? inferred_set(context, reference->instance[i])
                                           : term_carrier(context->theory->terms, types[i]);
    }
    instance.types = types;
    instance.sets = sets;
    return instance;
}

const Term *lower_named_schema(Theory *theory, const Global *name, Instance instance, const Term *binding) {
    const Term *key = instance_key(theory, instance, binding);
    const Term *predicate = map_get_pair(&theory->predicates, name, key);
    if (!predicate) {
        const Context context = {.theory = theory, .instance = instance};
        predicate = lower_schema_body(&context, name, &(Locals){.binding = binding});
        predicate = code_with_unknown(theory, name, binding, predicate);
        map_put_pair(theory->arena, &theory->predicates, name, key, predicate);
    }
    return predicate;
}

static const Term *lower_abbreviation(Theory *theory, const Global *name, Instance instance) {
    const Term *key = instance_key(theory, instance, NULL);
    const Term *value = map_get_pair(&theory->sets, name, key);
    if (!value) {
        value = lower_expression(&(Context){.theory = theory, .instance = instance}, name->paragraph->body);
        map_put_pair(theory->arena, &theory->sets, name, key, value);
    }
    return value;
}

static const Term *box_key(Theory *theory, Instance instance) {
    return instance_identity(theory, NULL, instance.sets, parameter_count(instance));
}

static size_t *family_size(Theory *theory, Instance instance) {
    const Term *family = instance_family(theory->terms, NULL, instance.sets, parameter_count(instance));
    size_t *size = map_get_pair(&theory->family_sizes, instance.paragraph, family);
    if (!size) {
        size = NEW(theory->arena, size_t);
        map_put_pair(theory->arena, &theory->family_sizes, instance.paragraph, family, size);
    }
    return size;
}

static bool is_past_limits(Theory *theory, Instance instance) {
    return instance.sets && !map_get_pair(&theory->boxes, instance.paragraph, box_key(theory, instance)) &&
           (instance.depth > DEEPEST_INSTANCE || theory->generic_boxes.count > MOST_GENERIC_BOXES ||
            *family_size(theory, instance) >= LARGEST_FAMILY);
}

const AxiomBox *axiom_box(Theory *theory, Instance instance) {
    const Term *key = box_key(theory, instance);
    AxiomBox *box = map_get_pair(&theory->boxes, instance.paragraph, key);
    if (box) {
        return box;
    }
    const Context context = {.theory = theory, .instance = instance};
    const Type *signature = lower_type(&context, instance.paragraph->text->signature);
    const size_t serial = parameter_count(instance) ? theory->generic_boxes.count + 1 : 0;
    const Term **constants = NEW_ARRAY(theory->arena, const Term *, signature->count);
    for (size_t i = 0; i < signature->count; i++) {
        const Term constant = {
            .op = TERM_CONSTANT, .type = signature->parts[i], .name = signature->names[i], .index = serial};
        constants[i] = term_intern(theory->terms, &constant);
    }
    UNSTOPPABLE;
    box = NEW(theory->arena, AxiomBox);
    *box = (AxiomBox){instance, term_record(theory->terms, signature, constants)};
    map_put_pair(theory->arena, &theory->boxes, instance.paragraph, key, box);
    VEC_PUSH(theory->arena, &theory->pending, box);
    if (serial) {
        VEC_PUSH(theory->arena, &theory->generic_boxes, box);
        ++*family_size(theory, instance);
    }
    return box;
}

static const Term *lower_constant(Theory *theory, const Global *name, Instance instance) {
    const char *obstacle = NULL;
    if (!term_is_fixed(instance_key(theory, instance, NULL))) {
        obstacle = "whose parameters vary";
    } else if (is_past_limits(theory, instance)) {
        obstacle = "past the limit on instances";
    } else {
        return locals_find(&(Locals){.binding = axiom_box(theory, instance)->constants}, name->name);
    }
    const Term opaque = {
        .op = TERM_OPAQUE,
        .type = lower_type(&(Context){.theory = theory, .instance = instance}, name->type),
        .name = string_format(theory->arena, "the generic constant %s, %s", name->name, obstacle),
        .index = 1,
        .args = instance.sets,
        .count = parameter_count(instance),
    };
    return term_intern(theory->terms, &opaque);
}

void lower_pending_boxes(Theory *theory) {
    for (size_t i = 0; i < theory->pending.count; i++) {
        const AxiomBox *box = theory->pending.items[i];
        const Context context = {.theory = theory, .instance = box->instance};
        const Term *predicate =
            lower_schema_text(&context, box->instance.paragraph->text, &(Locals){.binding = box->constants});
        const Variables constants = declared_variables(theory, box->constants, predicate);
        (box->instance.sets ? axioms_add_instance : axioms_add)(theory, &constants, predicate);
    }
    theory->pending.count = 0;
}

static const Term *named(const Context *context, const Node *reference, Instance instance, const Term *definition) {
    TermList args = {0};
    VEC_PUSH(context->theory->arena, &args, definition);
    for (size_t i = 0; instance.sets && i < reference->items.count; i++) {
        VEC_PUSH(context->theory->arena, &args, instance.sets[i]);
    }
    const Term prototype = {.op = TERM_NAMED,
                            .type = definition->type,
                            .name = reference->global->name,
                            .args = args.items,
                            .count = args.count};
    return term_intern(context->theory->terms, &prototype);
}

// \lambda x : domain @ c~x
static const Term *constructor_function(Theory *theory, const Global *branch) {
    Terms *terms = theory->terms;
    const Term *domain = lower_expression(&(Context){.theory = theory}, branch->domain);
    const Term *payload = term_variable(terms, "x", domain->type->element);
    const Term *pair =
        term_binary(terms, TERM_TUPLE, payload, term_branch(terms, branch->owner, branch->index, payload));
    return term_binder(terms, TERM_LAMBDA, &(Declared){payload, domain}, 1, term_truth(terms, true), pair);
}

const Term *lower_global(const Context *context, const Node *reference) {
    Theory *theory = context->theory;
    const Global *global = reference->global;
    if (global->kind == GLOBAL_GIVEN || global->kind == GLOBAL_FREE) {
        return term_carrier(theory->terms, global->type->element);
    }
    if (global->kind == GLOBAL_BRANCH) {
        return global->domain ? named(context, reference, (Instance){0}, constructor_function(theory, global))
                              : term_branch(theory->terms, global->owner, global->index, NULL);
    }
    const Instance instance = instance_at(context, reference);
    const Term *primitive = lower_primitive(theory, reference, instance);
    if (primitive) {
        return term_is_binder(primitive) ? named(context, reference, instance, primitive) : primitive;
    }
    const Term *value = global->kind == GLOBAL_CONSTANT ? lower_constant(theory, global, instance)
                                                        : lower_abbreviation(theory, global, instance);
    return global->kind == GLOBAL_CONSTANT && value->op == TERM_CONSTANT ? value
                                                                         : named(context, reference, instance, value);
}
