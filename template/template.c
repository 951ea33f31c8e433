// A template is two plain lists, which are searched from the start.
#include "template/template.h"

const Variable *variables_find(const Variables *variables, const Term *symbol) {
    FOR_EACH (variable, variables) {
        if (variable->symbol == symbol) {
            return variable;
        }
    }
    return NULL;
}

const Variable *variables_named(const Variables *variables, const char *name) {
    FOR_EACH (variable, variables) {
        if (string_equal(variable->symbol->name, name)) {
            return variable;
        }
    }
    return NULL;
}

bool variables_cover(const Variables *known, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if ((*symbol)->op == TERM_VARIABLE && !variables_find(known, *symbol)) {
            return false;
        }
    }
    return true;
}

bool conjuncts_hold(const Conjuncts *conjuncts, const Term *term) {
    FOR_EACH (conjunct, conjuncts) {
        if (conjunct->term == term) {
            return true;
        }
    }
    return false;
}
