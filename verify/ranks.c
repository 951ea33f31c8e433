// A variable or a result takes the floating type of the parameter that it is passed for. Negation keeps a type, and
// any other term with such an operand must be a comparison within that type.
#include "verify/ranks.h"

#include "template/code.h"

// The term for float or double, or NULL.
static const Term *floating(const Term *shape) {
    const bool is_named = shape && shape->op == TERM_NAMED;
    return is_named && (string_equal(shape->name, "float") || string_equal(shape->name, "double")) ? shape : NULL;
}

static const Term *without_sign(const Term *term) {
    return term->op == TERM_NEGATE ? without_sign(term->args[0]) : term;
}

static bool suits(const Map *types, const Term *term, const Term *type) {
    return map_get(types, without_sign(term)) == type || (term->op == TERM_NUMBER && integer_is(term->number, 0));
}

static bool has_misuse(const Map *types, const Term *term, Map *seen, Arena *arena) {
    const bool compares = term->op == TERM_EQUAL || term->op == TERM_NOT_EQUAL || term_is_comparison(term);
    const bool is_new = map_add(arena, seen, term);
    for (size_t i = 0; is_new && i < term->count; i++) {
        const Term *type = map_get(types, without_sign(term->args[i]));
        if (type ? !compares || !suits(types, term->args[!i], type) : has_misuse(types, term->args[i], seen, arena)) {
            return true;
        }
    }
    return false;
}

bool relation_misuses_ranks(const Theory *theory, const Relation *relation, Arena *arena) {
    Map types = {0};
    FOR_EACH (application, &relation->applications) {
        const Call *call = &application->call;
        for (size_t i = 0; code_is_function(theory, application->operation) && i < call->variables.count; i++) {
            const Term *type = floating(call->variables.items[i].shape);
            const Term *value = without_sign(call->values.items[i]);
            if (type && value->op == TERM_VARIABLE) {
                map_put(arena, &types, value, type);
            }
        }
    }
    Map seen = {0};
    bool is_misused = has_misuse(&types, relation->claim, &seen, arena);
    FOR_EACH (application, &relation->applications) {
        const Call *call = &application->call;
        for (size_t i = 0; code_is_function(theory, application->operation) && i < call->variables.count; i++) {
            const Term *value = call->values.items[i];
            is_misused |= !suits(&types, value, floating(call->variables.items[i].shape)) ||
                          (!map_get(&types, without_sign(value)) && has_misuse(&types, value, &seen, arena));
        }
    }
    return is_misused;
}
