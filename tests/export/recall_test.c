// A saved case, and plain values, as terms again.
#include "export/load.h"
#include "suite/recall.h"
#include "tests/fixture/schemas.h"
#include "zeval/witness.h"
#include "zparse/document/decode.h"

typedef struct {
    Theory *theory;
    const Template *template;
    Case example;
} Shop;

static Shop shop(Arena *arena) {
    Diagnostics diagnostics = {.arena = arena};
    Theory *theory =
        test_theory(arena, decode_file(arena, "tests/export/saved/shop.tex", (Span){0}, &diagnostics)->text);
    const Suite *suite = suite_load("tests/export/saved/shop.xml", &diagnostics);
    return (Shop){theory, schema_template(theory, test_schema(theory, "Sell"), arena),
                  *suite->classes.items[1].outcome.example};
}

static Truth truth_of_case(const Shop *s, Arena *arena) {
    const RecalledCase recalled = recall_case(s->theory, s->template, &s->example, arena);
    assert_null(recalled.fault);
    return judge(s->template, &recalled.candidate, terms_new(arena, theory_terms(s->theory)), (Deadline){0}).truth;
}

// The first value of a part, as this plain form or else this Z.
static void replace(Shop *s, Part part, const char *plain, const char *z, Arena *arena) {
    const Entry **entry = &s->example.parts[part].items[0];
    *entry = arena_copy(arena, &(Entry){(*entry)->name, {{z, z}}, plain}, 1, sizeof **entry);
}

static void a_saved_case_satisfies_its_operation(void **state) {
    Shop s = shop(*state);
    assert_int_equal(truth_of_case(&s, *state), TRUTH_TRUE);
    replace(&s, PART_AFTER, "[[\"bag\", 1], [\"item2\", 3]]", "", *state);
    assert_int_equal(truth_of_case(&s, *state), TRUTH_FALSE);
}

static void z_and_plain_forms_name_the_same_elements(void **state) {
    Shop s = shop(*state);
    replace(&s, PART_AFTER, NULL, "\\{ item2 \\mapsto 2, bag \\mapsto 1 \\}", *state);
    assert_int_equal(truth_of_case(&s, *state), TRUTH_TRUE);
    replace(&s, PART_AFTER, NULL, "\\{ item1 \\mapsto 2, bag \\mapsto 1 \\}", *state);
    assert_int_equal(truth_of_case(&s, *state), TRUTH_FALSE);
}

static void a_value_of_another_type_is_a_fault_with_its_path(void **state) {
    static const char *const rows[][2] = {
        {"3", "price must be an array, and is 3"},
        {"[[\"bag\", 1.5]]", "price[0][1] must be an integer, and is 1.5"},
        {"[[\"bag\", 1], [7, 1]]", "price[1][0] must be a string that names a member of ITEM, and is 7"},
        {"[[\"bag\"]]", "price[0] must be an array of 2 parts, and is [\"bag\"]"},
        {"[[\"bag\", 1], [\"bag\", 1]]", "price is a set, and lists [\"bag\", 1] twice"},
    };
    Shop s = shop(*state);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        replace(&s, PART_STATE, rows[i][0], "", *state);
        assert_string_equal(recall_case(s.theory, s.template, &s.example, *state).fault, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_saved_case_satisfies_its_operation),
        ARENA_TEST(z_and_plain_forms_name_the_same_elements),
        ARENA_TEST(a_value_of_another_type_is_a_fault_with_its_path),
    };
    return RUN_TESTS(tests);
}
