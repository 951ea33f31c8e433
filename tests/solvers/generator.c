// Most operators are rows of a table of signatures. A row is chosen whose result matches the wanted type; the type
// letters that this leaves open are chosen at random, preferring the types of the variables in scope.
#include "tests/solvers/generator.h"

#include "support/hash.h"
#include "template/build.h"

// A type in prefix form: Z is the integers, P a set, * a pair, and x, y and z are any types.
typedef struct {
    Op op;
    const char *result; // NULL for a predicate
    const char *operands[3];
} Signature;

#define REL "P*xy"
#define SEQ "P*Zx"
#define ARROW(op)                                                                                                      \
    {                                                                                                                  \
        op, "PP*xy", {                                                                                                 \
            "Px", "Py"                                                                                                 \
        }                                                                                                              \
    }

static const Signature signatures[] = {
    {TERM_NEGATE, "Z", {"Z"}},
    {TERM_ADD, "Z", {"Z", "Z"}},
    {TERM_SUBTRACT, "Z", {"Z", "Z"}},
    {TERM_MULTIPLY, "Z", {"Z", "Z"}},
    {TERM_DIVIDE, "Z", {"Z", "Z"}},
    {TERM_MODULO, "Z", {"Z", "Z"}},
    {TERM_RANGE, "PZ", {"Z", "Z"}},
    {TERM_SIZE, "Z", {"Px"}},
    {TERM_MIN, "Z", {"PZ"}},
    {TERM_MAX, "Z", {"PZ"}},
    {TERM_UNION, "Px", {"Px", "Px"}},
    {TERM_INTERSECTION, "Px", {"Px", "Px"}},
    {TERM_DIFFERENCE, "Px", {"Px", "Px"}},
    {TERM_BIG_UNION, "Px", {"PPx"}},
    {TERM_BIG_INTERSECTION, "Px", {"PPx"}},
    {TERM_PRODUCT, REL, {"Px", "Py"}},
    {TERM_POWER, "PPx", {"Px"}},
    {TERM_POWER_1, "PPx", {"Px"}},
    {TERM_FINITE, "PPx", {"Px"}},
    {TERM_FINITE_1, "PPx", {"Px"}},
    {TERM_SEQ, "P" SEQ, {"Px"}},
    {TERM_SEQ_1, "P" SEQ, {"Px"}},
    {TERM_ISEQ, "P" SEQ, {"Px"}},
    ARROW(TERM_REL),
    ARROW(TERM_PFUN),
    ARROW(TERM_FUN),
    ARROW(TERM_PINJ),
    ARROW(TERM_INJ),
    ARROW(TERM_PSURJ),
    ARROW(TERM_SURJ),
    ARROW(TERM_BIJ),
    ARROW(TERM_FFUN),
    ARROW(TERM_FINJ),
    {TERM_APPLY, "y", {REL, "x"}},
    {TERM_DOMAIN, "Px", {REL}},
    {TERM_CODOMAIN, "Py", {REL}},
    {TERM_IDENTITY, "P*xx", {"Px"}},
    {TERM_INVERSE, "P*yx", {REL}},
    {TERM_COMPOSE, "P*xz", {REL, "P*yz"}},
    {TERM_DOMAIN_RESTRICT, REL, {"Px", REL}},
    {TERM_DOMAIN_SUBTRACT, REL, {"Px", REL}},
    {TERM_RANGE_RESTRICT, REL, {REL, "Py"}},
    {TERM_RANGE_SUBTRACT, REL, {REL, "Py"}},
    {TERM_IMAGE, "Py", {REL, "Px"}},
    {TERM_OVERRIDE, REL, {REL, REL}},
    {TERM_CLOSURE, "P*xx", {"P*xx"}},
    {TERM_REFLEXIVE_CLOSURE, "P*xx", {"P*xx"}},
    {TERM_ITERATE, "P*xx", {"P*xx", "Z"}},
    {TERM_CONCATENATE, SEQ, {SEQ, SEQ}},
    {TERM_REVERSE, SEQ, {SEQ}},
    {TERM_HEAD, "x", {SEQ}},
    {TERM_LAST, "x", {SEQ}},
    {TERM_TAIL, SEQ, {SEQ}},
    {TERM_FRONT, SEQ, {SEQ}},
    {TERM_FILTER, SEQ, {SEQ, "Px"}},
    {TERM_EXTRACT, SEQ, {"PZ", SEQ}},
    {TERM_SQUASH, SEQ, {SEQ}},
    {TERM_FLATTEN, SEQ, {"P*Z" SEQ}},
    {TERM_EQUAL, NULL, {"x", "x"}},
    {TERM_EQUAL, NULL, {"x", "x"}},
    {TERM_EQUAL, NULL, {"x", "x"}},
    {TERM_EQUAL, NULL, {"Px", "Px"}},
    {TERM_NOT_EQUAL, NULL, {"x", "x"}},
    {TERM_MEMBER, NULL, {"x", "Px"}},
    {TERM_MEMBER, NULL, {"x", "Px"}},
    {TERM_MEMBER, NULL, {REL, "P" REL}},
    {TERM_NOT_MEMBER, NULL, {"x", "Px"}},
    {TERM_SUBSET_EQUAL, NULL, {"Px", "Px"}},
    {TERM_SUBSET, NULL, {"Px", "Px"}},
    {TERM_LESS, NULL, {"Z", "Z"}},
    {TERM_LESS_EQUAL, NULL, {"Z", "Z"}},
    {TERM_GREATER, NULL, {"Z", "Z"}},
    {TERM_GREATER_EQUAL, NULL, {"Z", "Z"}},
    {TERM_PREFIX, NULL, {SEQ, SEQ}},
    {TERM_SUFFIX, NULL, {SEQ, SEQ}},
    {TERM_SEGMENT, NULL, {SEQ, SEQ}},
    {TERM_DISJOINT, NULL, {"P*xPy"}},
    {TERM_PARTITION, NULL, {"P*xPy", "Py"}},
};

