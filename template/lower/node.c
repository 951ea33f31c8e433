// Expressions and predicates, node by node. Predicates keep their places as marks; expressions hold none.
#include "template/lower/lowering.h"

#include <assert.h>

#include "template/build.h"
#include "template/logic/conjuncts.h"

const Type *lower_type(const Context *context, const Type *type) {
    return context->instance.types ? type_instantiate(context->theory->arena, type, context->instance.types) : type;
}

const Term *locals_find(const Locals *locals, const char *name) {
    for (; locals; locals = locals->outer) {
        const size_t index = type_component(locals->binding->type, name);
        if (index < locals->binding->count) {
            return locals->binding->args[index];
        }
    }
    assert(!"the checker has resolved every name");
    return NULL;
}

const Term *marked(Theory *theory, Mark mark, const Term *predicate) {
    return term_intern(theory->terms, &(Term){.op = TERM_MARK, .args = &predicate, .count = 1, .mark = &mark});
}

static const Term *lower(const Context *context, const Node *node) {
    return node->type ? lower_expression(context, node) : lower_predicate(context, node);
}

static const Term *lower_item(const Context *context, const Node *node, size_t index) {
    return lower(context, node->items.items[index]);
}

static const Term *const *lower_items(const Context *context, const Node *node) {
    const Term **items = NEW_ARRAY(context->theory->arena, const Term *, node->items.count);
    for (size_t i = 0; i < node->items.count; i++) {
        items[i] = lower_item(context, node, i);
    }
    return items;
}

static const Term *lower_with(const Context *context, const Node *node, Op op) {
    return term_make(context->theory->terms, op, lower_items(context, node), node->items.count);
}

// \LET x == e @ b  is b with e for x.
static const Term *lower_let(const Context *context, const Node *node) {
    const Type *signature = lower_type(context, node->text->signature);
    const Term **values = NEW_ARRAY(context->theory->arena, const Term *, signature->count);
    FOR_EACH (definition, &node->text->declarations) {
        values[type_component(signature, definition->name)] = lower_expression(context, definition->expression);
    }
    Context inner = *context;
    inner.locals = &(Locals){context->locals, term_record(context->theory->terms, signature, values)};
    return lower_item(&inner, node, 0);
}

static const Term *lower_binder(const Context *context, const Node *node, Op op) {
    const Term *variables = fresh_variables(context, lower_type(context, node->text->signature), NULL);
    Context inner = *context;
    inner.locals = &(Locals){context->locals, variables};
    const Term *constraint = lower_schema_text(context, node->text, inner.locals);
    const Term *body = op == TERM_LAMBDA ? lower_with(&inner, node, TERM_TUPLE) : lower_item(&inner, node, 0);
    return bind_variables(context->theory, op, variables, constraint, body);
}

// A schema as a set:  \{ components | they satisfy it @ their binding \}
static const Term *lower_schema_as_set(const Context *context, const Node *node) {
    const Term *variables = fresh_variables(context, lower_type(context, node->type->element), NULL);
    const Term *constraint = lower_schema(context, node, &(Locals){.binding = variables});
    return bind_variables(context->theory, TERM_COMPREHENSION, variables, constraint, variables);
}

const Term *select_part(Terms *terms, const Term *record, size_t index) {
    return term_is_record(record) && record->is_total ? record->args[index] : term_select(terms, record, index);
}

static const Term *lower_application(const Context *context, const Node *node) {
    const Node *function = node->items.items[0];
    if (function->kind == NODE_GLOBAL && function->global->kind == GLOBAL_BRANCH && function->global->domain) {
        const Global *branch = function->global;
        return term_branch(context->theory->terms, branch->owner, branch->index, lower_item(context, node, 1));
    }
    const Term *primitive = lower_primitive_use(context, function, node->items.items[1], false);
    return primitive ? primitive : lower_with(context, node, TERM_APPLY);
}

// \lbag a, b \rbag  =  items \langle a, b \rangle
static const Term *lower_bag(const Context *context, const Node *node) {
    Theory *theory = context->theory;
    const Type *member = node->type->element->parts[0];
    const Type *sequence = type_set(theory->arena, type_pair(theory->arena, type_integer(), member));
    const Node items = {
        .kind = NODE_GLOBAL,
        .type = type_set(theory->arena, type_pair(theory->arena, sequence, node->type)),
        .global = specification_toolkit(theory->specification, "items"),
        .instance = &member,
    };
    const Term *members = term_display(theory->terms, TERM_SEQUENCE, lower_type(context, sequence),
                                       lower_items(context, node), node->items.count);
    return term_binary(theory->terms, TERM_APPLY, lower_global(context, &items), members);
}

static const Term *lower_number(Theory *theory, const char *digits) {
    Integer number = {0};
    const bool is_numeral = integer_parse(theory->arena, digits, &number);
    assert(is_numeral);
    return term_number(theory->terms, number);
}

