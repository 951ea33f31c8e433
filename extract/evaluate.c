// Expressions. Operands are evaluated from left to right, and refused if another order could make a difference.
#include "extract/machine.h"

static bool is_place(const Node *node) {
    return node->kind == NODE_VARIABLE || node->kind == NODE_DEREFERENCE ||
           (node->kind == NODE_FIELD && is_place(node_part(node, 0)));
}

static TermList operands_of(Machine *m, const Node *node) {
    const size_t first = m->run.accesses.count;
    const size_t count = node->parts.count;
    const TermList values = {NEW_ARRAY(m->scratch, const Term *, count), count, count};
    for (size_t i = 0; i < count; i++) {
        const size_t second = m->run.accesses.count;
        const Node *part = node_part(node, i);
        values.items[i] =
            part ? evaluate(m, part) : term_filled(m->terms, type_member(node->type, i), term_number(m->terms, 0));
        memory_check_order(m, first, second, node);
    }
    return values;
}

static const Term *combined(Machine *m, const Node *node, const Type *type, const Term *a, const Term *b,
                            bool is_read) {
    if (type->kind == TYPE_POINTER) {
        return pointer_moved(m, a, node->op == OP_ADD ? b : term_negate(m->terms, b), node, is_read);
    }
    return node_part(node, 0)->type->kind == TYPE_POINTER ? pointer_distance(m, a, b, node)
                                                          : arithmetic_binary(m, node->op, a, b, type, node);
}

static const Term *evaluate_binary(Machine *m, const Node *node, bool is_read) {
    const TermList values = operands_of(m, node);
    return combined(m, node, node->type, values.items[0], values.items[1], is_read);
}

static const Term *place_of(Machine *m, const Node *node) {
    if (!is_place(node)) {
        machine_refuse(m, node->span, "the address of a temporary object is not supported");
    }
    if (node->kind == NODE_VARIABLE) {
        return memory_object(m, node->variable);
    }
    const Node *operand = node_part(node, 0);
    if (node->kind == NODE_FIELD) {
        return term_field(m->terms, place_of(m, operand), node->index);
    }
    return pointer_target(m, operand->kind == NODE_BINARY ? evaluate_binary(m, operand, true) : evaluate(m, operand),
                          node);
}

// In `i = i++` the store is not ordered after the increment. A call's own stores do come before its result.
static void check_single_store(Machine *m, const Node *node, const Node *part) {
    const Node *target = node_part(node, 0);
    if (!part || part->kind == NODE_CALL || target->kind != NODE_VARIABLE) {
        return;
    }
    if ((part->kind == NODE_ASSIGN || part->kind == NODE_UPDATE) && node_part(part, 0)->variable == target->variable) {
        machine_refuse(m, node->span, "this changes %s twice, in no defined order", target->variable->name);
    }
    FOR_EACH (inner, &part->parts) {
        check_single_store(m, node, *inner);
    }
}

static const Term *evaluate_assignment(Machine *m, const Node *node) {
    check_single_store(m, node, node_part(node, 1));
    const size_t first = m->run.accesses.count;
    const Term *place = place_of(m, node_part(node, 0));
    const Term *old = node->kind == NODE_UPDATE ? memory_load(m, place, node_part(node, 0)) : NULL;
    const size_t second = m->run.accesses.count;
    const Term *value = evaluate(m, node_part(node, 1));
    memory_check_order(m, first, second, node);
    if (old && node->type->kind == TYPE_POINTER) {
        value = combined(m, node, node->type, old, value, false);
    } else if (old) {
        value = combined(m, node, node->working_type, arithmetic_convert(m, old, node->working_type), value, false);
        value = arithmetic_convert(m, value, node->type);
    }
    memory_store(m, place, value, node);
    return node->is_postfix ? old : value;
}

const Term *evaluate_condition(Machine *m, const Node *node) {
    Terms *terms = m->terms;
    if (node->kind == NODE_NOT) {
        return term_not(terms, evaluate_condition(m, node_part(node, 0)));
    }
    if (node->kind == NODE_COMPARE) {
        const TermList sides = operands_of(m, node);
        return node_part(node, 0)->type->kind == TYPE_POINTER
                   ? pointer_compare(m, sides.items[0], (unsigned)node->index, sides.items[1], node)
                   : term_compare(terms, sides.items[0], (unsigned)node->index, sides.items[1]);
    }
    const Term *value = evaluate(m, node);
    return node->type->kind == TYPE_POINTER
               ? pointer_compare(m, value, ORDER_UNEQUAL, term_intern(terms, (Term){.kind = TERM_NULL}), node)
               : term_is_true(terms, value);
}

static const Term *negation(Machine *m, const Term *value, const Node *node) {
    return node->type->kind == TYPE_ORDERED
               ? term_negate(m->terms, value)
               : arithmetic_binary(m, OP_SUBTRACT, term_number(m->terms, 0), value, node->type, node);
}