enum { LETTERS = 3, ATTEMPTS = 40 };

size_t random_below(Generator *generator, size_t limit) {
    generator->state += 0x9E3779B97F4A7C15U;
    return limit ? hash_mix(hash_mix(generator->state, 0), 0) % limit : 0;
}

static bool one_in(Generator *generator, size_t chances) {
    return random_below(generator, chances) == 0;
}

static Arena *arena_of(const Generator *generator) {
    return terms_arena(generator->terms);
}

// Advances past the pattern if it matches.
static bool match(const char **pattern, const Type *type, const Type **letters) {
    const char c = *(*pattern)++;
    switch (c) {
    case 'Z':
        return type->kind == TYPE_INTEGER;
    case 'P':
        return type->kind == TYPE_SET && match(pattern, type->element, letters);
    case '*':
        return type->kind == TYPE_TUPLE && match(pattern, type->parts[0], letters) &&
               match(pattern, type->parts[1], letters);
    default:
        letters[c - 'x'] = letters[c - 'x'] ? letters[c - 'x'] : type;
        return type_equal(letters[c - 'x'], type);
    }
}

static bool try_match(const char *pattern, const Type *type, const Type **letters) {
    const Type *trial[LETTERS] = {letters[0], letters[1], letters[2]};
    const bool matches = match(&pattern, type, trial);
    for (size_t i = 0; i < LETTERS && matches; i++) {
        letters[i] = trial[i];
    }
    return matches;
}

static const Type *random_type(Generator *generator) {
    return generator->world->types.items[random_below(generator, generator->world->types.count)];
}

static const Type *instantiate(Generator *generator, const char **pattern, const Type **letters) {
    const char c = *(*pattern)++;
    switch (c) {
    case 'Z':
        return type_integer();
    case 'P':
        return type_set(arena_of(generator), instantiate(generator, pattern, letters));
    case '*': {
        const Type *first = instantiate(generator, pattern, letters);
        return type_pair(arena_of(generator), first, instantiate(generator, pattern, letters));
    }
    default:
        letters[c - 'x'] = letters[c - 'x'] ? letters[c - 'x'] : random_type(generator);
        return letters[c - 'x'];
    }
}

