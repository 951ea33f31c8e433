// The JSON format. The long lists are written an item at a time, one to a line, so that memory does not grow with
// the suite and line tools work on the result.
#include <jansson.h>

#include "export/format.h"
#include "export/legible.h"

typedef struct {
    FILE *out;
    Markup markup;
    Arena *scratch;
} Writer;

static json_t *string(const Writer *w, const char *text) {
    return text ? json_string(legible(w->scratch, text)) : json_null();
}

static void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

static void set_if_given(const Writer *w, json_t *object, const char *key, const char *text) {
    if (text) {
        set(object, key, string(w, text));
    }
}

static void set_count(json_t *object, const char *key, size_t count) {
    set(object, key, json_integer((json_int_t)count));
}

static void set_place(const Writer *w, json_t *object, Place place) {
    if (place.file) {
        set(object, "file", string(w, place.file));
        set_count(object, "line", place.line);
    }
}

static json_t *strings(const Writer *w, const Strings *texts) {
    json_t *array = json_array();
    FOR_EACH (text, texts) {
        json_array_append_new(array, string(w, *text));
    }
    return array;
}

static json_t *formulas(const Writer *w, const Formulas *list) {
    json_t *array = json_array();
    FOR_EACH (formula, list) {
        json_array_append_new(array, string(w, formula->in[w->markup]));
    }
    return array;
}

static json_t *entries(const Writer *w, const Entries *list) {
    json_t *object = json_object();
    FOR_EACH (entry, list) {
        json_t *forms = json_object();
        set(forms, "z", string(w, (*entry)->z.in[w->markup]));
        json_t *plain = (*entry)->plain ? json_loads((*entry)->plain, JSON_DECODE_ANY, NULL) : NULL;
        if (plain) {
            set(forms, "value", plain);
        }
        set(object, legible(w->scratch, (*entry)->name), forms);
    }
    return object;
}

static json_t *case_object(const Writer *w, const Case *example) {
    json_t *object = json_object();
    json_t *given = json_object();
    FOR_EACH (extent, &example->given) {
        set(given, legible(w->scratch, extent->name), strings(w, &extent->members));
    }
    set(object, "given", given);
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        set(object, part_word(part), entries(w, &example->parts[part]));
    }
    set(object, "determined", strings(w, &example->determined));
    set(object, "free", strings(w, &example->free));
    set(object, "assumed", formulas(w, &example->assumed));
    if (example->has_own_constants) {
        set(object, "own_constants", json_true());
    }
    return object;
}

