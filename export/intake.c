// The inverse of export/json.c. It asks for little, so that a suite may also be filtered or written by hand: a class
// needs only its operation and name, and a variable only one form of its value.
#include "export/intake.h"

#include <stdlib.h>
#include <string.h>

#include "export/transcribe.h"

enum { DEEPEST_TREE = 1000 };

Intake intake_begin(const char *path, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    return (Intake){.suite = NEW(arena, Suite), .arena = arena, .diagnostics = diagnostics, .path = path, .line = 1};
}

void intake_refuse(Intake *intake, const char *format, ...) {
    if (intake->has_failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(intake->arena, format, arguments);
    va_end(arguments);
    report_error(intake->diagnostics, (Span){0}, "%s:%zu: %s", intake->path, intake->line, message);
    intake->has_failed = true;
}

// NULL if it is absent, null or of another type. The last is a fault.
static json_t *checked(Intake *in, json_t *value, const char *key, json_type type) {
    static const char *const nouns[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "a list",
                                        [JSON_STRING] = "a string",
                                        [JSON_INTEGER] = "a whole number",
                                        [JSON_TRUE] = "true or false"};
    if (!value || json_is_null(value) || (type == JSON_TRUE && json_is_false(value))) {
        return NULL;
    }
    if (json_typeof(value) != type) {
        intake_refuse(in, "\"%s\" must be %s", key, nouns[type]);
        return NULL;
    }
    return value;
}

static json_t *member(Intake *in, json_t *object, const char *key, json_type type) {
    return checked(in, json_object_get(object, key), key, type);
}

static const char *optional(Intake *in, json_t *object, const char *key) {
    json_t *value = member(in, object, key, JSON_STRING);
    return value ? map_intern(in->arena, &in->strings, json_string_value(value)) : NULL;
}

static const char *required(Intake *in, json_t *object, const char *key) {
    const char *text = optional(in, object, key);
    if (!text) {
        intake_refuse(in, "\"%s\" is missing", key);
    }
    return text ? text : "";
}

// A saved suite has its Z in one markup. Unicode must serve for both. `text` is interned, or NULL.
static Formula formula(Intake *in, const char *text) {
    if (!text || in->suite->saved_markup == MARKUP_UNICODE) {
        return (Formula){{text, text}};
    }
    if (!map_get(&in->transcriptions, text)) {
        map_put(in->arena, &in->transcriptions, text, transcribe(text, in->arena));
    }
    return (Formula){{text, map_get(&in->transcriptions, text)}};
}

// The value of an enumeration whose `word_of` is `text`.
#define READ_WORD(in, key, text, word_of, count, field)                                                                \
    do {                                                                                                               \
        const char *word_ = (text);                                                                                    \
        for ((field) = 0; (size_t)(field) + 1 < (count) && !string_equal(word_of(field), word_);) {                    \
            (field)++;                                                                                                 \
        }                                                                                                              \
        if (!string_equal(word_of(field), word_)) {                                                                    \
            intake_refuse(in, "\"%s\" cannot be \"%s\"", key, word_);                                                  \
        }                                                                                                              \
    } while (0)

static Place place(Intake *in, json_t *object) {
    return (Place){optional(in, object, "file"), (size_t)json_integer_value(member(in, object, "line", JSON_INTEGER))};
}

static Strings strings(Intake *in, json_t *object, const char *key) {
    Strings texts = {0};
    json_t *array = member(in, object, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text) {
            intake_refuse(in, "\"%s\" must be a list of strings", key);
            break;
        }
        VEC_PUSH(in->arena, &texts, map_intern(in->arena, &in->strings, text));
    }
    return texts;
}

static Formulas formulas(Intake *in, json_t *object, const char *key) {
    const Strings texts = strings(in, object, key);
    Formulas list = {0};
    FOR_EACH (text, &texts) {
        VEC_PUSH(in->arena, &list, formula(in, *text));
    }
    return list;
}

