#include "template/template.h"

const Variable *variables_find(const Variables *variables, const Term *symbol) {
    FOR_EACH (variable, variables) {
        if (variable->symbol == symbol) {
            return variable;
        }
    }
    return NULL;
}

bool conjuncts_hold(const Conjuncts *conjuncts, const Term *term) {
    FOR_EACH (conjunct, conjuncts) {
        if (conjunct->term == term) {
            return true;
        }
    }
    return false;
}
