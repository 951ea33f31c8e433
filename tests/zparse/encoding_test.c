// Text as other systems save it, and the caret under it.
#include "tests/zparse/reading.h"
#include "zparse/document/encoding.h"

#define READ(arena, bytes) encoding_read(arena, bytes, sizeof(bytes) - 1)

static void each_byte_that_is_not_utf8_is_windows_1252(void **state) {
    assert_string_equal(READ(*state, "\x93\x80 5\x94 \xE9t\xE9 ∈ x\x92"), "“€ 5” été ∈ x’");
    assert_string_equal(READ(*state, "cut \xE2\x88"), "cut âˆ");
}

static void broken_wide_text_is_read_as_far_as_it_goes(void **state) {
    assert_string_equal(READ(*state, "\xFF\xFEx\0\x00\xD8y\0z"), "x\uFFFDy\uFFFD");
    assert_string_equal(READ(*state, "\x04\x21\x04\x47\x04\x51\x04\x42\x00\x20\x04\x34\x00\n"), "Счёт д\n");
}

static void padding_is_dropped_and_other_zeros_are_no_text(void **state) {
    assert_string_equal(READ(*state, "a short file\n\0\0\0\0\0\0\0\0\0\0\0"), "a short file\n");
    assert_string_equal(READ(*state, "a line\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"), "a line");
    assert_string_equal(READ(*state, "\n\0"), "\n");
    assert_string_equal(READ(*state, ""), "");
    assert_null(READ(*state, "a\0 stray zero"));
    assert_null(READ(*state, "a long enough line of text, then \0 and more"));
}

static void decomposed_characters_are_composed(void **state) {
    static const Example examples[] = {
        {"─ [An\u0303o]\n it == { a : Año | a =\u0338 a ∨ a ∈\u0338 ∅ }\n└", "\\power Año"}};
    assert_types(*state, examples, COUNT_OF(examples));
}

static void the_caret_counts_columns_on_the_screen(void **state) {
    assert_contains(read_messages(*state, "─ 口座 == 残高\n└", 1), "| ─ 口座 == 残高\n      |           ^~~~\n");
    assert_contains(read_messages(*state, "─ q\u0307 ==\tno\n└", 1), "\n      |        ^~\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_byte_that_is_not_utf8_is_windows_1252),
        ARENA_TEST(broken_wide_text_is_read_as_far_as_it_goes),
        ARENA_TEST(padding_is_dropped_and_other_zeros_are_no_text),
        ARENA_TEST(decomposed_characters_are_composed),
        ARENA_TEST(the_caret_counts_columns_on_the_screen),
    };
    return RUN_TESTS(tests);
}