static const Term *random_variable(Generator *generator) {
    return generator->scope.items[random_below(generator, generator->scope.count)];
}

// `type` is NULL for a predicate. NULL if no row was found in a few tries.
static const Term *random_operator(Generator *generator, const Type *type, size_t depth) {
    for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        const Signature *row = &signatures[random_below(generator, COUNT_OF(signatures))];
        const Type *letters[LETTERS] = {0};
        if (type ? !row->result || !try_match(row->result, type, letters) : row->result != NULL) {
            continue;
        }
        const size_t count = row->operands[1] ? 2 : 1;
        const char *steered = row->operands[random_below(generator, count)];
        if (!try_match(steered, random_variable(generator)->type, letters) && one_in(generator, 2)) {
            continue;
        }
        const Term *operands[2];
        for (size_t i = 0; i < count; i++) {
            const char *pattern = row->operands[i];
            operands[i] = random_expression(generator, instantiate(generator, &pattern, letters), depth);
        }
        return term_make(generator->terms, row->op, operands, count);
    }
    return NULL;
}

static const Term *random_display(Generator *generator, const Type *type, size_t depth) {
    const Type *letters[LETTERS] = {0};
    const bool is_sequence = try_match(SEQ, type, letters) && one_in(generator, 2);
    const Term *members[3];
    const size_t count = random_below(generator, COUNT_OF(members) + 1);
    for (size_t i = 0; i < count; i++) {
        members[i] = random_expression(generator, is_sequence ? letters[0] : type->element, depth);
    }
    return term_display(generator->terms, is_sequence ? TERM_SEQUENCE : TERM_SET, type, members, count);
}

static const Term *random_infinite_set(Generator *generator, const Type *element) {
    if (element->kind == TYPE_INTEGER && !one_in(generator, 3)) {
        return term_naturals(generator->terms, one_in(generator, 2) ? TERM_NATURALS : TERM_POSITIVES);
    }
    return term_carrier(generator->terms, element);
}

// A literal, or the type's own constructor on random parts.
static const Term *random_structure(Generator *generator, const Type *type, size_t depth) {
    Terms *terms = generator->terms;
    switch (type->kind) {
    case TYPE_INTEGER:
        return term_number(terms, integer_of((int64_t)random_below(generator, 4) - (one_in(generator, 5) ? 3 : 0)));
    case TYPE_GIVEN:
        return term_element(terms, type, random_below(generator, 3));
    case TYPE_FREE: {
        const size_t index = random_below(generator, type->free->branches.count);
        const Type *payload = type->free->branches.items[index].payload;
        return term_branch(terms, type, index, payload ? random_expression(generator, payload, depth) : NULL);
    }
    case TYPE_SET:
        return one_in(generator, 8) ? random_infinite_set(generator, type->element)
                                    : random_display(generator, type, depth);
    default: {
        const Term **parts = NEW_ARRAY(arena_of(generator), const Term *, type->count);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = random_expression(generator, type->parts[i], depth);
        }
        return term_record(terms, type, parts);
    }
    }
}

// `body_type` is NULL for a quantifier. A lambda binds one variable, of the body's first type.
static const Term *random_binder(Generator *generator, Op op, const Type *body_type, size_t depth) {
    Declared declared[2];
    const size_t count = op != TERM_LAMBDA && one_in(generator, 5) ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        const Type *hint = random_variable(generator)->type;
        const Type *type = op == TERM_LAMBDA                                ? body_type->parts[0]
                           : hint->kind == TYPE_SET && one_in(generator, 2) ? hint->element
                                                                            : random_type(generator);
        const char *name = string_format(arena_of(generator), "b%zu", generator->bound++);
        declared[i].variable = term_variable(generator->terms, name, type);
        declared[i].set = random_expression(generator, type_set(arena_of(generator), type), depth);
    }
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(arena_of(generator), &generator->scope, declared[i].variable);
    }
    const Term *constraint =
        one_in(generator, 2) ? random_predicate(generator, depth) : term_truth(generator->terms, true);
    const Term *body = NULL;
    if (op == TERM_LAMBDA) {
        body = term_binary(generator->terms, TERM_TUPLE, declared[0].variable,
                           random_expression(generator, body_type->parts[1], depth));
    } else {
        body = body_type ? random_expression(generator, body_type, depth) : random_predicate(generator, depth);
    }
    generator->scope.count -= count;
    return term_binder(generator->terms, op, declared, count, constraint, body);
}

