// The type rules of predicates. Any expression that stands where a predicate should must be a schema.
#include "zparse/check/checker.h"

static _Noreturn void report_sides(Checker *c, const ParsedForm *relation, const Node *left, const Node *right) {
    const Type *element = string_equal(relation->name, "\\in") ? type_head(c, right->type)->element : NULL;
    check_error(c, relation->span, "the two sides of %s do not fit", span_excerpt(c->scratch, relation->span));
    check_note(c, "%s has type %s, but %s %s %s", shown_node(c, left), shown_type(c, left->type), shown_node(c, right),
               element ? "is a set of" : "has type", shown_type(c, element ? element : right->type));
    check_abandon(c);
}

static Node *check_related(Checker *c, Node *operands, const ParsedForm *name, Span span) {
    Node *relation = check_expression(c, name);
    check_argument(c, relation, operands, check_set(c, relation));
    return node_of(c, NODE_MEMBER, span, NULL, operands, relation);
}

static Node *check_relation(Checker *c, Node *left, const ParsedForm *relation, Node *right) {
    const Span span = span_join(left->span, right->span);
    const bool is_equation = string_equal(relation->name, "=");
    if (!is_equation && !string_equal(relation->name, "\\in")) {
        return check_related(c, node_of(c, NODE_TUPLE, span, type_pair(c->arena, left->type, right->type), left, right),
                             relation, span);
    }
    const Type *needed = is_equation ? right->type : check_set(c, right);
    if (!unify(c, left->type, needed)) {
        report_sides(c, relation, left, right);
    }
    return node_of(c, is_equation ? NODE_EQUAL : NODE_MEMBER, span, NULL, left, right);
}

static Node *check_relations(Checker *c, const ParsedForm *form) {
    Node *chain = form->items.count > 3 ? node_new(c, NODE_AND, form->span, NULL) : NULL;
    Node *left = check_expression(c, form->items.items[0]);
    for (size_t i = 1; i < form->items.count; i += 2) {
        Node *right = check_expression(c, form->items.items[i + 1]);
        Node *link = check_relation(c, left, form->items.items[i], right);
        if (!chain) {
            return link;
        }
        node_add(c, chain, link);
        left = right;
    }
    return chain;
}

static Node *check_connective(Checker *c, const ParsedForm *form) {
    Node *node = node_new(c, (NodeKind)form->kind, form->span, NULL);
    FOR_EACH (item, &form->items) {
        node_add(c, node, check_guarded(c, check_predicate, *item));
    }
    return node;
}

// Also \LET.
static Node *check_quantifier(Checker *c, const ParsedForm *form) {
    LocalScope frame;
    SchemaText *text = check_text(c, form->text, &frame);
    Node *node = node_of(c, (NodeKind)form->kind, form->span, NULL, check_predicate(c, form->items.items[0]), NULL);
    c->frame = frame.outer;
    node->text = text;
    return node;
}

static Node *check_holds(Checker *c, const ParsedForm *form) {
    Node *schema = check_expression(c, form);
    if (!is_schema(c, schema)) {
        check_refuse(c, schema, "a predicate");
    }
    const Type *signature = check_signature(c, schema);
    Node *binding = check_binding(c, signature, "", form->span);
    for (size_t i = 0; i < signature->count; i++) {
        const Type *here = binding->type->parts[i];
        if (!unify(c, here, signature->parts[i])) {
            check_error(c, form->span, "%s does not fit the names in scope", shown_node(c, schema));
            check_note(c, "its component %s has type %s, but here %s has type %s", signature->names[i],
                       shown_type(c, signature->parts[i]), signature->names[i], shown_type(c, here));
            check_abandon(c);
        }
    }
    return node_of(c, NODE_HOLDS, form->span, NULL, binding, schema);
}

static Node *check_by_kind(Checker *c, const ParsedForm *form) {
    switch (form->kind) {
    case NODE_TRUE:
    case NODE_FALSE:
        return node_new(c, (NodeKind)form->kind, form->span, NULL);
    case FORM_RELATIONS:
        return check_relations(c, form);
    case NODE_MEMBER:
        return check_related(c, check_expression(c, form->items.items[0]), form->items.items[1], form->span);
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_IMPLIES:
    case NODE_IFF:
        return check_connective(c, form);
    case NODE_FORALL:
    case NODE_EXISTS:
    case NODE_EXISTS_ONE:
    case NODE_LET:
        return check_quantifier(c, form);
    case NODE_IF:
        return check_conditional(c, form, check_predicate);
    default:
        return check_holds(c, form);
    }
}

Node *check_predicate(Checker *c, const ParsedForm *form) {
    check_enter(c, form);
    Node *node = check_by_kind(c, form);
    node->span = form->span;
    c->depth--;
    return node;
}
