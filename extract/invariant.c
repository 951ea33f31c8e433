// The meaning of an ACSL annotation in the current state. Its arithmetic is unbounded and forks nothing. A comparison
// is false where it indexes outside an array, divides by zero or reads what is not set, so the result is never
// undefined.
#include "extract/machine.h"

typedef struct {
    Machine *m;
    const Map *objects;
    const Map *entry;
    TermList *provisos; // of the comparison at hand
} Moment;

static const Term *truth_of(Moment at, const Node *node);
static const Term *value_of(Moment at, const Node *node);

static void provide(Moment at, const Term *proviso) {
    Machine *m = at.m;
    VEC_PUSH(m->scratch, at.provisos, proviso->has_bound ? proviso : knowledge_simplify(&m->run.knowledge, proviso));
}

static const Term *bound_symbol(Machine *m, const Variable *variable) {
    return term_symbol(m->terms, names_of(m->names, variable, variable->name), variable->type, SYMBOL_BOUND);
}

static const Term *place_of(Moment at, const Node *node) {
    Terms *terms = at.m->terms;
    if (node->kind == NODE_VARIABLE) {
        return memory_object(at.m, node->variable);
    }
    if (node->kind == NODE_FIELD) {
        return term_field(terms, place_of(at, node_part(node, 0)), node->index);
    }
    const Term *pointer = value_of(at, node_part(node, 0));
    if (pointer->kind == TERM_ELEMENT) {
        const Term *length = term_number(terms, (int64_t)pointer->args[0]->type->length);
        provide(at, term_compare(terms, term_number(terms, 0), ORDER_LESS | ORDER_EQUAL, pointer->args[1]));
        provide(at, term_compare(terms, pointer->args[1], ORDER_LESS, length));
    } else if (pointer->kind != TERM_OBJECT && pointer->kind != TERM_FIELD) {
        machine_refuse(at.m, node->span, "this points to nothing here");
    }
    return pointer;
}

// An array that is partly set is read as if the rest were 0.
static const Term *completed(Terms *terms, const Term *value, Arena *arena) {
    if (!value->has_unset || value->kind == TERM_UNSET) {
        return value->has_unset ? term_number(terms, 0) : value;
    }
    Term copy = {value->kind, value->type, .count = value->count, .index = value->index};
    const Term **args = NEW_ARRAY(arena, const Term *, value->count);
    for (size_t i = 0; i < value->count; i++) {
        args[i] = completed(terms, value->args[i], arena);
    }
    copy.args = args;
    return term_intern(terms, copy);
}

static const Term *read_place(Moment at, const Node *node) {
    const Term *value = memory_peek(at.m, at.objects, place_of(at, node));
    if (!value || (node->type->holds_pointer && node->kind != NODE_VARIABLE)) {
        machine_refuse(at.m, node->span, "an invariant cannot read this here");
    }
    provide(at, term_truth(at.m->terms, value->kind != TERM_UNSET));
    return completed(at.m->terms, value, at.m->scratch);
}

static const Term *binary_value(Moment at, const Node *node) {
    Terms *terms = at.m->terms;
    const Term *a = value_of(at, node_part(node, 0));
    const Term *b = value_of(at, node_part(node, 1));
    if (node->type) {
        return a->kind == TERM_ELEMENT ? term_element(terms, a->args[0], term_add(terms, a->args[1], b))
                                       : pointer_moved(at.m, a, b, node, true);
    }
    switch (node->op) {
    case OP_ADD:
        return term_add(terms, a, b);
    case OP_SUBTRACT:
        return term_subtract(terms, a, b);
    case OP_MULTIPLY:
        return term_multiply(terms, a, b);
    default:
        provide(at, term_is_true(terms, b));
        return arithmetic_truncate(at.m, node->op, a, b);
    }
}

static const Term *value_of(Moment at, const Node *node) {
    Terms *terms = at.m->terms;
    switch (node->kind) {
    case NODE_VARIABLE:
        return node->variable->storage == STORAGE_BOUND ? bound_symbol(at.m, node->variable) : read_place(at, node);
    case NODE_FIELD:
    case NODE_DEREFERENCE:
        return read_place(at, node);
    case NODE_NUMBER:
        return term_integer(terms, node->number);
    case NODE_DECAY:
        return term_element(terms, place_of(at, node_part(node, 0)), term_number(terms, 0));
    case NODE_NEGATE:
        return term_negate(terms, value_of(at, node_part(node, 0)));
    case NODE_BINARY:
        return binary_value(at, node);
    case NODE_CHOICE: {
        const Term *condition = truth_of(at, node_part(node, 0));
        const Term *then = value_of(at, node_part(node, 1));
        return term_if(terms, condition, then, value_of(at, node_part(node, 2)));
    }
    case NODE_AT_START:
    case NODE_AT_LOOP:
        at.objects = node->kind == NODE_AT_START ? &at.m->run.call->start : at.entry;
        return value_of(at, node_part(node, 0));
    default:
        return term_flag(terms, truth_of(at, node));
    }
}

static const Term *atom(Moment at, const Node *node) {
    Terms *terms = at.m->terms;
    at.provisos = &(TermList){0};
    const bool compares = node->kind == NODE_COMPARE;
    const Term *left = value_of(at, compares ? node_part(node, 0) : node);
    const Term *truth = compares ? term_compare(terms, left, (unsigned)node->index, value_of(at, node_part(node, 1)))
                                 : term_is_true(terms, left);
    VEC_PUSH(at.m->scratch, at.provisos, truth);
    return term_junction(terms, TERM_AND, at.provisos);
}

static const Term *truth_of(Moment at, const Node *node) {
    Terms *terms = at.m->terms;
    switch (node->kind) {
    case NODE_NOT:
        return term_not(terms, truth_of(at, node_part(node, 0)));
    case NODE_FORALL:
    case NODE_EXISTS:
        return term_pair(terms, node->kind == NODE_FORALL ? TERM_FORALL : TERM_EXISTS,
                         bound_symbol(at.m, node->variable), truth_of(at, node_part(node, 0)));
    case NODE_AND:
    case NODE_OR:
    case NODE_IMPLIES:
    case NODE_IFF: {
        const Term *a = truth_of(at, node_part(node, 0));
        const Term *b = truth_of(at, node_part(node, 1));
        return node->kind == NODE_AND       ? term_and(terms, a, b)
               : node->kind == NODE_OR      ? term_or(terms, a, b)
               : node->kind == NODE_IMPLIES ? term_implies(terms, a, b)
                                            : term_pair(terms, TERM_IFF, a, b);
    }
    default:
        return atom(at, node);
    }
}

const Term *invariant_meaning(Machine *m, const Node *invariant, const Map *entry) {
    return truth_of((Moment){m, &m->run.objects, entry, NULL}, invariant);
}
