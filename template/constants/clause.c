// A peeled clause says less than its axiom, so the axiom is still checked.
#include "template/constants/clause.h"

#include "template/substitute.h"

const Term *clause_set(const Clause *clause, const Term *variable) {
    FOR_EACH (declared, &clause->declared) {
        if (declared->variable == variable) {
            return declared->set;
        }
    }
    return NULL;
}

// The argument of `term`, if that applies the toolkit's function of this name. Otherwise NULL.
static const Term *argument_of(const Term *term, const char *name) {
    const bool applies =
        term->op == TERM_APPLY && term->args[0]->op == TERM_NAMED && string_equal(term->args[0]->name, name);
    return applies ? term->args[1] : NULL;
}

// \{ x \mapsto count \}
static const Term *bag_of(Terms *terms, const Term *x, const Term *count) {
    return term_unary(terms, TERM_SET, term_binary(terms, TERM_TUPLE, x, count));
}

const Term *bag_as_display(Terms *terms, const Term *term) {
    const Term *items = argument_of(term, "items");
    if (!items || items->op != TERM_SEQUENCE || items->count > 1 || term->type->kind != TYPE_SET) {
        return term;
    }
    const Term *display = items->count ? bag_of(terms, items->args[0], term_number(terms, integer_of(1)))
                                       : term_display(terms, TERM_SET, term->type, NULL, 0);
    return type_equal(display->type, term->type) ? display : term;
}

const Term *joined_bags(const Term *term) {
    const Term *pair = argument_of(term, "_ \\uplus _");
    const Type *member = term->type->kind == TYPE_SET ? term->type->element : NULL;
    const bool is_bag = member && type_is_pair(member) && member->parts[1]->kind == TYPE_INTEGER;
    if (!is_bag || !pair || pair->op != TERM_TUPLE || pair->count != 2 || pair->args[0] == pair->args[1]) {
        return NULL;
    }
    for (size_t i = 0; i < 2; i++) {
        if (pair->args[i]->op != TERM_VARIABLE || !type_equal(pair->args[i]->type, term->type)) {
            return NULL;
        }
    }
    return pair;
}

// A recursion on  s \cat t  or  A \cup B  would never end. It does in the instance where s or A is one item, and the
// other is not empty.
static void peel_one_item(Clause *clause, Terms *terms) {
    const Term *argument = clause->arguments.items[0];
    if ((argument->op != TERM_CONCATENATE && argument->op != TERM_UNION) || argument->args[0]->op != TERM_VARIABLE ||
        argument->args[1]->op != TERM_VARIABLE || argument->args[0] == argument->args[1]) {
        return;
    }
    const Term *first = argument->args[0];
    const Term *rest = argument->args[1];
    const bool is_sequence = argument->op == TERM_CONCATENATE;
    const Type *type = is_sequence ? first->type->element->parts[1] : first->type->element;
    const Term *item = term_variable(terms, first->name, type);
    const Term *single = term_display(terms, is_sequence ? TERM_SEQUENCE : TERM_SET, first->type, &item, 1);
    const Term *conditions[] = {
        term_binary(terms, TERM_MEMBER, single, clause_set(clause, first)),
        term_binary(terms, TERM_NOT_EQUAL, rest, term_display(terms, TERM_SET, rest->type, NULL, 0)),
        is_sequence ? term_truth(terms, true) : term_binary(terms, TERM_NOT_MEMBER, item, rest),
        term_substitute(terms, clause->guard, first, single),
    };
    FOR_EACH (declared, &clause->declared) {
        *declared = declared->variable == first ? (Declared){item, term_carrier(terms, type)} : *declared;
    }
    clause->guard = term_junction(terms, TERM_AND, conditions, COUNT_OF(conditions));
    clause->arguments.items[0] = term_substitute(terms, argument, first, single);
    clause->result = term_substitute(terms, clause->result, first, single);
}

// Likewise for  b \uplus c.  The argument becomes a variable, from which one item is taken: the least, if they are
// numbers.
static void peel_one_from_bag(Clause *clause, Terms *terms, Arena *arena) {
    const Term *pair = joined_bags(clause->arguments.items[0]);
    if (!pair) {
        return;
    }
    const Term *bag = pair->args[0];
    const Term *item = term_variable(terms, pair->args[1]->name, bag->type->element->parts[0]);
    const Term *one = term_number(terms, integer_of(1));
    const Term *count = term_binary(terms, TERM_APPLY, bag, item);
    const Term *cases[] = {
        term_binary(terms, TERM_EQUAL, count, one),
        term_binary(terms, TERM_DOMAIN_SUBTRACT, term_unary(terms, TERM_SET, item), bag),
        term_binary(terms, TERM_OVERRIDE, bag, bag_of(terms, item, term_binary(terms, TERM_SUBTRACT, count, one))),
    };
    Substitution parts = {.terms = terms, .arena = arena};
    substitution_add(&parts, bag, bag_of(terms, item, one));
    substitution_add(&parts, pair->args[1], term_make(terms, TERM_IF, cases, COUNT_OF(cases)));
    const Term *items = term_unary(terms, TERM_DOMAIN, bag);
    const Term *conditions[] = {
        term_binary(terms, TERM_MEMBER, item, items),
        item->type->kind == TYPE_INTEGER ? term_binary(terms, TERM_EQUAL, item, term_unary(terms, TERM_MIN, items))
                                         : term_truth(terms, true),
        term_binary(terms, TERM_NOT_EQUAL, bag, bag_of(terms, item, one)),
        substitute(&parts, clause->guard),
    };
    FOR_EACH (declared, &clause->declared) {
        *declared = declared->variable == pair->args[1] ? (Declared){item, term_carrier(terms, item->type)} : *declared;
    }
    clause->guard = term_junction(terms, TERM_AND, conditions, COUNT_OF(conditions));
    clause->arguments.items[0] = bag;
    clause->result = substitute(&parts, clause->result);
}

void clause_peel(Clause *clause, const Term *function, Terms *terms, Arena *arena) {
    if (clause->arguments.count == 1 && !clause->result->is_total && term_mentions(clause->result, function)) {
        const Term *argument = clause->arguments.items[0];
        peel_one_item(clause, terms);
        peel_one_from_bag(clause, terms, arena);
        clause->axiom->exceeds_definition = clause->arguments.items[0] != argument;
    }
}
