// What queries say, and how models are read back. No solver runs here.
#include <string.h>

#include "embed/embed.h"
#include "tests/fixture/schemas.h"

static const char document[] = "\\begin{zed} [K] \\\\ Reply ::= none | some \\ldata \\nat \\rdata \\end{zed}";

static const Encoding exact = {.is_exact = true};
static const Encoding one_point = {.kind = SLOTS_POINTS, .slots = 1};
static const Encoding one_run = {.kind = SLOTS_RUNS, .slots = 1};
static const Encoding one_wide = {.kind = SLOTS_WIDE, .slots = 1};

static Query query_of(Theory *theory, const char *declarations, const char *predicate, Encoding encoding) {
    const Template *template = test_template(theory, declarations, predicate);
    const Query query = embed(template, encoding, 7, theory_terms(theory), (Deadline){0}, theory_arena(theory));
    assert_non_null(query.script);
    return query;
}

// The unknowns of a value come in the order in which it is written; those of a list's guards come first.
static bool read_model(Theory *theory, const char *declaration, Encoding encoding, const int64_t *model, size_t count,
                       Candidate *candidate) {
    const Query query = query_of(theory, declaration, "true", encoding);
    assert_int_equal(query.unknowns.count, count);
    Integer *values = NEW_ARRAY(theory_arena(theory), Integer, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = integer_of(model[i]);
    }
    return query_candidate(&query, values, theory_terms(theory), candidate);
}

static void models_become_short_terms(void **state) {
    static const struct {
        const char *declaration;
        const Encoding *encoding;
        size_t count;
        int64_t model[5];
        const char *value;
    } rows[] = {
        {"x : Reply", &one_point, 2, {1, 5}, "some~5"},
        {"x : Reply", &one_point, 2, {0, 5}, "none"},
        {"x : \\power \\num", &one_run, 2, {3, 5}, "\\{ 3, 4, 5 \\}"},
        {"x : \\power \\num", &one_run, 2, {3, 900}, "3 \\upto 900"},
        {"x : \\seq \\num", &one_run, 2, {2, 8}, "\\langle 8, 8 \\rangle"},
        {"x : \\num \\pfun \\num", &one_run, 3, {1, 1024, 6}, "(1 \\upto 1024) \\cross \\{ 6 \\}"},
        {"x : \\num \\pfun \\num", &one_wide, 4, {1, 50, 4, 5}, "\\{ i : 1 \\upto 50 @ i \\mapsto i + 3 \\}"},
        {"x : \\nat \\fun \\num",
         &one_point,
         4,
         {9, 1, 2, 3},
         "(\\nat \\cross \\{ 9 \\}) \\oplus \\{ 2 \\mapsto 3 \\}"},
    };
    Theory *theory = test_theory(*state, document);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Candidate candidate;
        assert_true(
            read_model(theory, rows[i].declaration, *rows[i].encoding, rows[i].model, rows[i].count, &candidate));
        assert_int_equal(candidate.carriers.count, 0);
        assert_string_equal(test_string(theory, candidate.assignments.items[0].value),
                            test_string(theory, test_term(theory, NULL, rows[i].value)));
    }
}

static void a_total_function_makes_its_given_set_finite(void **state) {
    Theory *theory = test_theory(*state, document);
    Candidate candidate;
    assert_true(read_model(theory, "x : K \\fun \\num", one_point, (int64_t[]){1, 4, 5, 2}, 4, &candidate));
    assert_int_equal(candidate.carriers.count, 1);
    assert_int_equal(candidate.carriers.items[0].size, 2);
    assert_int_equal(candidate.assignments.items[0].value->count, 2);
}

static void a_model_that_cannot_be_written_is_refused(void **state) {
    Theory *theory = test_theory(*state, document);
    Candidate candidate;
    assert_false(read_model(theory, "x : \\power K", one_wide, (int64_t[]){0, 1000000000}, 2, &candidate));
    assert_false(read_model(theory, "x : Reply", one_point, (int64_t[]){2, 0}, 2, &candidate));
}

