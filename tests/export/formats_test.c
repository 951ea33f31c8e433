// The formats, on a suite that is put together by hand.
#include <jansson.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

#include "export/format.h"
#include "export/legible.h"
#include "tests/fixture/testing.h"

static const char awkward_name[] = "a<b>&\"c\"\033[2J\xFF.tex";
static const char awkward_name_written[] = "a<b>&\"c\"\uFFFD[2J\uFFFD.tex";

static const Entry *entry(Arena *arena, const char *name, const char *z) {
    return arena_copy(arena, &(Entry){name, {{z, z}}, z}, 1, sizeof(Entry));
}

static SuiteClass leaf(Arena *arena, const char *name, const char *predicate, Outcome outcome) {
    SuiteClass class = {"Op", name, "Op_VIS", "SP", .is_leaf = true, .outcome = outcome};
    VEC_PUSH(arena, &class.predicate, (Formula){{predicate, predicate}});
    return class;
}

// One class of each status but pruned, from a file of this name.
static Suite sample(Arena *arena, const char *file) {
    Case *example = NEW(arena, Case);
    VEC_PUSH(arena, &example->parts[PART_STATE], entry(arena, "x", "1"));
    VEC_PUSH(arena, &example->parts[PART_STATE], entry(arena, "y", "5"));
    VEC_PUSH(arena, &example->parts[PART_AFTER], entry(arena, "x", "2"));
    VEC_PUSH(arena, &example->parts[PART_AFTER], entry(arena, "y", "5"));
    Outcome empty = {.status = STATUS_INFEASIBLE, .reason = "its predicate contradicts line 4"};
    VEC_PUSH(arena, &empty.clash, (Citation){{{"x \\in \\nat", "x ∈ ℕ"}}, ROLE_INVARIANT, {file, 4}, "State"});
    VEC_PUSH(arena, &empty.clash, (Citation){.z = {{"x < 0", "x < 0"}}, .role = ROLE_TACTIC});
    Suite suite = {.kind = SUITE_TESTS};
    VEC_PUSH(arena, &suite.files, file);
    VEC_PUSH(arena, &suite.classes, (SuiteClass){"Op", "Op_VIS", .outcome = {.status = STATUS_COVERED}});
    VEC_PUSH(arena, &suite.classes, leaf(arena, "Op_SP_1", "x < 0", empty));
    VEC_PUSH(arena, &suite.classes,
             leaf(arena, "Op_SP_2", "x > 0", (Outcome){.status = STATUS_COVERED, .example = example}));
    VEC_PUSH(arena, &suite.classes, leaf(arena, "Op_SP_3", "x = 0", (Outcome){.reason = "out of time"}));
    return suite;
}

static const char *written(Arena *arena, const char *path, const Suite *suite, size_t width) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    const Format *format = format_of_path(path);
    format->write(stream, suite, (Look){format->markup, false, width});
    fclose(stream);
    const char *text = arena_string(arena, bytes);
    free(bytes);
    return text;
}

static void text_is_a_tree_with_a_summary(void **state) {
    const Suite suite = sample(*state, "op.tex");
    assert_string_equal(written(*state, "suite.txt", &suite, 120),
                        "Op\n"
                        "├─ ✗ Op_SP_1  x < 0  infeasible: contradicts x ∈ ℕ (line 4)\n"
                        "├─ ✓ Op_SP_2  x > 0\n"
                        "│    state    x = 1; y = 5\n"
                        "│    after    x′ = 2; the rest unchanged\n"
                        "└─ ? Op_SP_3  x = 0  unknown: out of time\n"
                        "\n"
                        "1 test case for 1 operation\n"
                        "Classes: 1 covered, 1 infeasible, 1 unknown\n"
                        "Coverage: 50.0% of the classes that may be feasible (1 of 2)\n");
}

static void text_wraps_under_its_margin(void **state) {
    const Suite suite = sample(*state, "op.tex");
    const char *text = written(*state, "suite.txt", &suite, 45);
    assert_contains(text, "├─ ✗ Op_SP_1  x < 0\n│    infeasible: contradicts x ∈ ℕ (line 4)\n");
    assert_contains(text, "may be\n  feasible (1 of 2)\n");
}

static void json_keeps_users_text_as_text(void **state) {
    const Suite suite = sample(*state, awkward_name);
    json_t *json = json_loads(written(*state, "suite.json", &suite, 0), 0, NULL);
    assert_string_equal(json_string_value(json_array_get(json_object_get(json, "files"), 0)), awkward_name_written);
    assert_int_equal(json_array_size(json_object_get(json, "classes")), 4);
    json_decref(json);
}

static void xml_keeps_users_text_as_text(void **state) {
    const Suite suite = sample(*state, awkward_name);
    const char *text = written(*state, "SUITE.XML", &suite, 0);
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, 0);
    assert_non_null(document);
    xmlChar *file = xmlNodeGetContent(xmlFirstElementChild(xmlDocGetRootElement(document)));
    assert_string_equal((const char *)file, awkward_name_written);
    xmlFree(file);
    xmlFreeDoc(document);
}

static void only_illegible_bytes_are_replaced(void **state) {
    assert_string_equal(legible(*state, "é ∀ 𝔽"), "é ∀ 𝔽");
    assert_string_equal(legible(*state, "\xC0\xAF"), "\uFFFD\uFFFD");           // overlong
    assert_string_equal(legible(*state, "\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD"); // a surrogate
    assert_string_equal(legible(*state, "\xEF\xBF\xBE"), "\uFFFD\uFFFD\uFFFD"); // U+FFFE
    assert_string_equal(legible(*state, "x\xE2\x88"), "x\uFFFD\uFFFD");         // cut off
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(text_is_a_tree_with_a_summary),     ARENA_TEST(text_wraps_under_its_margin),
        ARENA_TEST(json_keeps_users_text_as_text),     ARENA_TEST(xml_keeps_users_text_as_text),
        ARENA_TEST(only_illegible_bytes_are_replaced),
    };
    return RUN_TESTS(tests);
}