static const Entry *entry(Intake *in, const char *name, json_t *forms) {
    char *dumped = json_dumps(json_object_get(forms, "value"), JSON_ENCODE_ANY | JSON_COMPACT);
    const char *plain = dumped ? map_intern(in->arena, &in->strings, dumped) : NULL;
    free(dumped);
    const char *z = optional(in, forms, "z");
    if (!z && !plain) {
        intake_refuse(in, "%s needs a \"value\" or a \"z\", as in \"%s\": {\"value\": 3}", name, name);
        z = "";
    }
    const Entry wanted = {map_intern(in->arena, &in->strings, name), z ? formula(in, z) : (Formula){{plain, plain}},
                          plain};
    const Entry *kept = map_get_pair(&in->entries, wanted.name, wanted.z.in[0]);
    if (!kept || kept->plain != plain) {
        kept = arena_copy(in->arena, &wanted, 1, sizeof wanted);
        map_put_pair(in->arena, &in->entries, wanted.name, wanted.z.in[0], kept);
    }
    return kept;
}

static Entries entries(Intake *in, json_t *object) {
    const size_t count = json_object_size(object);
    Entries list = {.items = NEW_ARRAY(in->arena, const Entry *, count), .capacity = count};
    for (void *field = json_object_iter(object); field; field = json_object_iter_next(object, field)) {
        VEC_PUSH(in->arena, &list, entry(in, json_object_iter_key(field), json_object_iter_value(field)));
    }
    return list;
}

static void read_parts(Intake *in, json_t *object, Entries *parts) {
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        parts[part] = entries(in, member(in, object, part_word(part), JSON_OBJECT));
    }
}

static const Case *case_of(Intake *in, json_t *owner) {
    json_t *object = member(in, owner, "case", JSON_OBJECT);
    if (!object) {
        return NULL;
    }
    Case *example = NEW(in->arena, Case);
    json_t *given = member(in, object, "given", JSON_OBJECT);
    for (void *field = json_object_iter(given); field; field = json_object_iter_next(given, field)) {
        const char *name = map_intern(in->arena, &in->strings, json_object_iter_key(field));
        VEC_PUSH(in->arena, &example->given, (Extent){name, strings(in, given, name)});
    }
    read_parts(in, object, example->parts);
    example->determined = strings(in, object, "determined");
    example->free = strings(in, object, "free");
    example->assumed = formulas(in, object, "assumed");
    example->has_own_constants = member(in, object, "own_constants", JSON_TRUE);
    return example;
}

static Citations citations(Intake *in, json_t *owner, const char *key) {
    Citations list = {0};
    json_t *array = member(in, owner, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *object = json_array_get(array, i);
        Citation citation = {.z = formula(in, required(in, object, "z"))};
        citation.place = place(in, object);
        citation.schema = optional(in, object, "schema");
        READ_WORD(in, "role", required(in, object, "role"), role_word, ROLE_SETTING + 1, citation.role);
        VEC_PUSH(in->arena, &list, citation);
    }
    return list;
}

static const Run *run_of(Intake *in, json_t *class) {
    json_t *object = member(in, class, "run", JSON_OBJECT);
    if (!object) {
        return NULL;
    }
    Run *run = NEW(in->arena, Run);
    READ_WORD(in, "result", required(in, object, "result"), result_word, RESULT_COUNT, run->result);
    run->reason = (run->result == RESULT_PASSED ? optional : required)(in, object, "reason");
    run->reply = optional(in, object, "reply");
    read_parts(in, object, run->parts);
    run->violated = citations(in, object, "violated");
    const Strings lines = strings(in, object, "stderr");
    run->errors = lines.count ? string_join(in->arena, &lines, "\n") : NULL;
    return run;
}

static Outcome outcome_of(Intake *in, json_t *class) {
    Outcome outcome = {.example = case_of(in, class), .status = STATUS_COVERED};
    if (!outcome.example || json_object_get(class, "status")) {
        READ_WORD(in, "status", required(in, class, "status"), status_word, STATUS_COUNT, outcome.status);
    }
    outcome.reason = (outcome.status == STATUS_COVERED ? optional : required)(in, class, "reason");
    outcome.clash = citations(in, class, "clash");
    outcome.method = optional(in, class, "method");
    return outcome;
}