static void quantifiers_over_runs_are_removed(void **state) {
    Theory *theory = test_theory(*state, document);
    const char *sorted = "\\# s = 500 \\land (\\forall i, j : \\dom s | i < j @ s~i \\leq s~j)";
    assert_false(
        query_of(theory, "s : \\seq \\nat", sorted, (Encoding){.kind = SLOTS_WIDE, .slots = 2}).has_quantifiers);
}

static void a_proof_keeps_quantifiers_only_on_request(void **state) {
    Theory *theory = test_theory(*state, document);
    const Query kept =
        query_of(theory, "A, B : \\power K", "A \\subset B", (Encoding){.is_exact = true, .keeps_quantifiers = true});
    assert_true(kept.has_quantifiers);
    assert_contains(kept.script, "(declare-sort U7_");
    assert_false(query_of(theory, "A, B : \\power K", "A \\subset B", exact).has_quantifiers);
}

static void a_proof_takes_a_shape_only_from_a_conjunct(void **state) {
    Theory *theory = test_theory(*state, document);
    Template template = *test_template(theory, "f : K \\pfun \\num", "\\ran f = \\{ 1 \\}");
    const Query declared = embed(&template, exact, 0, theory_terms(theory), (Deadline){0}, *state);
    assert_int_equal(declared.selectors.count, 2);
    assert_null(declared.selectors.items[0]);
    assert_non_null(declared.selectors.items[1]);
    assert_contains(declared.script, "(U0_2) Int)");

    template.conjuncts = (Conjuncts){.items = template.conjuncts.items + 1, .count = 1};
    const Query undeclared = embed(&template, exact, 0, theory_terms(theory), (Deadline){0}, *state);
    assert_null(strstr(undeclared.script, "(U0_2) Int)"));
    assert_contains(undeclared.script, "(U0_2 Int) Bool)");
}

static void what_is_left_unknown_is_named(void **state) {
    Theory *theory = test_theory(*state, document);
    assert_contains(query_of(theory, "r : K \\rel K", "r \\plus = r", exact).gap, "a transitive closure at line 1");
    assert_null(query_of(theory, "r : K \\rel K", "r \\plus = r", one_point).gap);
}

static void a_translation_stops_when_interrupted(void **state) {
    Theory *theory = test_theory(*state, document);
    const Template *template = test_template(theory, "r : K \\rel K", "\\# (r \\plus \\comp r) = 9");
    const atomic_bool interrupted = true;
    const Query query = embed(template, (Encoding){.kind = SLOTS_POINTS, .slots = 16}, 0, theory_terms(theory),
                              (Deadline){.interrupted = &interrupted}, *state);
    assert_null(query.script);
    assert_non_null(query.gap);
}

static void numbers_alone_need_a_short_ladder(void **state) {
    Theory *theory = test_theory(*state, document);
    const Encodings ladder = embed_ladder(test_template(theory, "n : \\nat", "n > 3"), *state);
    Strings names = {0};
    FOR_EACH (encoding, &ladder) {
        VEC_PUSH(*state, &names, encoding_name(*encoding, *state));
    }
    assert_string_equal(string_join(*state, &names, ", "), "points k=2, exact");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(models_become_short_terms),
        ARENA_TEST(a_total_function_makes_its_given_set_finite),
        ARENA_TEST(a_model_that_cannot_be_written_is_refused),
        ARENA_TEST(quantifiers_over_runs_are_removed),
        ARENA_TEST(a_proof_keeps_quantifiers_only_on_request),
        ARENA_TEST(a_proof_takes_a_shape_only_from_a_conjunct),
        ARENA_TEST(what_is_left_unknown_is_named),
        ARENA_TEST(a_translation_stops_when_interrupted),
        ARENA_TEST(numbers_alone_need_a_short_ladder),
    };
    return RUN_TESTS(tests);
}
