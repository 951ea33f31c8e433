// Walks the outer object and its lists by hand, and gives Jansson one item at a time. So memory does not grow with the
// suite, and a fault has a line.
#include <string.h>

#include "export/format.h"
#include "export/suite_builder.h"

typedef struct {
    SuiteBuilder builder;
    const char *at;
    const char *end;
    size_t line; // of `at`
} JsonReader;

static void advance(JsonReader *r, size_t length) {
    for (const char *stop = r->at + length; r->at < stop; r->at++) {
        r->line += *r->at == '\n';
    }
}

static void skip_space(JsonReader *r) {
    advance(r, strspn(r->at, " \t\r\n"));
    r->builder.line = r->line;
}

static bool accept(JsonReader *r, char mark) {
    skip_space(r);
    const bool is_there = *r->at == mark && !r->builder.has_failed;
    advance(r, is_there);
    return is_there;
}

static void expect(JsonReader *r, char mark) {
    if (!accept(r, mark)) {
        suite_builder_fail(&r->builder, "%s: '%c' is missing",
                           r->at == r->end ? "the file ends early" : "this is not JSON", mark);
    }
}

// NULL after a fault.
static json_t *next_value(JsonReader *r) {
    skip_space(r);
    json_error_t error;
    json_t *value = json_loadb(r->at, (size_t)(r->end - r->at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    if (!value) {
        r->builder.line += error.line > 1 ? (size_t)error.line - 1 : 0;
        suite_builder_fail(&r->builder, "this is not JSON: %s", error.text);
        return NULL;
    }
    advance(r, (size_t)error.position);
    return value;
}

static void read_item(JsonReader *r, const char *key) {
    json_t *value = next_value(r);
    if (value) {
        suite_builder_add(&r->builder, key, value);
        json_decref(value);
    }
}

static void read_list(JsonReader *r, const char *key) {
    if (!accept(r, '[')) {
        suite_builder_fail(&r->builder, "\"%s\" must be a list", key);
    } else if (!accept(r, ']')) {
        do {
            read_item(r, key);
        } while (accept(r, ','));
        expect(r, ']');
    }
}

static void read_member(JsonReader *r) {
    json_t *name = next_value(r);
    const char *key = json_string_value(name);
    if (key) {
        expect(r, ':');
        (suite_builder_is_list(key) ? read_list : read_item)(r, key);
    } else {
        suite_builder_fail(&r->builder, "this is not JSON: a key must be a string");
    }
    json_decref(name);
}

Suite *read_json(const char *path, const Text *bytes, Diagnostics *diagnostics) {
    JsonReader r = {suite_builder_begin(path, diagnostics), text_string(bytes), text_string(bytes) + bytes->length, 1};
    advance(&r, string_starts_with(r.at, "\uFEFF") ? strlen("\uFEFF") : 0);
    expect(&r, '{');
    if (!accept(&r, '}')) {
        do {
            read_member(&r);
        } while (accept(&r, ','));
        expect(&r, '}');
    }
    skip_space(&r);
    if (r.at != r.end) {
        suite_builder_fail(&r.builder, "there is more after the end of the suite");
    }
    return suite_builder_end(&r.builder);
}
