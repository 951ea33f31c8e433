// Walks a value beside its type and its declared set, which tells a sequence from a function on the integers.
// Each function gives NULL where there is no plain form, and a container with such a part has none either.
#include "suite/plain.h"

#include "template/declared.h"

typedef struct {
    const Notation *notation;
    const Terms *terms;
    Arena *arena;
} Converter;

// Beyond this, readers that keep numbers as doubles would round.
static const int64_t largest_number = INT64_C(1) << 53;

static json_t *convert(const Converter *c, const Value *value, const Type *type, const Term *shape);

// These two take over both containers and parts.
static json_t *append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *attach(json_t *object, const char *key, json_t *item) {
    if (json_object_set_new(object, key, item) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *plain_integer(Integer integer, Arena *arena) {
    const bool is_exact = !integer.big && integer.small >= -largest_number && integer.small <= largest_number;
    return is_exact ? json_integer(integer.small) : json_string(integer_string(arena, integer));
}

static json_t *convert_branch(const Converter *c, const Value *value, const Type *type) {
    const Branch *branch = &type->free->branches.items[value->index];
    if (!value->payload) {
        return json_string(branch->name);
    }
    const Term *domain = terms_branch_domain(c->terms, type, value->index);
    return attach(attach(json_object(), "tag", json_string(branch->name)), "value",
                  convert(c, value->payload, branch->payload, domain));
}

static json_t *convert_record(const Converter *c, const Value *value, const Type *type, const Term *shape) {
    json_t *record = type->kind == TYPE_BINDING ? json_object() : json_array();
    for (size_t i = 0; record && i < value->count; i++) {
        json_t *part = convert(c, value->items[i], type->parts[i], declared_part(shape, i));
        record = type->kind == TYPE_BINDING ? attach(record, type->names[i], part) : append(record, part);
    }
    return record;
}

static json_t *convert_pairs(const Converter *c, const Value *set, const Type *pair, const Term *shape) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < set->count; i++) {
        const Value *const *parts = set->items[i]->items;
        json_t *first = append(json_array(), convert(c, parts[0], pair->parts[0], declared_source(shape)));
        array = append(array, append(first, convert(c, parts[1], pair->parts[1], declared_target(shape))));
    }
    return array;
}

static json_t *convert_set(const Converter *c, const Value *set, const Type *element, const Term *shape) {
    const Space *space = declared_space(shape);
    const bool is_sequence = space && space->is_sequence && value_is_sequence(set);
    if (!is_sequence && type_is_pair(element)) {
        return convert_pairs(c, set, element, shape);
    }
    json_t *array = json_array();
    for (size_t i = 0; array && i < set->count; i++) {
        const Value *member = set->items[i];
        array = append(array, is_sequence ? convert(c, member->items[1], element->parts[1], declared_target(shape))
                                          : convert(c, member, element, declared_member(shape)));
    }
    return array;
}

static json_t *convert_table(const Converter *c, const Table *table, const Type *pair, const Term *shape) {
    json_t *usual = convert(c, table->usual, pair->parts[1], declared_target(shape));
    return attach(attach(json_object(), "default", usual), "except", convert_pairs(c, table->exceptions, pair, shape));
}

static json_t *convert(const Converter *c, const Value *value, const Type *type, const Term *shape) {
    switch (value->kind) {
    case VALUE_INTEGER:
        return plain_integer(value->integer, c->arena);
    case VALUE_ELEMENT:
        return json_string(notation_element_name(c->notation, type, value->index, c->arena));
    case VALUE_BRANCH:
        return convert_branch(c, value, type);
    case VALUE_RECORD:
        return convert_record(c, value, type, shape);
    case VALUE_SET:
        return convert_set(c, value, type->element, shape);
    case VALUE_TABLE:
        // The form does not say what the domain is, so that must follow from the declaration.
        return declared_space(shape) && declared_space(shape)->is_total
                   ? convert_table(c, value->table, type->element, shape)
                   : NULL;
    default:
        return NULL;
    }
}

static bool is_within(json_t *json, size_t levels) {
    bool fits = levels || !(json_is_array(json) || json_is_object(json));
    for (size_t i = 0; fits && i < json_array_size(json); i++) {
        fits = is_within(json_array_get(json, i), levels - 1);
    }
    for (void *field = json_object_iter(json); fits && field; field = json_object_iter_next(json, field)) {
        fits = is_within(json_object_iter_value(field), levels - 1);
    }
    return fits;
}

const char *plain_text(const Bound *bound, const Notation *notation, const Terms *terms, Arena *arena) {
    const Converter c = {notation, terms, arena};
    json_t *json = bound->value ? convert(&c, bound->value, bound->variable.symbol->type, bound->variable.shape) : NULL;
    if (!json || !is_within(json, DEEPEST_PLAIN)) {
        json_decref(json);
        return NULL;
    }
    const size_t flags = JSON_ENCODE_ANY | JSON_COMPACT;
    const size_t length = json_dumpb(json, NULL, 0, flags);
    char *text = NEW_ARRAY(arena, char, length + 1);
    json_dumpb(json, text, length, flags);
    json_decref(json);
    return text;
}