static json_t *citations(const Writer *w, const Citations *list) {
    json_t *array = json_array();
    FOR_EACH (citation, list) {
        json_t *object = json_object();
        set(object, "z", string(w, citation->z.in[w->markup]));
        set(object, "role", string(w, role_word(citation->role)));
        set_if_given(w, object, "schema", citation->schema);
        set_place(w, object, citation->place);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *run_object(const Writer *w, const Run *run) {
    json_t *object = json_object();
    set(object, "result", string(w, result_word(run->result)));
    set_if_given(w, object, "reason", run->reason);
    set_if_given(w, object, "reply", run->reply);
    for (Part part = PART_AFTER; part <= PART_OUTPUT; part++) {
        set(object, part_word(part), entries(w, &run->parts[part]));
    }
    set(object, "violated", citations(w, &run->violated));
    if (run->errors) {
        const Strings lines = run_error_lines(run, w->scratch);
        set(object, "stderr", strings(w, &lines));
    }
    return object;
}

static json_t *class_object(const Writer *w, const Suite *suite, size_t index) {
    const SuiteClass *class = &suite->classes.items[index];
    json_t *object = json_object();
    set(object, "operation", string(w, class->operation));
    set(object, "name", string(w, class->name));
    set(object, "parent", string(w, class->parent));
    set(object, "tactic", string(w, class->tactic));
    set_if_given(w, object, "subject", class->subject.in[w->markup]);
    if (class->schemas.count) {
        set(object, "schemas", strings(w, &class->schemas));
    }
    set(object, "predicate", formulas(w, &class->predicate));
    set(object, "leaf", json_boolean(class->is_leaf));
    if (class->is_negative) {
        set(object, "negative", json_true());
    }
    set_if_given(w, object, "case_of", class->case_of);
    set(object, "status", string(w, status_word(class->outcome.status)));
    set_if_given(w, object, "method", class->outcome.method);
    set_if_given(w, object, "reason", class->outcome.reason);
    if (class->outcome.clash.count) {
        set(object, "clash", citations(w, &class->outcome.clash));
    }
    if (class->outcome.example) {
        set(object, "case", case_object(w, class->outcome.example));
    }
    if (class->run) {
        set(object, "run", run_object(w, class->run));
    }
    return object;
}

static json_t *conjecture_object(const Writer *w, const Suite *suite, size_t index) {
    const SuiteConjecture *conjecture = &suite->conjectures.items[index];
    json_t *object = json_object();
    set(object, "name", string(w, conjecture->name));
    set_place(w, object, conjecture->place);
    set(object, "status", string(w, answer_word(conjecture->answer)));
    set_if_given(w, object, "reason", conjecture->reason);
    set(object, "case", conjecture->example ? case_object(w, conjecture->example) : json_null());
    return object;
}

static json_t *left_out_object(const Writer *w, const Suite *suite, size_t index) {
    json_t *object = json_object();
    set(object, "name", string(w, suite->left_out.items[index].name));
    set(object, "part_of", string(w, suite->left_out.items[index].part_of));
    return object;
}

static json_t *notice_object(const Writer *w, const Suite *suite, size_t index) {
    const Notice *notice = &suite->notices.items[index];
    json_t *object = json_object();
    set(object, "level", string(w, level_word(notice->level)));
    set(object, "kind", string(w, notice->kind));
    set_if_given(w, object, "operation", notice->operation);
    set_place(w, object, notice->place);
    set(object, "message", string(w, notice->message));
    return object;
}

static json_t *summary_object(const Suite *suite) {
    const Summary summary = suite_summary(suite);
    json_t *object = json_object();
    if (suite->kind == SUITE_CONJECTURES) {
        for (Answer answer = 0; answer < (Answer)ANSWER_COUNT; answer++) {
            set_count(object, answer_word(answer), summary.answers[answer]);
        }
        return object;
    }
    set_count(object, "operations", summary.operations);
    set_count(object, "operations_tested", summary.operations_tested);
    set_count(object, "cases", summary.cases);
    for (Status status = 0; status < (Status)STATUS_COUNT; status++) {
        set_count(object, status_word(status), summary.leaves[status]);
    }
    for (Result result = 0; summary.runs && result < (Result)RESULT_COUNT; result++) {
        set_count(object, result_word(result), summary.results[result]);
    }
    return object;
}

// Takes over `value`.
static void put(const Writer *w, json_t *value) {
    const size_t flags = JSON_ENCODE_ANY;
    const size_t length = json_dumpb(value, NULL, 0, flags);
    char *bytes = NEW_ARRAY(w->scratch, char, length);
    fwrite(bytes, 1, json_dumpb(value, bytes, length, flags), w->out);
    json_decref(value);
    arena_clear(w->scratch);
}

static void put_member(const Writer *w, const char *key, json_t *value) {
    fprintf(w->out, ",\n \"%s\": ", key);
    put(w, value);
}

static void put_list(const Writer *w, const char *key, const Suite *suite, size_t count,
                     json_t *(*item)(const Writer *, const Suite *, size_t)) {
    fprintf(w->out, ",\n \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n  " : "\n  ", w->out);
        put(w, item(w, suite, i));
    }
    fputs(count ? "\n ]" : "]", w->out);
}

void write_json(FILE *out, const Suite *suite, Look look) {
    const Writer w = {out, look.markup, arena_new()};
    fputs("{\"format\": 1", out);
    put_member(&w, "command", string(&w, suite_command_word(suite)));
    put_member(&w, "markup", string(&w, look.markup == MARKUP_LATEX ? "latex" : "unicode"));
    put_member(&w, "files", strings(&w, &suite->files));
    if (suite->cut != CUT_NONE) {
        put_member(&w, "cut_short", string(&w, cut_word(suite->cut)));
    }
    if (suite->kind == SUITE_CONJECTURES) {
        put_list(&w, "conjectures", suite, suite->conjectures.count, conjecture_object);
    } else {
        put_member(&w, "constants", entries(&w, &suite->constants));
        put_list(&w, "classes", suite, suite->classes.count, class_object);
        put_list(&w, "left_out", suite, suite->left_out.count, left_out_object);
    }
    put_list(&w, "notices", suite, suite->notices.count, notice_object);
    put_member(&w, "summary", summary_object(suite));
    fputs("}\n", out);
    arena_free(w.scratch);
}