static const Term *random_selection(Generator *generator, const Type *type, size_t depth) {
    const Type *record = one_in(generator, 2) ? random_variable(generator)->type : random_type(generator);
    const size_t index = random_below(generator, 2);
    if ((record->kind != TYPE_TUPLE && record->kind != TYPE_BINDING) || !type_equal(record->parts[index], type)) {
        return NULL;
    }
    return term_select(generator->terms, random_expression(generator, record, depth), index);
}

static const Term *random_conditional(Generator *generator, const Type *type, size_t depth) {
    const Term *operands[3] = {random_predicate(generator, depth)};
    operands[1] = random_expression(generator, type, depth);
    operands[2] = random_expression(generator, type, depth);
    return term_make(generator->terms, TERM_IF, operands, 3);
}

// NULL if the form that was chosen does not fit the type.
static const Term *random_compound(Generator *generator, const Type *type, size_t depth) {
    const bool is_set = type->kind == TYPE_SET;
    switch (random_below(generator, 24)) {
    case 0:
        return random_conditional(generator, type, depth);
    case 1:
        return random_binder(generator, TERM_MU, type, depth);
    case 2:
    case 3:
        return is_set ? random_binder(generator, TERM_COMPREHENSION, type->element, depth) : NULL;
    case 4:
        return is_set && type->element->kind == TYPE_TUPLE ? random_binder(generator, TERM_LAMBDA, type->element, depth)
                                                           : NULL;
    case 5:
    case 6:
    case 7:
        return random_selection(generator, type, depth);
    case 8: {
        const Term *definition = random_expression(generator, type, depth);
        return term_intern(generator->terms,
                           &(Term){.op = TERM_NAMED, .type = type, .name = "N", .args = &definition, .count = 1});
    }
    case 9:
    case 10:
        return random_structure(generator, type, depth);
    default:
        return random_operator(generator, type, depth);
    }
}

const Term *random_expression(Generator *generator, const Type *type, size_t depth) {
    const Term *compound = depth && !one_in(generator, 3) ? random_compound(generator, type, depth - 1) : NULL;
    if (compound) {
        return compound;
    }
    for (size_t i = 0; i < 2 * generator->scope.count; i++) {
        const Term *variable = random_variable(generator);
        if (type_equal(variable->type, type) && !one_in(generator, 4)) {
            return variable;
        }
    }
    return random_structure(generator, type, 0);
}

const Term *random_predicate(Generator *generator, size_t depth) {
    static const Op connectives[] = {TERM_NOT, TERM_NOT_TRUE, TERM_AND, TERM_OR, TERM_IMPLIES, TERM_IFF};
    static const Op quantifiers[] = {TERM_FORALL, TERM_EXISTS, TERM_EXISTS_ONE};
    if (depth && one_in(generator, 4)) {
        const Op op = connectives[random_below(generator, COUNT_OF(connectives))];
        const Term *left = random_predicate(generator, depth - 1);
        return op_is(op, OP_NEGATION) ? term_unary(generator->terms, op, left)
                                      : term_binary(generator->terms, op, left, random_predicate(generator, depth - 1));
    }
    if (depth && one_in(generator, 6)) {
        return random_binder(generator, quantifiers[random_below(generator, COUNT_OF(quantifiers))], NULL, depth - 1);
    }
    const Term *atom = one_in(generator, 40) ? NULL : random_operator(generator, NULL, depth);
    return atom ? atom : term_truth(generator->terms, one_in(generator, 2));
}
