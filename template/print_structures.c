// Binders and displays. A binder is written in the shortest form that Z has for it: without a body that only repeats
// its variables, and as a schema where the body is their binding.
#include "template/printer.h"

// Whether the body is just the variables in order, so that it need not be written.
static bool is_characteristic(const Term *binder, const Term *body) {
    const size_t count = binder_count(binder);
    if (count == 1) {
        return body == binder_variable(binder, 0);
    }
    bool same = body->op == TERM_TUPLE && body->count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = body->args[i] == binder_variable(binder, i);
    }
    return same;
}

// Whether the body binds each variable to its own name, as \theta does.
static bool is_own_binding(const Term *binder, const Term *body) {
    bool same = body->op == TERM_BINDING && body->count == binder_count(binder);
    for (size_t i = 0; same && i < body->count; i++) {
        same = binder_binds(binder, body->args[i]) && string_equal(body->args[i]->name, body->type->names[i]);
    }
    return same;
}

static void print_schema_text(const Printer *printer, const Term *binder) {
    const size_t count = binder_count(binder);
    for (size_t i = 0; i < count; i++) {
        put(printer, binder_variable(binder, i)->name);
        if (i + 1 < count && binder_set(binder, i + 1) == binder_set(binder, i)) {
            text_put(printer->out, ", ");
            continue;
        }
        text_put(printer->out, " : ");
        print_term(printer, binder_set(binder, i), LEVEL_ARROW);
        text_put(printer->out, i + 1 < count ? "; " : "");
    }
    if (binder_constraint(binder)->op != TERM_TRUE || count == 0) {
        text_put(printer->out, " | ");
        print_term(printer, binder_constraint(binder), LEVEL_IFF);
    }
}

void print_quantified(const Printer *printer, const char *quantifier, const Term *binder, const Term *body) {
    put_between(printer, "", quantifier, " ");
    print_schema_text(printer, binder);
    put_between(printer, " ", "@", " ");
    print_term(printer, body, body->type ? LEVEL_ARROW : LEVEL_BINDER);
}

void print_comprehension(const Printer *printer, const Term *binder) {
    const Term *body = binder_body(binder);
    if (binder->op == TERM_COMPREHENSION && is_own_binding(binder, body)) {
        text_put_char(printer->out, '[');
        print_schema_text(printer, binder);
        text_put_char(printer->out, ']');
        return;
    }
    put_between(printer, "", "\\{", padding(printer));
    print_schema_text(printer, binder);
    if (!is_characteristic(binder, body)) {
        put_between(printer, " ", "@", " ");
        print_member(printer, body);
    }
    put_between(printer, padding(printer), "\\}", "");
}

void print_lambda(const Printer *printer, const Term *binder) {
    const Term *pair = binder_body(binder);
    if (is_characteristic(binder, pair->args[0])) {
        text_put_char(printer->out, '(');
        print_quantified(printer, "\\lambda", binder, pair->args[1]);
        text_put_char(printer->out, ')');
    } else if (is_own_binding(binder, pair->args[0])) {
        put_between(printer, "(", "\\lambda", " [");
        print_schema_text(printer, binder);
        put_between(printer, "] ", "@", " ");
        print_term(printer, pair->args[1], LEVEL_ARROW);
        text_put_char(printer->out, ')');
    } else {
        print_comprehension(printer, binder);
    }
}

void print_binding(const Printer *printer, const Term *binding) {
    put(printer, "\\lblot");
    for (size_t i = 0; i < binding->count; i++) {
        put_between(printer, i ? ", " : " ", binding->type->names[i], " == ");
        print_term(printer, binding->args[i], LEVEL_ARROW);
    }
    put_between(printer, " ", "\\rblot", "");
}

void print_set(const Printer *printer, const Term *set) {
    if (set->count == 0) {
        put(printer, "\\emptyset");
        if (printer->notation->shows_types) {
            text_put_char(printer->out, '[');
            type_print(printer->out, set->type->element, printer->notation->markup);
            text_put_char(printer->out, ']');
        }
        return;
    }
    put_between(printer, "", "\\{", padding(printer));
    for (size_t i = 0; i < set->count; i++) {
        text_put(printer->out, i ? ", " : "");
        print_member(printer, set->args[i]);
    }
    put_between(printer, padding(printer), "\\}", "");
}

void print_sequence(const Printer *printer, const Term *sequence) {
    put_between(printer, "", "\\langle", padding(printer));
    print_list(printer, sequence->args, sequence->count, LEVEL_ARROW);
    put_between(printer, sequence->count ? padding(printer) : "", "\\rangle", "");
}
