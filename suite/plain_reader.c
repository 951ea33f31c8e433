// Walks JSON beside a type and a declared set, as suite/plain.c does. Each function gives NULL after a fault, and
// those above it then add their steps to its path.
#include "suite/plain_reader.h"

#include <stdlib.h>
#include <string.h>

#include "template/build.h"
#include "template/declared.h"

enum { LONGEST_QUOTE = 60, MOST_BRANCHES_NAMED = 8, LONGEST_NUMBER = 100000 };

typedef struct {
    Map indices; // name -> size_t
    size_t count;
} KnownElements;

typedef struct {
    PlainReader *reader;
    Terms *terms;
    Arena *arena;
    const char *path;
    const char *complaint;
} PlainWalk;

const Term *plain_element(PlainReader *reader, const Type *given, const char *name) {
    KnownElements *set = map_get_name(&reader->sets, given->name);
    if (!set) {
        set = NEW(reader->arena, KnownElements);
        map_put_name(reader->arena, &reader->sets, given->name, set);
    }
    const size_t *index = map_get_name(&set->indices, name);
    if (index) {
        return term_element(reader->terms, given, *index);
    }
    FOR_EACH (carrier, &reader->carriers) {
        if (type_equal(carrier->type, given)) {
            return NULL;
        }
    }
    name = arena_string(reader->arena, name);
    map_put_name(reader->arena, &set->indices, name, arena_copy(reader->arena, &set->count, 1, sizeof set->count));
    VEC_PUSH(reader->arena, &reader->names, (ElementName){given, set->count, name});
    return term_element(reader->terms, given, set->count++);
}

static const char *quoted(const PlainWalk *w, json_t *json) {
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    const char *quote =
        !text ? "missing"
              : string_format(w->arena, "%.*s%s", LONGEST_QUOTE, text, strlen(text) > LONGEST_QUOTE ? "..." : "");
    free(text);
    return quote;
}

static const Term *complain(PlainWalk *w, const char *complaint) {
    w->path = "";
    w->complaint = complaint;
    return NULL;
}

static const Term *refuse(PlainWalk *w, json_t *json, const char *wanted) {
    return complain(w, string_format(w->arena, "must be %s, and is %s", wanted, quoted(w, json)));
}

static const Term *at_index(PlainWalk *w, size_t index, const Term *term) {
    w->path = term ? w->path : string_format(w->arena, "[%zu]%s", index, w->path);
    return term;
}

static const Term *at_key(PlainWalk *w, const char *key, const Term *term) {
    w->path = term ? w->path : string_format(w->arena, ".%s%s", key, w->path);
    return term;
}

static const Term *read_value(PlainWalk *w, json_t *json, const Type *type, const Term *shape);

static const Term *read_integer(PlainWalk *w, json_t *json) {
    Integer integer = integer_of(json_integer_value(json));
    if (json_is_integer(json) || (json_is_string(json) && json_string_length(json) <= LONGEST_NUMBER &&
                                  integer_parse(w->arena, json_string_value(json), &integer))) {
        return term_number(w->terms, integer);
    }
    return refuse(w, json, "an integer");
}

static const Term *read_element(PlainWalk *w, json_t *json, const Type *type) {
    if (!json_string_length(json)) {
        return refuse(w, json, string_format(w->arena, "a string that names a member of %s", type->name));
    }
    const Term *element = plain_element(w->reader, type, json_string_value(json));
    return element ? element
                   : refuse(w, json, string_format(w->arena, "one of the members that the case gives %s", type->name));
}

static const Term *read_branch(PlainWalk *w, json_t *json, const Type *type) {
    const char *name = json_string_value(json_is_object(json) ? json_object_get(json, "tag") : json);
    for (size_t i = 0; name && i < type->free->branches.count; i++) {
        const Branch *branch = &type->free->branches.items[i];
        if (!string_equal(branch->name, name) || !branch->payload == json_is_object(json)) {
            continue;
        }
        if (!branch->payload) {
            return term_branch(w->terms, type, i, NULL);
        }
        if (json_object_size(json) > 2) {
            return refuse(w, json, "an object with only tag and value");
        }
        const Term *domain = terms_branch_domain(w->terms, type, i);
        const Term *payload = read_value(w, json_object_get(json, "value"), branch->payload, domain);
        return at_key(w, "value", payload) ? term_branch(w->terms, type, i, payload) : NULL;
    }
    Strings forms = {0};
    FOR_EACH (branch, &type->free->branches) {
        const char *form = branch->payload ? string_format(w->arena, "{\"tag\": \"%s\", \"value\": ...}", branch->name)
                                           : string_format(w->arena, "\"%s\"", branch->name);
        if (forms.count <= MOST_BRANCHES_NAMED) {
            VEC_PUSH(w->arena, &forms, forms.count < MOST_BRANCHES_NAMED ? form : "...");
        }
    }
    return refuse(w, json, string_format(w->arena, "one of %s", string_join(w->arena, &forms, ", ")));
}

