// The enumerator alone: what it finds, what it proves, and what it leaves open.
#include "solvers/enumerate.h"
#include "support/tunables.h"
#include "tests/fixture/schemas.h"

static const char document[] = "\\begin{zed} [G, H] \\\\ COLOUR ::= red | green | blue \\end{zed}";

static Verdict verdict_on(void **state, const char *declarations, const char *predicate) {
    Theory *theory = test_theory(*state, document);
    return enumerate(test_template(theory, declarations, predicate), TUNE_ENUMERATION_STEPS / 10, theory_terms(theory),
                     (Deadline){0});
}

static void finds_cases_among_small_values_and_numerals(void **state) {
    static const char *const templates[][2] = {
        {"x, y : ℕ", "x * y = 12 ∧ x > y ∧ y > 1"},
        {"x : ℤ", "x > 9999 ∧ x mod 7 = 0"},
        {"f, f' : G ⇸ ℕ; g : G; n : ℕ₁", "g ∈ dom f ∧ n > f g ∧ f' = f ⊕ {g ↦ n}"},
        {"f : G ⇸ ℕ; h : G ⇸ H; k : ℙ G", "dom f = dom h ∧ k ⊂ dom f ∧ # k = 2"},
        {"s : seq G; g : G", "# s > 300 ∧ g ∉ ran s"},
        {"s, t : iseq ℕ", "s \\prefix t ∧ # s = 2 ∧ s ≠ t"},
        {"f : G → ℕ; a, b : G", "f a < f b"},
        {"f : G ⤖ COLOUR", "true"},
        {"f : ℕ ⇸ ℕ; p : ℕ × ℕ", "f 70 = 1 ∧ f 80 = 2 ∧ f 90 = 3 ∧ p.2 = f 70 + 1000"},
        {"r : G ↔ G; g : G", "g ↦ g ∈ r \\plus ∧ g ↦ g ∉ r"},
    };
    for (size_t i = 0; i < COUNT_OF(templates); i++) {
        if (verdict_on(state, templates[i][0], templates[i][1]).status != STATUS_COVERED) {
            fail_msg("no case for %s", templates[i][1]);
        }
    }
}

static void proves_emptiness_by_exhausting_finite_sets(void **state) {
    const Verdict verdict = verdict_on(state, "s : seq G; c, d : COLOUR; x : 1 .. 9", "c ≠ d ∧ x * x = 50");
    assert_int_equal(verdict.status, STATUS_INFEASIBLE);
    assert_int_equal(verdict.clash.count, 2);
}

static void proves_nothing_by_sampling(void **state) {
    assert_int_equal(verdict_on(state, "x : ℕ", "x * x * x = 1000000021000000147000000343").status, STATUS_UNKNOWN);
}

static void proves_nothing_that_depends_on_a_given_sets_size(void **state) {
    assert_int_equal(verdict_on(state, "x : 1 .. 2", "# G = 40 + x").status, STATUS_UNKNOWN);
    const Verdict verdict = verdict_on(state, "x : G", "∀ y : G • y = x");
    assert_int_equal(verdict.status, STATUS_COVERED);
    assert_int_equal(verdict.witness->carriers.items[0].size, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(finds_cases_among_small_values_and_numerals),
        ARENA_TEST(proves_emptiness_by_exhausting_finite_sets),
        ARENA_TEST(proves_nothing_by_sampling),
        ARENA_TEST(proves_nothing_that_depends_on_a_given_sets_size),
    };
    return RUN_TESTS(tests);
}
