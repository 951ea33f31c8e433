// A parameter p is the input p?, with the output p! if it is written through. A global g is g and g'.
#include "verify/diff/parameters.h"

#include <string.h>

#include "template/build.h"

static TermList inputs_of(const Schema *function, Arena *arena) {
    TermList symbols = {0};
    FOR_EACH (variable, &function->variables) {
        if (variable->part == PART_INPUT) {
            VEC_PUSH(arena, &symbols, variable->symbol);
        }
    }
    return symbols;
}

static const Term *redecorated(Terms *terms, const Term *symbol, const char *decoration) {
    const int stem = (int)strlen(symbol->name) - 1;
    return term_variable(terms, string_format(terms_arena(terms), "%.*s%s", stem, symbol->name, decoration),
                         symbol->type);
}

// The value that is returned has nothing to do with a parameter of that name.
static bool is_called_result(const Term *symbol) {
    return string_equal(symbol->name, "result?") || string_equal(symbol->name, "result!");
}

bool parameters_match(const Schema *functions[VERSION_COUNT], Substitution *renaming) {
    const Schema *old = functions[VERSION_OLD];
    const TermList from = inputs_of(old, renaming->arena);
    const TermList to = inputs_of(functions[VERSION_NEW], renaming->arena);
    bool are_alike = from.count == to.count;
    for (size_t i = 0; are_alike && i < from.count; i++) {
        are_alike = type_equal(from.items[i]->type, to.items[i]->type);
    }
    for (size_t i = 0; are_alike && i < from.count; i++) {
        if (from.items[i] == to.items[i]) {
            continue;
        }
        substitution_add(renaming, from.items[i], to.items[i]);
        if (!is_called_result(from.items[i]) && !is_called_result(to.items[i])) {
            substitution_add(renaming, redecorated(renaming->terms, from.items[i], "!"),
                             redecorated(renaming->terms, to.items[i], "!"));
        }
    }
    if (!renaming->replacements.count) {
        return false;
    }
    Schema *copy = NEW(renaming->arena, Schema);
    *copy = (Schema){old->name, old->span, .predicate = substitute(renaming, old->predicate)};
    FOR_EACH (variable, &old->variables) {
        VEC_PUSH(renaming->arena, &copy->variables,
                 (Variable){substitute(renaming, variable->symbol), variable->part, .shape = variable->shape});
    }
    functions[VERSION_OLD] = copy;
    return true;
}

static const Schema *completed(const Schema *function, const Schema *other, Terms *terms, Arena *arena) {
    Schema *copy = NEW(arena, Schema);
    *copy = (Schema){function->name, function->span, .predicate = function->predicate};
    VEC_APPEND(arena, &copy->variables, &function->variables);
    FOR_EACH (result, &other->variables) {
        const bool is_global = result->part == PART_AFTER;
        if (!part_is_result(result->part) || is_called_result(result->symbol) ||
            variables_named(&function->variables, result->symbol->name)) {
            continue;
        }
        const Term *before = redecorated(terms, result->symbol, is_global ? "" : "?");
        if (is_global && !variables_named(&function->variables, before->name)) {
            VEC_PUSH(arena, &copy->variables, (Variable){before, PART_STATE, .shape = result->shape});
            copy->predicate = term_and(terms, copy->predicate, term_binary(terms, TERM_MEMBER, before, result->shape));
        }
        if (variables_find(&copy->variables, before)) {
            VEC_PUSH(arena, &copy->variables, *result);
            copy->predicate = term_and(terms, copy->predicate, term_binary(terms, TERM_EQUAL, result->symbol, before));
        }
    }
    return copy;
}

void parameters_complete(const Schema *functions[VERSION_COUNT], Terms *terms, Arena *arena) {
    const Schema *old = functions[VERSION_OLD];
    functions[VERSION_OLD] = completed(old, functions[VERSION_NEW], terms, arena);
    functions[VERSION_NEW] = completed(functions[VERSION_NEW], old, terms, arena);
}