// `shapes` has one for each part.
static const Term *read_record(PlainWalk *w, json_t *json, const Type *type, const Term *const *shapes) {
    const bool is_binding = type->kind == TYPE_BINDING;
    if (is_binding && (!json_is_object(json) || json_object_size(json) > type->count)) {
        const Strings names = {.items = (const char **)type->names, .count = type->count};
        return refuse(w, json, string_format(w->arena, "an object with %s", string_join(w->arena, &names, ", ")));
    }
    if (!is_binding && json_array_size(json) != type->count) {
        return refuse(w, json, string_format(w->arena, "an array of %zu parts", type->count));
    }
    const Term **parts = NEW_ARRAY(w->arena, const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        json_t *part = is_binding ? json_object_get(json, type->names[i]) : json_array_get(json, i);
        parts[i] = read_value(w, part, type->parts[i], shapes[i]);
        if (!parts[i]) {
            return is_binding ? at_key(w, type->names[i], NULL) : at_index(w, i, NULL);
        }
    }
    return term_record(w->terms, type, parts);
}

static const Term *read_member(PlainWalk *w, json_t *json, const Type *type, const Term *set_shape) {
    if (type_is_pair(type)) {
        return read_record(w, json, type, (const Term *[]){declared_source(set_shape), declared_target(set_shape)});
    }
    return read_value(w, json, type, declared_member(set_shape));
}

static const Term *read_display(PlainWalk *w, json_t *json, Op op, const Type *type, const Term *shape) {
    if (!json_is_array(json)) {
        return refuse(w, json, "an array");
    }
    const size_t count = json_array_size(json);
    const Term **members = NEW_ARRAY(w->arena, const Term *, count);
    Map seen = {0};
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(json, i);
        members[i] = op == TERM_SET ? read_member(w, item, type->element, shape)
                                    : read_value(w, item, type->element->parts[1], declared_target(shape));
        if (!members[i]) {
            return at_index(w, i, NULL);
        }
        if (op == TERM_SET && !map_add(w->arena, &seen, members[i])) {
            return complain(w, string_format(w->arena, "is a set, and lists %s twice", quoted(w, item)));
        }
    }
    return term_display(w->terms, op, type, members, count);
}

// (source \cross \{ default \}) \oplus except
static const Term *read_table(PlainWalk *w, json_t *json, const Type *type, const Term *shape) {
    if (json_object_size(json) > 2) {
        return refuse(w, json, "an object with only default and except");
    }
    const Term *usual =
        read_value(w, json_object_get(json, "default"), type->element->parts[1], declared_target(shape));
    if (!at_key(w, "default", usual)) {
        return NULL;
    }
    const Term *exceptions = read_display(w, json_object_get(json, "except"), TERM_SET, type, shape);
    if (!at_key(w, "except", exceptions)) {
        return NULL;
    }
    const Term *constant =
        term_binary(w->terms, TERM_PRODUCT, declared_source(shape), term_unary(w->terms, TERM_SET, usual));
    return exceptions->count ? term_binary(w->terms, TERM_OVERRIDE, constant, exceptions) : constant;
}

// A value that is declared as a sequence, and is none, is written as its pairs.
static const Term *read_set(PlainWalk *w, json_t *json, const Type *type, const Term *shape) {
    const Space *space = declared_space(shape);
    if (space && space->is_arrow && space->is_total && json_object_get(json, "default")) {
        return read_table(w, json, type, shape);
    }
    if (!space || !space->is_sequence) {
        return read_display(w, json, TERM_SET, type, shape);
    }
    const Term *sequence = read_display(w, json, TERM_SEQUENCE, type, shape);
    PlainWalk other = *w;
    return sequence ? sequence : read_display(&other, json, TERM_SET, type, shape);
}

static const Term *read_value(PlainWalk *w, json_t *json, const Type *type, const Term *shape) {
    switch (type->kind) {
    case TYPE_INTEGER:
        return read_integer(w, json);
    case TYPE_FREE:
        return read_branch(w, json, type);
    case TYPE_SET:
        return read_set(w, json, type, shape);
    case TYPE_TUPLE:
    case TYPE_BINDING: {
        const Term **shapes = NEW_ARRAY(w->arena, const Term *, type->count);
        for (size_t i = 0; i < type->count; i++) {
            shapes[i] = declared_part(shape, i);
        }
        return read_record(w, json, type, shapes);
    }
    default:
        return read_element(w, json, type);
    }
}

const Term *plain_read(PlainReader *reader, json_t *json, const Type *type, const Term *shape, const char *name,
                       const char **fault) {
    PlainWalk w = {reader, reader->terms, arena_new(), "", ""};
    const Term *term = read_value(&w, json, type, shape);
    if (!term) {
        *fault = string_format(reader->arena, "%s%s %s", name, w.path, w.complaint);
    }
    arena_free(w.arena);
    return term;
}