static void push_class(Intake *in, SuiteClass class) {
    if (!in->ancestry.count) {
        map_put(in->arena, &in->roots, class.operation,
                arena_copy(in->arena, &in->suite->classes.count, 1, sizeof(size_t)));
    }
    VEC_PUSH(in->arena, &in->ancestry, in->suite->classes.count);
    VEC_PUSH(in->arena, &in->suite->classes, class);
}

// Leaves the ancestry of `class`. One whose parent was filtered out of the file goes under its operation's root.
static void find_parent(Intake *in, SuiteClass *class, bool is_root) {
    const SuiteClass *classes = in->suite->classes.items;
    Indices *ancestry = &in->ancestry;
    if (is_root || (ancestry->count && classes[ancestry->items[0]].operation != class->operation)) {
        ancestry->count = 0;
    }
    while (ancestry->count > 1 && classes[VEC_LAST(ancestry)].name != class->parent) {
        ancestry->count--;
    }
    if (is_root) {
        return;
    }
    const size_t *root = map_get(&in->roots, class->operation);
    if (!ancestry->count && root) {
        VEC_PUSH(in->arena, ancestry, *root);
        in->is_scattered = true;
    } else if (!ancestry->count) {
        const char *name = map_intern(in->arena, &in->strings, string_format(in->arena, "%s_VIS", class->operation));
        push_class(in, (SuiteClass){class->operation, name, .outcome = {.status = STATUS_COVERED}});
    }
    class->parent = in->suite->classes.items[VEC_LAST(ancestry)].name;
    class->tactic = class->tactic ? class->tactic : "USER";
}

static void add_class(Intake *in, json_t *object) {
    SuiteClass class = {.operation = required(in, object, "operation")};
    class.name = required(in, object, "name");
    class.parent = optional(in, object, "parent");
    class.tactic = optional(in, object, "tactic");
    class.subject = formula(in, optional(in, object, "subject"));
    class.schemas = strings(in, object, "schemas");
    class.predicate = formulas(in, object, "predicate");
    class.is_leaf = !json_object_get(object, "leaf") || member(in, object, "leaf", JSON_TRUE);
    class.is_negative = member(in, object, "negative", JSON_TRUE);
    class.case_of = optional(in, object, "case_of");
    class.outcome = outcome_of(in, object);
    class.run = run_of(in, object);
    if (map_get_pair(&in->class_names, class.name, class.operation)) {
        intake_refuse(in, "there are two classes called %s", class.name);
    }
    map_put_pair(in->arena, &in->class_names, class.name, class.operation, class.name);
    const bool is_root =
        !class.parent && (string_equal(class.name, class.operation) || string_ends_with(class.name, "_VIS"));
    find_parent(in, &class, is_root);
    push_class(in, class);
    if (in->ancestry.count > DEEPEST_TREE) {
        intake_refuse(in, "classes are nested deeper than the limit of %d", DEEPEST_TREE);
    }
}

static void add_conjecture(Intake *in, json_t *object) {
    SuiteConjecture conjecture = {.name = required(in, object, "name")};
    conjecture.place = place(in, object);
    READ_WORD(in, "status", required(in, object, "status"), answer_word, ANSWER_COUNT, conjecture.answer);
    conjecture.example = case_of(in, object);
    conjecture.reason = optional(in, object, "reason");
    VEC_PUSH(in->arena, &in->suite->conjectures, conjecture);
}

static void add_left_out(Intake *in, json_t *object) {
    const char *name = required(in, object, "name");
    VEC_PUSH(in->arena, &in->suite->left_out, (LeftOut){name, required(in, object, "part_of")});
}

static void add_notice(Intake *in, json_t *object) {
    Notice notice = {.kind = required(in, object, "kind")};
    READ_WORD(in, "level", required(in, object, "level"), level_word, NOTICE_FINDING + 1, notice.level);
    notice.operation = optional(in, object, "operation");
    notice.place = place(in, object);
    notice.message = required(in, object, "message");
    VEC_PUSH(in->arena, &in->suite->notices, notice);
}

