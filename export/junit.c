// An operation is a test suite, and a case a test case. A failed one has a <failure>, a stale one an <error>, and an
// inconclusive one is <skipped>. There are no times, so the same results give the same bytes.
#include "export/junit.h"

#include <stdint.h>
#include <stdlib.h>

#include "export/page.h"
#include "export/xml_writer.h"

static void put_counts(const XmlWriter *w, const char *name, const Summary *summary) {
    xml_attribute(w, "name", name);
    xml_count_attribute(w, "tests", summary->runs);
    xml_count_attribute(w, "failures", summary->results[RESULT_FAILED]);
    xml_count_attribute(w, "errors", summary->results[RESULT_STALE]);
}

// The rows of the text format, which are legible already.
static void put_details(const XmlWriter *w, const Suite *suite, size_t index) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    if (stream) {
        const Look look = {.markup = w->markup, .width = SIZE_MAX};
        page_put_run(&(Page){{.out = stream, .look = look, .scratch = w->scratch}, suite, w->markup, w->scratch}, "",
                     index);
        fclose(stream);
        xmlTextWriterWriteString(w->xml, BAD_CAST bytes);
        free(bytes);
    }
}

static void put_test(const XmlWriter *w, const Suite *suite, size_t index) {
    static const char *const elements[] = {NULL, "failure", "skipped", "error"};
    const SuiteClass *class = &suite->classes.items[index];
    const Run *run = class->run;
    xml_begin(w, "testcase");
    xml_attribute(w, "classname", class->operation);
    xml_attribute(w, "name", class->name);
    if (run->result != RESULT_PASSED) {
        xml_begin(w, elements[run->result]);
        xml_attribute(w, "message", run->reason);
        xml_attribute(w, "type", run->result == RESULT_INCONCLUSIVE ? NULL : result_word(run->result));
        put_details(w, suite, index);
        xml_end(w);
    }
    xml_end(w);
    arena_clear(w->scratch);
}

static void put_operation(const XmlWriter *w, const Suite *part) {
    const Summary summary = suite_summary(part);
    if (!summary.runs) {
        return;
    }
    xml_begin(w, "testsuite");
    put_counts(w, part->classes.items[0].operation, &summary);
    xml_count_attribute(w, "skipped", summary.results[RESULT_INCONCLUSIVE]);
    for (size_t i = 0; i < part->classes.count; i++) {
        if (part->classes.items[i].run) {
            put_test(w, part, i);
        }
    }
    xml_end(w);
}

void write_junit(FILE *out, const Suite *suite, Look look) {
    const XmlWriter w = xml_open(out, look.markup);
    const Summary summary = suite_summary(suite);
    xml_begin(&w, "testsuites");
    put_counts(&w, suite->files.count ? VEC_LAST(&suite->files) : "ttf", &summary);
    for (size_t start = 0; start < suite->classes.count;) {
        const Suite part = suite_operation(suite, start);
        put_operation(&w, &part);
        start += part.classes.count;
    }
    xml_close(&w);
}