static const Term *lower_conditional(const Context *context, const Node *node) {
    const Term *condition = theory_plain(context->theory, lower_item(context, node, 0));
    const Term *then = lower_item(context, node, 1);
    const Term *otherwise = lower_item(context, node, 2);
    return term_make(context->theory->terms, TERM_IF, (const Term *[]){condition, then, otherwise}, 3);
}

const Term *lower_expression(const Context *context, const Node *node) {
    Terms *terms = context->theory->terms;
    switch (node->kind) {
    case NODE_NUMBER:
        return lower_number(context->theory, node->name);
    case NODE_LOCAL:
        return locals_find(context->locals, node->name);
    case NODE_PARAMETER:
        assert(context->instance.sets);
        return context->instance.sets[node->index];
    case NODE_GLOBAL:
        return lower_global(context, node);
    case NODE_ELEMENT:
        return term_element(terms, node->type, elements_index(context->theory->elements, node->type, node->name));
    case NODE_TUPLE:
    case NODE_BINDING:
        return term_record(terms, lower_type(context, node->type), lower_items(context, node));
    case NODE_PRODUCT:
        return lower_with(context, node, TERM_PRODUCT);
    case NODE_POWER:
        return lower_with(context, node, TERM_POWER);
    case NODE_SET:
    case NODE_SEQUENCE:
        return term_display(terms, node->kind == NODE_SET ? TERM_SET : TERM_SEQUENCE, lower_type(context, node->type),
                            lower_items(context, node), node->items.count);
    case NODE_BAG:
        return lower_bag(context, node);
    case NODE_COMPONENT:
        return select_part(terms, lower_item(context, node, 0), node->index);
    case NODE_SELECT:
        return select_part(terms, lower_item(context, node, 0), type_component(node->items.items[0]->type, node->name));
    case NODE_APPLY:
        return lower_application(context, node);
    case NODE_COMPREHENSION:
        return lower_binder(context, node, TERM_COMPREHENSION);
    case NODE_LAMBDA:
        return lower_binder(context, node, TERM_LAMBDA);
    case NODE_MU:
        return lower_binder(context, node, TERM_MU);
    case NODE_LET:
        return lower_let(context, node);
    case NODE_IF:
        return lower_conditional(context, node);
    default:
        return lower_schema_as_set(context, node);
    }
}

// \theta S' = \theta S  is one equation for each component. It may stand under a negation.
static const Term *equation(Theory *theory, const Term *left, const Term *right) {
    TermList equations = {0};
    conjuncts_split(theory->terms, term_binary(theory->terms, TERM_EQUAL, left, right), SPLIT_BINDINGS, theory->arena,
                    &equations);
    return term_junction(theory->terms, TERM_AND, equations.items, equations.count);
}

// \IF c \THEN p \ELSE q  <=>  (c and p) or (not c and q)
static const Term *lower_choice(const Context *context, const Node *node) {
    Terms *terms = context->theory->terms;
    const Term *const *parts = lower_items(context, node);
    const Term *then = term_and(terms, parts[0], parts[1]);
    return term_or(terms, then, term_and(terms, term_unary(terms, TERM_NOT, parts[0]), parts[2]));
}

static const Term *lower_unmarked(const Context *context, const Node *node) {
    switch (node->kind) {
    case NODE_TRUE:
    case NODE_FALSE:
        return term_truth(context->theory->terms, node->kind == NODE_TRUE);
    case NODE_EQUAL: {
        const Term *const *sides = lower_items(context, node);
        return equation(context->theory, sides[0], sides[1]);
    }
    case NODE_MEMBER: {
        const Term *atom = lower_primitive_use(context, node->items.items[1], node->items.items[0], true);
        return atom ? atom : lower_with(context, node, TERM_MEMBER);
    }
    case NODE_HOLDS:
        return lower_schema(context, node->items.items[1], &(Locals){.binding = lower_item(context, node, 0)});
    case NODE_NOT:
        return lower_with(context, node, TERM_NOT);
    case NODE_AND:
        return lower_with(context, node, TERM_AND);
    case NODE_OR:
        return lower_with(context, node, TERM_OR);
    case NODE_IMPLIES:
        return lower_with(context, node, TERM_IMPLIES);
    case NODE_IFF:
        return lower_with(context, node, TERM_IFF);
    case NODE_FORALL:
        return lower_binder(context, node, TERM_FORALL);
    case NODE_EXISTS:
        return lower_binder(context, node, TERM_EXISTS);
    case NODE_EXISTS_ONE:
        return lower_binder(context, node, TERM_EXISTS_ONE);
    case NODE_LET:
        return lower_let(context, node);
    default:
        assert(node->kind == NODE_IF);
        return lower_choice(context, node);
    }
}

const Term *lower_predicate(const Context *context, const Node *node) {
    return marked(context->theory, (Mark){.kind = MARK_WRITTEN, .span = node->span}, lower_unmarked(context, node));
}
