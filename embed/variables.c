// Gives each variable of the template its form, when it is first needed: its definition, or else a new unknown.
#include "embed/compile.h"
#include "embed/unknowns.h"

bool variable_is_defined(const Embedder *e, const Variable *variable) {
    return variable->definition && (variable->is_determined || !e->encoding.is_exact);
}

const Conjunct *variable_declaration(const Embedder *e, const Variable *variable) {
    const Conjunct *found = NULL;
    FOR_EACH (conjunct, &e->template->conjuncts) {
        const Term *term = conjunct->term;
        if (term->op == TERM_MEMBER && term->args[0] == variable->symbol &&
            !term_mentions(term->args[1], variable->symbol) && (!found || term->args[1] == variable->shape)) {
            found = conjunct;
        }
    }
    return found;
}

const Term *variable_fixed_value(const Embedder *e, const Term *symbol) {
    FOR_EACH (conjunct, &e->template->conjuncts) {
        const Term *term = conjunct->term;
        if (term->op == TERM_EQUAL && term->args[0] == symbol && term->args[1]->symbols.count == 0) {
            return term->args[1];
        }
    }
    return NULL;
}

static const Form *new_exact(Embedder *e, const Variable *variable) {
    const Conjunct *declaration = variable_declaration(e, variable);
    const size_t shapes_used = e->shapes_used;
    const Form *form = symbols_new(e, variable->symbol->type, declaration ? declaration->term->args[1] : NULL);
    if (declaration && e->shapes_used > shapes_used) {
        map_add(e->arena, &e->granted, declaration);
    }
    return form;
}

static const Form *new_bounded(Embedder *e, const Variable *variable) {
    const Term *fixed = variable_fixed_value(e, variable->symbol);
    if (fixed) {
        return compile_expression(e, fixed, NULL).form;
    }
    Smts conditions = {0};
    const Form *form = slots_new(e, variable->symbol->type, variable->shape, NULL, &conditions);
    embedder_lemma(e, smt_all(e->f, conditions));
    return form;
}

// A function may be defined by several clauses, each of which is only looked at pointwise.
static const Form *defined_value(Embedder *e, const Term *definition) {
    if (definition->op == TERM_UNION) {
        const Form *first = defined_value(e, definition->args[0]);
        return form_union(e, first, defined_value(e, definition->args[1]));
    }
    const Partial value = compile_pointwise(e, definition, NULL);
    if (!e->encoding.is_exact && !value.defined->has_quantifier) {
        embedder_lemma(e, value.defined);
    }
    return value.form;
}

static const Form *new_form(Embedder *e, const Term *symbol) {
    const Variable *variable = map_get(&e->variables, symbol);
    if (!variable) {
        return form_unknown(e, symbol->type, (Smts){0});
    }
    if (variable_is_defined(e, variable)) {
        return defined_value(e, variable->definition);
    }
    return e->encoding.is_exact ? new_exact(e, variable) : new_bounded(e, variable);
}

Partial compile_variable(Embedder *e, const Term *symbol) {
    const Form *form = map_get(&e->values, symbol);
    if (form) {
        return (Partial){form, e->f->yes};
    }
    // A variable that is needed to make its own form gets a stand-in, which is later said to equal it.
    unsigned *depth = embedder_unfoldings(e, symbol);
    if (*depth) {
        form = form_unknown(e, symbol->type, (Smts){0});
    } else {
        const bool was_strict = e->is_strict;
        e->is_strict = false;
        ++*depth;
        form = new_form(e, symbol);
        e->is_strict = was_strict;
    }
    const Form *stand_in = map_get(&e->values, symbol);
    map_put(e->arena, &e->values, symbol, form);
    if (stand_in) {
        embedder_lemma(e, form_equal(e, stand_in, form));
    }
    return (Partial){form, e->f->yes};
}