static const Term *evaluate_absolute(Machine *m, const Node *node) {
    Terms *terms = m->terms;
    const Term *value = evaluate(m, node_part(node, 0));
    const Range range = {integer_of(0), node->type->range.high};
    machine_require(m,
                    term_compare(terms, value, ORDER_GREATER | ORDER_EQUAL,
                                 term_integer(terms, integer_negate(m->scratch, range.high))),
                    HAZARD_OVERFLOW, node);
    const Term *is_negative = term_compare(terms, value, ORDER_LESS, term_number(terms, 0));
    const Term *result =
        term_if(terms, knowledge_simplify(&m->run.knowledge, is_negative), term_negate(terms, value), value);
    return run_is_tentative(&m->run) ? result : knowledge_narrow(&m->run.knowledge, result, range);
}

static const Term *evaluate_contract(Machine *m, const Node *node, TermList values) {
    const Term *result = machine_hidden(m, node->callee->name, node->type);
    m->behaviour->has_contract = true;
    VEC_PUSH(m->scratch, &values, result);
    Term contract = {TERM_CONTRACT, NULL, values.items, values.count, .subject = node->callee->contract};
    const Term *holds = term_intern(m->terms, contract);
    const Term *some = term_symbol(m->terms, names_of(m->names, NULL, "r"), node->type, SYMBOL_BOUND);
    VEC_LAST(&values) = some;
    machine_oblige(m, term_pair(m->terms, TERM_EXISTS, some, term_intern(m->terms, contract)), HAZARD_CONTRACT, node);
    machine_assume(m, holds, node->span, "meets its contract");
    return result;
}

// NULL if it returns no value.
static const Term *evaluate_call(Machine *m, const Node *node) {
    const TermList arguments = operands_of(m, node);
    return node->callee->contract ? evaluate_contract(m, node, arguments)
                                  : execute_call(m, node->callee, &arguments, node->span);
}

void evaluate_for_effect(Machine *m, const Node *node) {
    if (node->kind == NODE_CALL) {
        evaluate_call(m, node);
    } else if (node->kind == NODE_BLOCK) {
        if (execute(m, node) != FLOW_ON) {
            machine_refuse(m, node->span, "a jump out of an expression is not supported");
        }
    } else if (node->kind != NODE_VARIABLE) {
        evaluate(m, node);
    }
}

static const Term *evaluate_conversion(Machine *m, const Node *node) {
    const Node *operand = node_part(node, 0);
    if (node->type->kind == TYPE_VOID) {
        evaluate_for_effect(m, operand);
        return term_number(m->terms, 0);
    }
    return operand->type->kind == TYPE_POINTER ? term_flag(m->terms, evaluate_condition(m, operand))
                                               : arithmetic_convert(m, evaluate(m, operand), node->type);
}

const Term *evaluate(Machine *m, const Node *node) {
    Terms *terms = m->terms;
    if (is_place(node)) {
        return memory_load(m, place_of(m, node), node);
    }
    const Term *merged = is_compound_condition(node) || node->kind == NODE_CHOICE ? merge_ways(m, node) : NULL;
    if (merged || is_compound_condition(node)) {
        return merged ? merged : term_number(terms, decide(m, node));
    }
    const Node *first = node->parts.count ? node_part(node, 0) : node;
    switch (node->kind) {
    case NODE_NUMBER:
        return term_integer(terms, node->number);
    case NODE_NULL:
        return term_intern(terms, (Term){.kind = TERM_NULL});
    case NODE_FIELD: {
        const Term *value = term_field(terms, evaluate(m, first), node->index);
        if (value->kind == TERM_UNSET) {
            machine_fail(m, HAZARD_UNSET, node);
        }
        return value;
    }
    case NODE_LIST:
        return term_display(terms, node->type, operands_of(m, node).items);
    case NODE_ADDRESS:
        return first->kind == NODE_DEREFERENCE ? evaluate(m, node_part(first, 0)) : place_of(m, first);
    case NODE_DECAY:
        return term_element(terms, place_of(m, first), term_number(terms, 0));
    case NODE_CONVERT:
        return evaluate_conversion(m, node);
    case NODE_NEGATE:
        return negation(m, evaluate(m, first), node);
    case NODE_COMPLEMENT: {
        const Term *ones =
            type_is_signed(node->type) ? term_number(terms, -1) : term_integer(terms, node->type->range.high);
        return term_subtract(terms, ones, evaluate(m, first));
    }
    case NODE_ABSOLUTE:
        return evaluate_absolute(m, node);
    case NODE_BINARY:
        return evaluate_binary(m, node, false);
    case NODE_COMPARE:
    case NODE_NOT:
        return term_flag(terms, knowledge_simplify(&m->run.knowledge, evaluate_condition(m, node)));
    case NODE_CHOICE:
        return evaluate(m, node_part(node, decide(m, first) ? 1 : 2));
    case NODE_COMMA:
        evaluate_for_effect(m, first);
        return evaluate(m, node_part(node, 1));
    case NODE_ASSIGN:
    case NODE_UPDATE:
        return evaluate_assignment(m, node);
    case NODE_CALL: {
        const Term *result = evaluate_call(m, node);
        if (!result && node->type->kind != TYPE_VOID) {
            machine_fail(m, HAZARD_RETURN, node);
        }
        return result ? result : term_number(terms, 0);
    }
    default:
        machine_fail(m, HAZARD_ASSERTION, node);
    }
}
