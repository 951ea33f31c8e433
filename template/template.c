#include "template/template.h"

const Variable *variables_find(const Variables *variables, const Term *symbol) {
    FOR_EACH (variable, variables) {
        if (variable->symbol == symbol) {
            return variable;
        }
    }
    return NULL;
}
