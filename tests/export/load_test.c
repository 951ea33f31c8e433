// Reading suites back. The files in tests/export/saved were written by the first release, and must always open.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "export/format.h"
#include "export/load.h"
#include "tests/fixture/testing.h"
#include "zparse/document/decode.h"

static const char *const saved[] = {"tests/export/saved/shop.json", "tests/export/saved/shop.xml"};

static const char *written(Arena *arena, const char *path, const Suite *suite) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    format_of_path(path)->write(stream, suite, (Look){.markup = suite->saved_markup});
    fclose(stream);
    const char *text = arena_string(arena, bytes);
    free(bytes);
    return text;
}

static const Suite *loaded(const char *text, Diagnostics *diagnostics) {
    char path[] = "/tmp/ttf-suite-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    const Suite *suite = suite_load(path, diagnostics);
    unlink(path);
    return suite;
}

static void assert_refused(Arena *arena, const char *text, const char *message) {
    Diagnostics diagnostics = {.arena = arena};
    assert_null(loaded(text, &diagnostics));
    assert_int_equal(diagnostics.errors, 1);
    assert_contains(diagnostics.entries.items[0].message, message);
}

static void either_saved_format_gives_the_bytes_of_both(void **state) {
    Diagnostics diagnostics = {.arena = *state};
    for (size_t from = 0; from < COUNT_OF(saved); from++) {
        const Suite *suite = suite_load(saved[from], &diagnostics);
        assert_non_null(suite);
        for (size_t to = 0; to < COUNT_OF(saved); to++) {
            const Source *file = decode_file(*state, saved[to], (Span){0}, &diagnostics);
            assert_string_equal(written(*state, saved[to], suite), file->text);
        }
    }
}

static void results_and_conjectures_survive_both_formats(void **state) {
    static const char *const texts[] = {
        "{\"format\": 1, \"markup\": \"unicode\", \"cut_short\": \"timeout\", \"classes\": [{\"operation\": \"Op\", "
        "\"name\": \"Op_1\", \"negative\": true, \"case_of\": \"Op_0\", \"case\": {}, \"run\": {\"result\": "
        "\"failed\", "
        "\"reason\": \"a<b\", \"reply\": \"{}\", \"after\": {\"x\": {\"z\": \"1\", \"value\": 1}}, \"violated\": "
        "[{\"z\": \"x > 1\", \"role\": \"effect\"}], \"stderr\": [\"  one\", \"\", \"two\"]}}]}",
        "{\"format\": 1, \"command\": \"prove\", \"conjectures\": [{\"name\": \"c\", \"file\": \"c.tex\", \"line\": 3, "
        "\"status\": \"refuted\", \"case\": {\"hidden\": {\"n\": {\"z\": \"0\", \"value\": 0}}}}]}",
    };
    static const char *const kept[] = {"\"stderr\": [\"  one\", \"\", \"two\"]", "\"line\": 3"};
    Diagnostics diagnostics = {.arena = *state};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Suite *suite = loaded(texts[i], &diagnostics);
        const char *json = written(*state, "a.json", suite);
        assert_contains(json, kept[i]);
        assert_string_equal(written(*state, "a.json", loaded(written(*state, "a.xml", suite), &diagnostics)), json);
    }
}

static void a_class_without_its_parent_goes_under_a_root(void **state) {
    Diagnostics diagnostics = {.arena = *state};
    const Suite *suite =
        loaded("{\"format\": 1, \"later\": [1], \"classes\": [{\"operation\": \"Op\", \"name\": \"t\", "
               "\"parent\": \"gone\", \"case\": {\"inputs\": {\"n\": {\"value\": 3}}}}]}",
               &diagnostics);
    assert_int_equal(suite->classes.count, 2);
    assert_string_equal(suite->classes.items[1].parent, "Op_VIS");
    assert_string_equal(suite->classes.items[1].outcome.example->parts[PART_INPUT].items[0]->plain, "3");
}

static void a_faulty_file_is_refused_with_its_line(void **state) {
    assert_refused(*state, "", "neither JSON nor XML");
    assert_refused(*state, "{}", ":1: this is not a suite");
    assert_refused(*state, "{\"format\": 2}", "has format 2");
    assert_refused(*state, "{\"format\": 1, \"classes\": [\n{\"name\": \"a\"}]}", ":2: \"operation\" is missing");
    assert_refused(*state, "{\"format\": 1, \"classes\": [\n\n{\"name\":\n ?", ":4: this is not JSON");
    assert_refused(*state, "{\"format\": 1, \"classes\": [7]}", "must be a list of objects");
    assert_refused(*state, "{\"format\": 1", "ends early");
    assert_refused(*state, "{\"format\": 1} {", "more after the end");
    assert_refused(*state, "<html/>", "starts with <html>");
    assert_refused(*state, "<suite format='1'>\n<class></suite>", ":2: this is not well-formed XML");
    assert_refused(*state, "<!DOCTYPE suite [<!ENTITY a 'b'>]><suite format='1'/>", "no DOCTYPE");
    assert_refused(*state, "<suite format='1'>\n<class operation='a' name='b' status='fine'/></suite>",
                   ":2: \"status\" cannot be \"fine\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(either_saved_format_gives_the_bytes_of_both),
        ARENA_TEST(results_and_conjectures_survive_both_formats),
        ARENA_TEST(a_class_without_its_parent_goes_under_a_root),
        ARENA_TEST(a_faulty_file_is_refused_with_its_line),
    };
    return RUN_TESTS(tests);
}
