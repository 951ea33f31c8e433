// The XML format, which carries what JSON does. export/suite.xsd describes it.
#include <jansson.h>
#include <libxml/xmlwriter.h>

#include "export/format.h"
#include "export/legible.h"

typedef struct {
    xmlTextWriter *xml;
    Markup markup;
    Arena *scratch;
} Writer;

static void begin(const Writer *w, const char *name) {
    xmlTextWriterStartElement(w->xml, BAD_CAST name);
}

static void end(const Writer *w) {
    xmlTextWriterEndElement(w->xml);
}

// Left out if `value` is NULL.
static void attribute(const Writer *w, const char *name, const char *value) {
    if (value) {
        xmlTextWriterWriteAttribute(w->xml, BAD_CAST name, BAD_CAST legible(w->scratch, value));
    }
}

static void count_attribute(const Writer *w, const char *name, size_t count) {
    xmlTextWriterWriteFormatAttribute(w->xml, BAD_CAST name, "%zu", count);
}

static void place_attributes(const Writer *w, Place place) {
    if (place.file) {
        attribute(w, "file", place.file);
        count_attribute(w, "line", place.line);
    }
}

static void end_with(const Writer *w, const char *text) {
    xmlTextWriterWriteString(w->xml, BAD_CAST legible(w->scratch, text));
    end(w);
}

// Left out if `text` is NULL.
static void element(const Writer *w, const char *name, const char *text) {
    if (text) {
        begin(w, name);
        end_with(w, text);
    }
}

static void put_strings(const Writer *w, const char *name, const Strings *texts) {
    FOR_EACH (text, texts) {
        element(w, name, *text);
    }
}

static void put_formulas(const Writer *w, const char *name, const Formulas *formulas) {
    FOR_EACH (formula, formulas) {
        element(w, name, formula->in[w->markup]);
    }
}

static void put_plain(const Writer *w, json_t *value) {
    if (json_is_integer(value)) {
        xmlTextWriterWriteFormatElement(w->xml, BAD_CAST "integer", "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_string(value)) {
        // No name starts with a digit or a minus sign.
        const char *text = json_string_value(value);
        element(w, *text == '-' || (*text >= '0' && *text <= '9') ? "integer" : "name", text);
    } else if (json_is_array(value)) {
        begin(w, "list");
        for (size_t i = 0; i < json_array_size(value); i++) {
            put_plain(w, json_array_get(value, i));
        }
        end(w);
    } else {
        begin(w, "record");
        for (void *field = json_object_iter(value); field; field = json_object_iter_next(value, field)) {
            begin(w, "field");
            attribute(w, "name", json_object_iter_key(field));
            put_plain(w, json_object_iter_value(field));
            end(w);
        }
        end(w);
    }
}

static void put_entries(const Writer *w, const char *name, const Entries *entries) {
    if (!entries->count) {
        return;
    }
    begin(w, name);
    FOR_EACH (entry, entries) {
        begin(w, "variable");
        attribute(w, "name", (*entry)->name);
        element(w, "z", (*entry)->z.in[w->markup]);
        json_t *plain = (*entry)->plain ? json_loads((*entry)->plain, JSON_DECODE_ANY, NULL) : NULL;
        if (plain) {
            put_plain(w, plain);
            json_decref(plain);
        }
        end(w);
    }
    end(w);
}

static void put_case(const Writer *w, const Case *example) {
    if (!example) {
        return;
    }
    begin(w, "case");
    attribute(w, "own-constants", example->has_own_constants ? "true" : NULL);
    FOR_EACH (extent, &example->given) {
        begin(w, "given");
        attribute(w, "name", extent->name);
        put_strings(w, "name", &extent->members);
        end(w);
    }
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        put_entries(w, part_word(part), &example->parts[part]);
    }
    put_strings(w, "determined", &example->determined);
    put_strings(w, "free", &example->free);
    put_formulas(w, "assumed", &example->assumed);
    end(w);
}

static void put_citations(const Writer *w, const char *name, const Citations *citations) {
    FOR_EACH (citation, citations) {
        begin(w, name);
        attribute(w, "role", role_word(citation->role));
        attribute(w, "schema", citation->schema);
        place_attributes(w, citation->place);
        end_with(w, citation->z.in[w->markup]);
    }
}

