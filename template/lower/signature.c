// Reads variables, their order and their shapes off the declarations in a marked predicate.
#include "template/lower/lowering.h"

#include "template/build.h"
#include "template/logic/walk.h"

typedef struct {
    Arena *arena;
    const Term *binding;
    const Term *predicate;
    TermList order;
    Map shapes;
} SignatureReader;

// Whether a set depends on a variable that is bound within the predicate.
static bool is_out_of_scope(const SignatureReader *reader, const Term *set) {
    FOR_EACH (symbol, &set->symbols) {
        if (!term_mentions(reader->predicate, *symbol)) {
            return true;
        }
    }
    return false;
}

// The first declaration sets a variable's place, and the first that says more than its type sets its shape.
static void read_declaration(SignatureReader *reader, const Term *variable, const Term *set) {
    if (!term_is_symbol(variable) || !term_mentions(reader->binding, variable) || is_out_of_scope(reader, set)) {
        return;
    }
    const Term *shape = map_get(&reader->shapes, variable);
    if (!shape) {
        VEC_PUSH(reader->arena, &reader->order, variable);
    }
    if (!shape || term_is_carrier(shape)) {
        map_put(reader->arena, &reader->shapes, variable, set);
    }
}

static void read_predicate(SignatureReader *reader) {
    TermWalk walk = {.arena = reader->arena};
    FOR_EACH_SUBTERM (part, &walk, reader->predicate) {
        const Term *member = part->op == TERM_MARK && part->mark->kind == MARK_DECLARATION ? part->args[0] : NULL;
        if (member && term_mentions(reader->predicate, member->args[0])) {
            read_declaration(reader, member->args[0], member->args[1]);
        }
        if (member || !part->is_marked) {
            walk_skip(&walk);
        }
    }
}

static Part part_of(const Term *symbol) {
    if (symbol->op == TERM_CONSTANT) {
        return PART_CONSTANT;
    }
    return string_ends_with(symbol->name, "?")   ? PART_INPUT
           : string_ends_with(symbol->name, "!") ? PART_OUTPUT
           : string_ends_with(symbol->name, "'") ? PART_AFTER
                                                 : PART_STATE;
}

Variables declared_variables(Theory *theory, const Term *binding, const Term *predicate) {
    SignatureReader reader = {.arena = arena_new(), .binding = binding, .predicate = predicate};
    read_predicate(&reader);
    for (size_t i = 0; i < binding->count; i++) {
        if (!map_get(&reader.shapes, binding->args[i])) {
            read_declaration(&reader, binding->args[i], term_carrier(theory->terms, binding->args[i]->type));
        }
    }
    Variables variables = {0};
    FOR_EACH (symbol, &reader.order) {
        VEC_PUSH(theory->arena, &variables,
                 (Variable){.symbol = *symbol, .part = part_of(*symbol), .shape = map_get(&reader.shapes, *symbol)});
    }
    arena_free(reader.arena);
    return variables;
}
