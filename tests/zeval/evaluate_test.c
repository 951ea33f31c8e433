// Closed predicates and their truth, worked out by hand from the definitions of the toolkit.
#include "tests/fixture/schemas.h"
#include "zeval/evaluate.h"

static const char document[] =
    "\\begin{zed} [G, H] \\\\ COLOUR ::= red | green | blue \\\\"
    "SLOT ::= vacant | held \\ldata 1 \\upto 3 \\rdata \\\\"
    "TREE ::= leaf | fork \\ldata TREE \\cross TREE \\rdata \\end{zed}"
    "\\begin{schema}{Span} low, high : \\nat \\where low \\leq high \\end{schema}"
    "\\begin{zed} SHAPE ::= dot | bar \\ldata Span \\rdata \\end{zed}"
    "\\begin{zed} Cell[X] == [x : X] \\\\ Box[Y] == [Cell; y : Y | x = y] \\\\ Meet[X] == (\\lambda s : \\power "
    "(\\power X) @ \\bigcap s) \\\\ All[X] == X \\\\ Rest[X] == All \\setminus (X \\cross X) \\end{zed}";

static void expect(void **state, Truth truth, const char *const *predicates, size_t count) {
    static const char *const names[] = {"false", "true", "undefined", "unknown"};
    Theory *theory = test_theory(*state, document);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const Evaluation result =
            evaluate(test_term(theory, NULL, predicates[i]), NULL, theory_terms(theory), (Deadline){0});
        if (result.truth != truth) {
            print_error("%s is %s (%s)\n", predicates[i], names[result.truth], result.reason ? result.reason : "");
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

#define EXPECT(truth, ...)                                                                                             \
    do {                                                                                                               \
        static const char *const predicates[] = {__VA_ARGS__};                                                         \
        expect(state, truth, predicates, COUNT_OF(predicates));                                                        \
    } while (0)

static void integers_are_unbounded_and_division_rounds_down(void **state) {
    EXPECT(TRUTH_TRUE, "(-7) div 2 = -4", "7 mod (-2) = -1", "4294967296 * 4294967296 = 18446744073709551616",
           "min (ℕ ∖ {0, 1}) = 2", "max {x : ℤ | 3 * x < 10} = 3", "# (1 .. 1000000000000) = 1000000000000",
           "# (ℙ (1 .. 64)) = 18446744073709551616", "# (COLOUR ⇸ 1 .. 2) = 27", "# (COLOUR ⤖ COLOUR) = 6",
           "# (iseq COLOUR) = 16", "# SLOT = 4");
}

static void actual_parameters_reach_the_toolkit_and_inferred_instances(void **state) {
    EXPECT(TRUTH_TRUE, "⋂[{1, 2}] ∅ = {1, 2}", "(_ ⋆)[{1, 2}] {1 ↦ 2} = {1 ↦ 1, 1 ↦ 2, 2 ↦ 2}",
           "dom[ℕ, ℕ] {1 ↦ 2} = {1}", "Meet[{1, 2}] ∅ = {1, 2}", "Rest[{1, 2}] = ∅", "# Box[1 .. 3] = 3",
           "(-1, 1) ∉ (_ ≠ _)[ℕ]", "¬ (-1, 1) ∈ (_ ≠ _)[ℕ]");
    EXPECT(TRUTH_UNDEFINED, "dom[ℕ, ℕ] {-1 ↦ 2} = {-1}");
}

static void quantifiers_over_infinite_sets_are_narrowed(void **state) {
    EXPECT(TRUTH_TRUE, "∀ s : seq ℕ | s ≠ ⟨1⟩ • ((seq ℕ × {0}) ⊕ {⟨1⟩ ↦ 5}) s = 0",
           "min {a : ℕ | a .. a + 2 ⊆ {1, 2, 4, 5, 6, 7}} = 4", "∃ a : ℕ • a .. a - 1 ⊆ ∅",
           "{r : seq ℕ | ⟨1⟩ ⁀ r ∈ {⟨1, 2⟩, ⟨3⟩, ⟨1⟩}} = {⟨2⟩, ⟨⟩}");
    EXPECT(TRUTH_FALSE, "∀ s : seq ℕ • ((seq ℕ × {0}) ⊕ {⟨1, 9, 9⟩ ↦ 5}) s = 0", "∀ s : seq ℕ • s ∈ {⟨⟩, ⟨1⟩}",
           "∃ a : ℕ • a .. a + 2 ⊆ {1, 2, 4, 5}", "∃ r : seq ℕ • ⟨1⟩ ⁀ r ∈ ∅");
    EXPECT(TRUTH_UNDEFINED, "∀ s : seq ℕ • {⟨⟩ ↦ 0} s = 0");
}

static void partial_operators_are_undefined_outside_their_domains(void **state) {
    EXPECT(TRUTH_UNDEFINED, "{ x : {1 ↦ ℕ} 2 • x + 1 } ⊂ ∅", "∅ ⊆ (λ x : {1 ↦ ℕ} 2 • x)");
    EXPECT(TRUTH_UNDEFINED, "1 div 0 = 1 div 0", "{1 ↦ 2} 3 = 2", "{1 ↦ 2, 1 ↦ 3} 1 = 2", "# ℕ = 0", "# G = 0",
           "# TREE = 0", "max ℕ = 0", "head (tail ⟨1⟩) = 1", "{2 ↦ 1} ⁀ ⟨1⟩ = ⟨1⟩", "held 4 = vacant",
           "(μ x : ℕ | x < 2) = 0", "(μ x : G) ∈ G", "# {x : 0 .. 2 • 6 div x} = 2", "(λ x : ℕ • x) (-1) = 0",
           "(ℕ × ℕ) 1 = 1", "squash {1 ↦ 1, 1 ↦ 2} = ⟨1⟩", "# {x : G | true} = 1");
}

static void connectives_and_quantifiers_follow_strong_kleene_logic(void **state) {
    EXPECT(TRUTH_TRUE, "1 div 0 = 0 ∨ 1 = 1", "1 = 2 ⇒ 1 div 0 = 0", "∃ x : 0 .. 1 • 1 div x = 1",
           "(if 1 = 1 then 1 else 1 div 0) = 1", "3 ∈ {x : 0 .. 3 | 6 div x = 2}");
    EXPECT(TRUTH_FALSE, "1 div 0 = 0 ∧ 1 = 2", "∀ x : 0 .. 2 • 2 div x = 2", "∃ x : ℕ | x = 1 div 0 • x < 0");
    EXPECT(TRUTH_UNDEFINED, "1 div 0 = 0 ⇔ 1 = 2", "∀ x : 0 .. 1 • 1 div x = 1", "¬ (∃ x : ℕ • x = 1 div 0)",
           "∃ x : 1 .. 1 div 0 • false", "∃₁ x : 0 .. 1 • 1 div x = 1", "∃ x : 0 .. 1 • (x, 1 div x) = (1, 5)");
}

static void relations_and_sequences_obey_the_toolkit(void **state) {
    EXPECT(TRUTH_TRUE, "{1 ↦ 2, 2 ↦ 3} ⨾ {2 ↦ 5, 3 ↦ 6} = {1 ↦ 5, 2 ↦ 6}", "{1 ↦ 2, 2 ↦ 3} ⊕ {2 ↦ 4} = ⟨2, 4⟩",
           "{1 ↦ 2, 2 ↦ 3} \\plus = {1 ↦ 2, 1 ↦ 3, 2 ↦ 3}", "7 ↦ 7 ∈ {1 ↦ 2} \\star", "{1 ↦ 2} \\star ⦇ {1} ⦈ = {1, 2}",
           "iter 2 {1 ↦ 2, 2 ↦ 3} = {1 ↦ 3}", "iter (-1) {1 ↦ 2} = {2 ↦ 1}", "{1} ⩤ ⟨5, 6⟩ ⩥ {7} = {2 ↦ 6}",
           "rev ⟨1, 2⟩ ⁀ front ⟨3, 4⟩ = ⟨2, 1, 3⟩", "⟨4, 5, 6⟩ ↾ {4, 6} = {1, 3} ↿ ⟨4, 5, 6⟩",
           "\\dcat ⟨⟨1⟩, ⟨⟩, ⟨2, 3⟩⟩ = ⟨1, 2, 3⟩",
           "⟨2⟩ \\inseq ⟨1, 2, 3⟩ ∧ ¬ ⟨2⟩ \\prefix ⟨1, 2⟩ ∧ ⟨2⟩ \\suffix ⟨1, 2⟩", "⟨{1}, ℕ ∖ {1}⟩ \\partition ℕ",
           "¬ \\disjoint ⟨{1}, {1}⟩", "⋂ {ℕ, -1 .. 1} = {0, 1}", "⟨1, 2⟩ ⨾ (λ x : ℕ • x * x) = ⟨1, 4⟩",
           "items ⟨red, red⟩ ⊎ ⟦red, blue⟧ = {red ↦ 3, blue ↦ 1}");
}

static void infinite_functions_are_a_default_with_exceptions(void **state) {
    EXPECT(TRUTH_TRUE, "(G × {0}) ⊕ {g1 ↦ 5} ∈ G → ℕ", "ran ((ℕ × {0}) ⊕ {3 ↦ 5}) = {0, 5}",
           "(G × {0}) ⊕ {g1 ↦ 0} = G × {0}", "(G × {0}) ⊕ {g1 ↦ 1} ≠ G × {0}", "G × {0} ∉ G ↣ ℕ",
           "{g1} ⩤ (G × {0}) ∉ G → ℕ", "dom (((G × {0}) ⊕ {g1 ↦ 5}) ▷ {5}) = {g1}",
           "((G × {H × {1}}) ⊕ {g1 ↦ (H × {2})}) g1 h1 = 2", "G × {H × {1}} ∈ G → H → ℕ", "iseq ℕ₁ ⊆ ℕ ⇸ ℕ",
           "ℕ → ℕ₁ ⊆ ℙ (ℤ × ℕ)", "¬ ℕ ⇸ ℕ ⊆ seq ℕ", "{ℕ, ℕ₁ ∪ {0}} = {ℕ}", "(λ x : ℕ • x + 1) ∈ ℕ → ℕ₁",
           "(λ x : ℕ • x - 1) ∉ ℕ → ℕ");
}

static void quantifiers_over_infinite_sets_are_decided_by_representatives(void **state) {
    EXPECT(TRUTH_TRUE, "∀ x : G • ∃ y : G • x ≠ y", "∀ x : G • ((G × {0}) ⊕ {g1 ↦ 5}) x ≤ 5", "∃ x : G • x ∉ {g1, g2}",
           "∃ p : G × G • p.1 ≠ p.2 ∧ p.1 ≠ g1 ∧ p.2 ≠ g1", "∀ n : ℕ • ((ℕ × {1}) ⊕ {7 ↦ 2}) n > 0",
           "∀ n : ℕ • 2 * n + 1 > 0", "{x : G | x ≠ g1} = G ∖ {g1}", "¬ (∃₁ x : G • x ≠ g1)",
           "{x : G • if x = g1 then 1 else 2} = {1, 2}");
    EXPECT(TRUTH_FALSE, "∀ n : ℕ • ((ℕ × {1}) ⊕ {7000 ↦ 0}) n > 0", "∀ x, y : G • x = y ∨ x = g1 ∨ y = g1",
           "∀ n : ℕ • n < 1000000", "∀ n : ℤ • n * n > 0", "∀ s : seq G • # s < 2");
}

static void patterns_solve_equations_under_negation_too(void **state) {
    EXPECT(TRUTH_TRUE, "∃ Span • bar (θ Span) = bar ⦉ low == 1, high == 9 ⦊ ∧ high = 9",
           "¬ (∃ Span • bar (θ Span) = dot)", "(held ∼) (held 2) = 2", "vacant ∉ ran held",
           "{x : G • {x} ↦ x} {g1} = g1", "∀ l, r : TREE | fork (l, r) = fork (leaf, leaf) • l = r",
           "{x, y : ℕ | x + 2 * y = 4} = {(0, 2), (2, 1), (4, 0)}", "(μ n : ℕ | n * n = 49) = 7",
           "# {x, y : ℤ | x * y = 6} = 8", "∃₁ s : Span • ⟨⦉ low == 0, high == 1 ⦊⟩ = ∅ ⊕ {1 ↦ s}",
           "{a, b : ℕ; s : seq ℕ | ⟨a⟩ ⁀ s ⁀ ⟨b⟩ = ⟨1, 2, 3, 4⟩} = {(1, 4, ⟨2, 3⟩)}",
           "# {s : seq ℕ | s \\inseq ⟨1, 2⟩} = 4", "# {s : iseq ℕ | ran s = {4, 5, 6}} = 6",
           "# {s : seq COLOUR | # s ≤ 2} = 13", "# {f : G ⇸ COLOUR | dom f = {g1, g2}} = 9", "15 ∈ {x : ℕ • 2 * x + 1}",
           "14 ∉ {x : ℕ • 2 * x + 1}", "{s : ℙ ℕ | s ∪ {1} = {1, 2}} = {{2}, {1, 2}}",
           "{x : ℕ | ∃ y : ℕ • x + y = 1} = {0, 1}", "{x : {1} • {x : {x + 1} • x}} = {{2}}",
           "# {s, t : seq ℕ | s ⁀ t = ⟨1, 2⟩} = 3");
}

static void what_cannot_be_told_is_not_guessed(void **state) {
    EXPECT(TRUTH_UNKNOWN, "∀ x, y : ℕ₁ • x * x ≠ 2 * y * y", "∃ n : ℕ • n * n * n = 1000000021000000147000000343",
           "∀ s : seq G • rev (rev s) = s", "(μ n : ℕ | n * n * n = 8) = 2");
}

static void large_collections_are_listed(void **state) {
    EXPECT(TRUTH_TRUE, "# (ran (((1 .. 100000) × {0}) ⊕ (λ i : 1 .. 50000 • i))) = 50001");
}

static void an_interruption_stops_the_work(void **state) {
    Theory *theory = test_theory(*state, document);
    const atomic_bool interrupted = true;
    const Evaluation result = evaluate(test_term(theory, NULL, "∀ x : 1 .. 9 • x * x > 0"), NULL, theory_terms(theory),
                                       (Deadline){.interrupted = &interrupted});
    assert_int_equal(result.truth, TRUTH_UNKNOWN);
    assert_contains(result.reason, "time limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(integers_are_unbounded_and_division_rounds_down),
        ARENA_TEST(actual_parameters_reach_the_toolkit_and_inferred_instances),
        ARENA_TEST(quantifiers_over_infinite_sets_are_narrowed),
        ARENA_TEST(partial_operators_are_undefined_outside_their_domains),
        ARENA_TEST(connectives_and_quantifiers_follow_strong_kleene_logic),
        ARENA_TEST(relations_and_sequences_obey_the_toolkit),
        ARENA_TEST(infinite_functions_are_a_default_with_exceptions),
        ARENA_TEST(quantifiers_over_infinite_sets_are_decided_by_representatives),
        ARENA_TEST(patterns_solve_equations_under_negation_too),
        ARENA_TEST(what_cannot_be_told_is_not_guessed),
        ARENA_TEST(large_collections_are_listed),
        ARENA_TEST(an_interruption_stops_the_work),
    };
    return RUN_TESTS(tests);
}
