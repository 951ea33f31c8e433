#include "support/diagnostics.h"
#include "support/integer.h"
#include "support/map.h"
#include "support/spelling.h"
#include "tests/fixture/testing.h"

static Integer parsed(Arena *arena, const char *digits) {
    Integer number = {0};
    assert_true(integer_parse(arena, digits, &number));
    return number;
}

static void integers_grow_past_64_bits_and_come_back(void **state) {
    const Integer next = integer_add(*state, integer_of(INT64_MAX), integer_of(1));
    assert_string_equal(integer_string(*state, next), "9223372036854775808");
    assert_true(integer_is(integer_negate(*state, next), INT64_MIN));
    const Integer square = integer_multiply(*state, next, next);
    assert_string_equal(integer_string(*state, square), "85070591730234615865843651857942052864");
    assert_int_equal(integer_compare(integer_divide(*state, square, next), next), 0);
    assert_int_equal(integer_compare(parsed(*state, "-99999999999999999999"), integer_of(INT64_MIN)), -1);
}

static void division_rounds_down(void **state) {
    static const int64_t rows[][4] = {{7, 2, 3, 1}, {-7, 2, -4, 1}, {7, -2, -4, -1}, {-7, -2, 3, -1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_true(integer_is(integer_divide(*state, integer_of(rows[i][0]), integer_of(rows[i][1])), rows[i][2]));
        assert_true(integer_is(integer_modulo(*state, integer_of(rows[i][0]), integer_of(rows[i][1])), rows[i][3]));
    }
}

static void only_decimal_numerals_are_read(void **state) {
    static const char *const faulty[] = {"", "-", "1 2", "0x10", "+1", "1-"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        assert_false(integer_parse(*state, faulty[i], &(Integer){0}));
    }
    assert_true(integer_is(parsed(*state, "010"), 10));
}

static void maps_keep_every_entry_as_they_grow(void **state) {
    Map by_name = {0};
    Map by_address = {0};
    char *cells = NEW_ARRAY(*state, char, 1000);
    for (size_t i = 0; i < 1000; i++) {
        map_put_name(*state, &by_name, string_format(*state, "n%zu", i), cells + i);
        assert_true(map_add(*state, &by_address, cells + i));
    }
    for (size_t i = 0; i < 1000; i++) {
        assert_ptr_equal(map_get_name(&by_name, string_format(*state, "n%zu", i)), cells + i);
        assert_false(map_add(*state, &by_address, cells + i));
    }
    assert_null(map_get_name(&by_name, "n1000"));
}

static void a_caret_stands_under_its_place_in_characters(void **state) {
    const Source *source = source_new(*state, "a.tex", "first\n∀ x • bad\x1b\n");
    Diagnostics diagnostics = {.arena = *state};
    report_error(&diagnostics, (Span){source, 16, 3}, "%s is wrong", "bad");
    report_note(&diagnostics, (Span){0}, "try good");
    assert_string_equal(diagnostics_render(*state, &diagnostics), "a.tex:2:7: error: bad is wrong\n"
                                                                  "    2 | ∀ x • bad \n"
                                                                  "      |       ^~~\n"
                                                                  "note: try good\n");
    assert_int_equal(diagnostics.errors, 1);
}

static void only_a_close_name_is_suggested(void **state) {
    (void)state;
    Suggestion suggestion = {.written = "balacne"};
    suggestion_consider(&suggestion, "owners");
    assert_null(suggestion.best);
    suggestion_consider(&suggestion, "balances");
    suggestion_consider(&suggestion, "balance");
    assert_string_equal(suggestion.best, "balance");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(integers_grow_past_64_bits_and_come_back),
        ARENA_TEST(division_rounds_down),
        ARENA_TEST(only_decimal_numerals_are_read),
        ARENA_TEST(maps_keep_every_entry_as_they_grow),
        ARENA_TEST(a_caret_stands_under_its_place_in_characters),
        ARENA_TEST(only_a_close_name_is_suggested),
    };
    return RUN_TESTS(tests);
}