static void add_file(Intake *in, json_t *name) {
    VEC_PUSH(in->arena, &in->suite->files, map_intern(in->arena, &in->strings, json_string_value(name)));
}

static void set_format(Intake *in, json_t *number) {
    in->has_format = true;
    if (json_integer_value(number) != 1) {
        intake_refuse(in, "this suite has format %" JSON_INTEGER_FORMAT ", and this version of ttf reads format 1",
                      json_integer_value(number));
    }
}

static void set_command(Intake *in, json_t *word) {
    if (!string_equal(json_string_value(word), "run")) {
        READ_WORD(in, "command", json_string_value(word), suite_kind_word, SUITE_CONJECTURES + 1, in->suite->kind);
    }
}

static void set_markup(Intake *in, json_t *word) {
    in->suite->saved_markup = string_equal(json_string_value(word), "unicode") ? MARKUP_UNICODE : MARKUP_LATEX;
}

static void set_cut(Intake *in, json_t *word) {
    READ_WORD(in, "cut_short", json_string_value(word), cut_word, CUT_INTERRUPT + 1, in->suite->cut);
}

static void set_constants(Intake *in, json_t *object) {
    in->suite->constants = entries(in, object);
}

static void set_slip(Intake *in, json_t *object) {
    char *dumped = json_dumps(object, 0);
    in->suite->slip = arena_string(in->arena, dumped);
    free(dumped);
}

typedef struct {
    const char *key;
    bool is_list;
    json_type type; // its own, or its items'
    void (*take)(Intake *in, json_t *value);
} Member;

static const Member members[] = {
    {"format", false, JSON_INTEGER, set_format},   {"command", false, JSON_STRING, set_command},
    {"markup", false, JSON_STRING, set_markup},    {"files", true, JSON_STRING, add_file},
    {"cut_short", false, JSON_STRING, set_cut},    {"constants", false, JSON_OBJECT, set_constants},
    {"classes", true, JSON_OBJECT, add_class},     {"conjectures", true, JSON_OBJECT, add_conjecture},
    {"left_out", true, JSON_OBJECT, add_left_out}, {"notices", true, JSON_OBJECT, add_notice},
    {"shard", false, JSON_OBJECT, set_slip},
};

static const Member *find_member(const char *key) {
    for (const Member *row = members; row < members + COUNT_OF(members); row++) {
        if (string_equal(row->key, key)) {
            return row;
        }
    }
    return NULL;
}

bool intake_is_list(const char *key) {
    const Member *row = find_member(key);
    return row && row->is_list;
}

void intake_add(Intake *intake, const char *key, json_t *value) {
    const Member *row = find_member(key);
    if (row && row->is_list && json_typeof(value) != row->type) {
        intake_refuse(intake, "\"%s\" must be a list of %s", key, row->type == JSON_STRING ? "strings" : "objects");
    } else if (row && checked(intake, value, key, row->type)) {
        row->take(intake, value);
    }
}

// Brings each operation's classes together where its first one stands, in their order.
static void gather_classes(Intake *in) {
    typedef VEC(SuiteClass) Group;
    VEC(Group *) groups = {0};
    Map by_operation = {0};
    FOR_EACH (class, &in->suite->classes) {
        Group *group = map_get(&by_operation, class->operation);
        if (!group) {
            group = NEW(in->arena, Group);
            map_put(in->arena, &by_operation, class->operation, group);
            VEC_PUSH(in->arena, &groups, group);
        }
        VEC_PUSH(in->arena, group, *class);
    }
    in->suite->classes.count = 0;
    FOR_EACH (group, &groups) {
        VEC_APPEND(in->arena, &in->suite->classes, *group);
    }
}

Suite *intake_end(Intake *intake) {
    if (!intake->has_format) {
        intake->line = 1;
        intake_refuse(intake, "this is not a suite that ttf wrote: it has no \"format\"");
    }
    if (intake->is_scattered) {
        gather_classes(intake);
    }
    return intake->has_failed ? NULL : intake->suite;
}
