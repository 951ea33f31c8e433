// Quantifiers over pairs of positions in long sequences, against two plain loops.
#include "support/hash.h"
#include "tests/fixture/schemas.h"
#include "zeval/evaluate.h"

enum { LENGTH = 36, SEQUENCES = 12 };

static const char *const signs[] = {"<", "≤", "=", "≠", "≥", ">"};

static bool compares(size_t sign, int a, int b) {
    const bool truths[] = {(a < b), a <= b, a == b, a != b, a >= b, (a > b)};
    return truths[sign];
}

static Truth truth_of_text(Theory *theory, const char *predicate) {
    return evaluate(test_term(theory, NULL, predicate), NULL, theory_terms(theory), (Deadline){0}).truth;
}

// Rising, level or falling, and in the later ones with one item changed. It counts from 1.
static const char *make_sequence(Arena *arena, size_t seed, int *items) {
    const int slope = (int)(seed % 3) - 1;
    const uint64_t chance = hash_mix(seed, 1);
    Strings texts = {0};
    for (int i = 1; i <= LENGTH; i++) {
        const bool is_changed = seed >= 3 && chance % LENGTH + 1 == (uint64_t)i;
        items[i] = 100 + slope * i + (is_changed ? (int)(chance / LENGTH % 5) - 2 : 0);
        VEC_PUSH(arena, &texts, string_format(arena, "%d", items[i]));
    }
    return string_format(arena, "⟨%s⟩", string_join(arena, &texts, ", "));
}

typedef struct {
    bool all;
    bool some;
} Outcome;

static Outcome by_loops(const int *items, size_t position_sign, size_t item_sign, int parity) {
    Outcome outcome = {.all = true};
    for (int i = 1; i <= LENGTH; i++) {
        for (int j = 1; j <= LENGTH; j++) {
            if (compares(position_sign, i, j) && j % 2 != parity) {
                outcome.all &= compares(item_sign, items[i], items[j]);
                outcome.some |= compares(item_sign, items[i], items[j]);
            }
        }
    }
    return outcome;
}

static void expect(Theory *theory, const char *sequence, const char *predicate, bool truth) {
    const char *whole = string_format(theory_arena(theory), "∃ s : {%s} • %s", sequence, predicate);
    if (truth_of_text(theory, whole) != (truth ? TRUTH_TRUE : TRUTH_FALSE)) {
        fail_msg("%s should be %s", whole, truth ? "true" : "false");
    }
}

static void every_pair_of_comparisons_agrees_with_loops(void **state) {
    static const char *const ranges[] = {"i + 1 .. # s", "i .. # s", "i .. i", NULL, "1 .. i", "1 .. i - 1"};
    Arena *arena = *state;
    Theory *theory = test_theory(arena, "\\begin{zed} [G] \\end{zed}");
    for (size_t n = 0; n < SEQUENCES * COUNT_OF(signs) * COUNT_OF(signs); n++) {
        int items[LENGTH + 1];
        const char *s = make_sequence(arena, n / COUNT_OF(signs) / COUNT_OF(signs), items);
        const size_t p = n % COUNT_OF(signs);
        const size_t k = n / COUNT_OF(signs) % COUNT_OF(signs);
        const Outcome plain = by_loops(items, p, k, -1);
        expect(theory, s, string_format(arena, "∀ i, j : dom s | i %s j • s i %s s j", signs[p], signs[k]), plain.all);
        expect(theory, s, string_format(arena, "∃ j, i : dom s • i %s j ∧ s i %s s j", signs[p], signs[k]), plain.some);
        expect(
            theory, s,
            string_format(arena, "∀ i : dom s • ∀ j : dom s | j mod 2 = 1 • i %s j ⇒ s i %s s j", signs[p], signs[k]),
            by_loops(items, p, k, 0).all);
        if (ranges[p]) {
            expect(theory, s, string_format(arena, "∀ i : dom s • ∀ j : %s • s i %s s j", ranges[p], signs[k]),
                   plain.all);
        }
    }
}

static void a_long_sequence_is_judged(void **state) {
    Theory *theory = test_theory(*state, "\\begin{zed} [G] \\end{zed}");
    const char *squares = "{i : 1 .. 30000 • i ↦ i * i}";
    const char *dented = "{i : 1 .. 30000 • i ↦ i * i} ⊕ {29999 ↦ 4}";
    const char *sorted = "∀ i, j : dom s | i < j • s i ≤ s j";
    const char *distinct = "∀ i, j : dom s • s i = s j ⇒ i = j";
    expect(theory, squares, sorted, true);
    expect(theory, squares, distinct, true);
    expect(theory, dented, sorted, false);
    expect(theory, dented, distinct, false);
}

static void an_item_without_a_value_is_not_passed_over(void **state) {
    Theory *theory = test_theory(*state, "\\begin{zed} [G] \\end{zed}");
    assert_int_equal(truth_of_text(theory, "∀ i, j : 0 .. 50 | i < j • 100 div i ≥ 100 div j"), TRUTH_UNDEFINED);
    assert_int_equal(truth_of_text(theory, "∀ i, j : 0 .. 50 | i < j • 100 div i > 100 div j"), TRUTH_FALSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_pair_of_comparisons_agrees_with_loops),
        ARENA_TEST(a_long_sequence_is_judged),
        ARENA_TEST(an_item_without_a_value_is_not_passed_over),
    };
    return RUN_TESTS(tests);
}