static void put_run(const Writer *w, const Run *run) {
    begin(w, "run");
    attribute(w, "result", result_word(run->result));
    element(w, "reason", run->reason);
    element(w, "reply", run->reply);
    for (Part part = PART_AFTER; part <= PART_OUTPUT; part++) {
        put_entries(w, part_word(part), &run->parts[part]);
    }
    put_citations(w, "violated", &run->violated);
    const Strings lines = run_error_lines(run, w->scratch);
    put_strings(w, "stderr", &lines);
    end(w);
}

static void put_class(const Writer *w, const SuiteClass *class) {
    begin(w, "class");
    attribute(w, "operation", class->operation);
    attribute(w, "name", class->name);
    attribute(w, "parent", class->parent);
    attribute(w, "tactic", class->tactic);
    attribute(w, "leaf", class->is_leaf ? "true" : "false");
    attribute(w, "negative", class->is_negative ? "true" : NULL);
    attribute(w, "case-of", class->case_of);
    attribute(w, "status", status_word(class->outcome.status));
    attribute(w, "method", class->outcome.method);
    element(w, "subject", class->subject.in[w->markup]);
    put_strings(w, "schema", &class->schemas);
    put_formulas(w, "predicate", &class->predicate);
    element(w, "reason", class->outcome.reason);
    put_citations(w, "clash", &class->outcome.clash);
    put_case(w, class->outcome.example);
    if (class->run) {
        put_run(w, class->run);
    }
    end(w);
}

static void put_conjecture(const Writer *w, const SuiteConjecture *conjecture) {
    begin(w, "conjecture");
    attribute(w, "name", conjecture->name);
    place_attributes(w, conjecture->place);
    attribute(w, "status", answer_word(conjecture->answer));
    element(w, "reason", conjecture->reason);
    put_case(w, conjecture->example);
    end(w);
}

static void put_notice(const Writer *w, const Notice *notice) {
    begin(w, "notice");
    attribute(w, "level", level_word(notice->level));
    attribute(w, "kind", notice->kind);
    attribute(w, "operation", notice->operation);
    place_attributes(w, notice->place);
    end_with(w, notice->message);
}

static void put_summary(const Writer *w, const Suite *suite) {
    const Summary summary = suite_summary(suite);
    begin(w, "summary");
    if (suite->kind == SUITE_CONJECTURES) {
        for (Answer answer = 0; answer < (Answer)ANSWER_COUNT; answer++) {
            count_attribute(w, answer_word(answer), summary.answers[answer]);
        }
    } else {
        count_attribute(w, "operations", summary.operations);
        count_attribute(w, "operations-tested", summary.operations_tested);
        count_attribute(w, "cases", summary.cases);
        for (Status status = 0; status < (Status)STATUS_COUNT; status++) {
            count_attribute(w, status_word(status), summary.leaves[status]);
        }
        for (Result result = 0; summary.runs && result < (Result)RESULT_COUNT; result++) {
            count_attribute(w, result_word(result), summary.results[result]);
        }
    }
    end(w);
}

// It never fails, since libxml2 would print its own complaint. The stream keeps the error.
static int send_bytes(void *stream, const char *bytes, int length) {
    fwrite(bytes, 1, (size_t)length, stream);
    return length;
}

void write_xml(FILE *out, const Suite *suite, Look look) {
    const Writer w = {xmlNewTextWriter(xmlOutputBufferCreateIO(send_bytes, NULL, out, NULL)), look.markup, arena_new()};
    xmlTextWriterSetIndent(w.xml, 1);
    xmlTextWriterStartDocument(w.xml, NULL, "UTF-8", NULL);
    begin(&w, "suite");
    attribute(&w, "format", "1");
    attribute(&w, "command", suite_command_word(suite));
    attribute(&w, "markup", look.markup == MARKUP_LATEX ? "latex" : "unicode");
    attribute(&w, "cut-short", suite->cut == CUT_NONE ? NULL : cut_word(suite->cut));
    put_strings(&w, "file", &suite->files);
    put_entries(&w, "constants", &suite->constants);
    FOR_EACH (class, &suite->classes) {
        put_class(&w, class);
    }
    FOR_EACH (conjecture, &suite->conjectures) {
        put_conjecture(&w, conjecture);
    }
    FOR_EACH (left_out, &suite->left_out) {
        begin(&w, "left-out");
        attribute(&w, "name", left_out->name);
        attribute(&w, "part-of", left_out->part_of);
        end(&w);
    }
    FOR_EACH (notice, &suite->notices) {
        put_notice(&w, notice);
    }
    put_summary(&w, suite);
    xmlTextWriterEndDocument(w.xml);
    xmlFreeTextWriter(w.xml);
    arena_free(w.scratch);
}
