// The operands are trusted to be well typed, so a result's type is read off them and nothing is checked.
#include "template/build.h"

#include <assert.h>

#include "support/map.h"

// Of a relation: the type of its first (0) or second (1) column.
static const Type *column(const Term *relation, size_t side) {
    return relation->type->element->parts[side];
}

static const Type *relation_type(Arena *arena, const Type *source, const Type *target) {
    return type_set(arena, type_pair(arena, source, target));
}

// The tuple of the operands' types, or of their elements' types.
static const Type *tuple_type(Arena *arena, const Term *const *args, size_t count, bool of_elements) {
    const Type **parts = NEW_ARRAY(arena, const Type *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = of_elements ? args[i]->type->element : args[i]->type;
    }
    return type_tuple(arena, parts, count);
}

static const Type *space_type(Arena *arena, const Space *space, const Term *const *args) {
    if (space->is_arrow) {
        return type_set(arena, relation_type(arena, args[0]->type->element, args[1]->type->element));
    }
    return type_set(arena,
                    space->is_sequence ? relation_type(arena, type_integer(), args[0]->type->element) : args[0]->type);
}

static const Type *result_type(Arena *arena, Op op, const Term *const *args, size_t count) {
    if (op_is(op, OP_PROPOSITION)) {
        return NULL;
    }
    assert(count > 0);
    switch (op) {
    case TERM_TUPLE:
        return tuple_type(arena, args, count, false);
    case TERM_PRODUCT:
        return type_set(arena, tuple_type(arena, args, count, true));
    case TERM_SET:
    case TERM_RANGE:
        return type_set(arena, args[0]->type);
    case TERM_SEQUENCE:
        return relation_type(arena, type_integer(), args[0]->type);
    case TERM_SIZE:
        return type_integer();
    case TERM_MIN:
    case TERM_MAX:
    case TERM_BIG_UNION:
    case TERM_BIG_INTERSECTION:
        return args[0]->type->element;
    case TERM_APPLY:
    case TERM_HEAD:
    case TERM_LAST:
    case TERM_FLATTEN:
        return column(args[0], 1);
    case TERM_DOMAIN:
        return type_set(arena, column(args[0], 0));
    case TERM_CODOMAIN:
    case TERM_IMAGE:
        return type_set(arena, column(args[0], 1));
    case TERM_IDENTITY:
        return relation_type(arena, args[0]->type->element, args[0]->type->element);
    case TERM_INVERSE:
        return relation_type(arena, column(args[0], 1), column(args[0], 0));
    case TERM_COMPOSE:
        return relation_type(arena, column(args[0], 0), column(args[count - 1], 1));
    case TERM_IF:
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
    case TERM_EXTRACT:
        return args[count - 1]->type;
    default:
        return space_of(op) ? space_type(arena, space_of(op), args) : args[0]->type;
    }
}

static const Term *typed(Terms *terms, Op op, const Type *type, const Term *const *args, size_t count) {
    return term_intern(terms, &(Term){.op = op, .type = type, .args = args, .count = count});
}

const Term *term_make(Terms *terms, Op op, const Term *const *args, size_t count) {
    if (op_is(op, OP_JUNCTION)) {
        return term_junction(terms, op, args, count);
    }
    return typed(terms, op, result_type(terms_arena(terms), op, args, count), args, count);
}

const Term *term_unary(Terms *terms, Op op, const Term *operand) {
    if (op == TERM_NEGATE && operand->op == TERM_NUMBER && integer_sign(operand->number) >= 0) {
        return term_number(terms, integer_negate(terms_arena(terms), operand->number));
    }
    return term_make(terms, op, &operand, 1);
}

const Term *term_binary(Terms *terms, Op op, const Term *left, const Term *right) {
    return term_make(terms, op, (const Term *[]){left, right}, 2);
}

const Term *term_rebuild(Terms *terms, const Term *term, const Term *const *args) {
    if (term_is(term, OP_JUNCTION)) {
        return term_junction(terms, term->op, args, term->count);
    }
    if (term->op == TERM_NEGATE) {
        return term_unary(terms, TERM_NEGATE, args[0]);
    }
    Term prototype = *term;
    prototype.args = args;
    return term_intern(terms, &prototype);
}

const Term *term_variable(Terms *terms, const char *name, const Type *type) {
    return term_intern(terms, &(Term){.op = TERM_VARIABLE, .type = type, .name = name});
}

const Term *term_number(Terms *terms, Integer number) {
    return term_intern(terms, &(Term){.op = TERM_NUMBER, .type = type_integer(), .number = number});
}

const Term *term_element(Terms *terms, const Type *given, size_t index) {
    assert(given->kind == TYPE_GIVEN);
    return term_intern(terms, &(Term){.op = TERM_ELEMENT, .type = given, .index = index});
}

const Term *term_naturals(Terms *terms, Op naturals_or_positives) {
    assert(naturals_or_positives == TERM_NATURALS || naturals_or_positives == TERM_POSITIVES);
    return typed(terms, naturals_or_positives, type_set(terms_arena(terms), type_integer()), NULL, 0);
}

const Term *term_record_set(Terms *terms, const Type *type, const Term *const *sets) {
    if (type->kind == TYPE_TUPLE) {
        return term_make(terms, TERM_PRODUCT, sets, type->count);
    }
    Declared *declared = NEW_ARRAY(terms_arena(terms), Declared, type->count);
    const Term **variables = NEW_ARRAY(terms_arena(terms), const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        variables[i] = term_variable(terms, type->names[i], type->parts[i]);
        declared[i] = (Declared){variables[i], sets[i]};
    }
    return term_binder(terms, TERM_COMPREHENSION, declared, type->count, term_truth(terms, true),
                       term_record(terms, type, variables));
}

const Term *term_carrier(Terms *terms, const Type *type) {
    if (type->kind == TYPE_SET) {
        return term_unary(terms, TERM_POWER, term_carrier(terms, type->element));
    }
    if (type_is_record(type)) {
        const Term **sets = NEW_ARRAY(terms_arena(terms), const Term *, type->count);
        for (size_t i = 0; i < type->count; i++) {
            sets[i] = term_carrier(terms, type->parts[i]);
        }
        return term_record_set(terms, type, sets);
    }
    return typed(terms, TERM_CARRIER, type_set(terms_arena(terms), type), NULL, 0);
}

const Term *term_branch(Terms *terms, const Type *free_type, size_t index, const Term *payload) {
    assert(free_type->kind == TYPE_FREE && index < free_type->free->branches.count);
    return term_intern(
        terms,
        &(Term){.op = TERM_BRANCH, .type = free_type, .index = index, .args = &payload, .count = payload != NULL});
}

const Term *term_record(Terms *terms, const Type *type, const Term *const *parts) {
    assert(type_is_record(type));
    return typed(terms, type->kind == TYPE_TUPLE ? TERM_TUPLE : TERM_BINDING, type, parts, type->count);
}

const Term *term_select(Terms *terms, const Term *record, size_t index) {
    assert(type_is_record(record->type) && index < record->type->count);
    return term_intern(
        terms,
        &(Term){.op = TERM_SELECT, .type = record->type->parts[index], .index = index, .args = &record, .count = 1});
}

const Term *term_display(Terms *terms, Op op, const Type *type, const Term *const *members, size_t count) {
    assert(op == TERM_SET || op == TERM_SEQUENCE);
    return typed(terms, op, type, members, count);
}

const Term *term_carrier_equation(Terms *terms, const Type *given, size_t size) {
    const Term **members = NEW_ARRAY(terms_arena(terms), const Term *, size);
    for (size_t i = 0; i < size; i++) {
        members[i] = term_element(terms, given, i);
    }
    const Term *all = term_carrier(terms, given);
    return term_binary(terms, TERM_EQUAL, all, term_display(terms, TERM_SET, all->type, members, size));
}

const Term *term_binder(Terms *terms, Op op, const Declared *declared, size_t count, const Term *constraint,
                        const Term *body) {
    Arena *arena = terms_arena(terms);
    const Term **args = NEW_ARRAY(arena, const Term *, 2 + 2 * count);
    args[0] = constraint;
    args[1] = body;
    for (size_t i = 0; i < count; i++) {
        args[2 + 2 * i] = declared[i].variable;
        args[3 + 2 * i] = declared[i].set;
    }
    const bool is_set = op == TERM_COMPREHENSION || op == TERM_LAMBDA;
    return typed(terms, op, is_set ? type_set(arena, body->type) : body->type, args, 2 + 2 * count);
}

const Term *term_truth(Terms *terms, bool truth) {
    return typed(terms, truth ? TERM_TRUE : TERM_FALSE, NULL, NULL, 0);
}

const Term *term_junction(Terms *terms, Op op, const Term *const *operands, size_t count) {
    assert(op == TERM_AND || op == TERM_OR);
    const Op neutral = op == TERM_AND ? TERM_TRUE : TERM_FALSE;
    const Op decisive = op == TERM_AND ? TERM_FALSE : TERM_TRUE;
    for (size_t i = 0; i < count; i++) {
        if (operands[i]->op == decisive) {
            return operands[i];
        }
    }
    Arena *scratch = arena_new();
    Map seen = {0};
    TermList kept = {0};
    for (size_t i = 0; i < count; i++) {
        const bool nested = operands[i]->op == op;
        for (size_t j = 0; j < (nested ? operands[i]->count : 1); j++) {
            const Term *operand = nested ? operands[i]->args[j] : operands[i];
            if (operand->op != neutral && map_add(scratch, &seen, operand)) {
                VEC_PUSH(scratch, &kept, operand);
            }
        }
    }
    const Term *result =
        kept.count == 1 ? kept.items[0] : typed(terms, kept.count ? op : neutral, NULL, kept.items, kept.count);
    arena_free(scratch);
    return result;
}

const Term *term_and(Terms *terms, const Term *left, const Term *right) {
    return term_binary(terms, TERM_AND, left, right);
}

const Term *term_or(Terms *terms, const Term *left, const Term *right) {
    return term_binary(terms, TERM_OR, left, right);
}

const Term *term_not(Terms *terms, const Term *predicate) {
    const Op opposite = op_table[predicate->op].opposite;
    if (opposite != TERM_VARIABLE) {
        return typed(terms, opposite, NULL, predicate->args, predicate->count);
    }
    return predicate->op == TERM_NOT ? predicate->args[0] : term_unary(terms, TERM_NOT, predicate);
}

const Term *term_not_true(Terms *terms, const Term *predicate) {
    return predicate->is_total ? term_not(terms, predicate) : term_unary(terms, TERM_NOT_TRUE, predicate);
}
