// Random predicates that cannot count or order the members of a set D, so that they cannot tell an infinite D from
// a large finite one. Symbolic evaluation on the first must agree with listing on the second.
#include "tests/fixture/schemas.h"
#include "tests/zeval/grammar.h"
#include "zeval/evaluate.h"

enum { ROUNDS = 400 };

static const char *const rows[] = {
    "N#a#b#x#y#c#x#y#(R N)#(if P then N else N)",
    "S#D#{a}#{x, b}#D#∅[D]#(S ∪ S)#(S ∩ S)#(S ∖ S)#(dom R)#(ran R)#(R ⦇ S ⦈)#{x : S | Q}#{y : S • b}#(⋃ {S, S})",
    "R#(D × {a})#{a ↦ b, b ↦ c}#{x ↦ y}#(S × {N})#(S × S)#(R ⊕ R)#(S ⩤ R)#(S ◁ R)#(R ▷ S)#(R ⩥ S)#(R ∼)#(R ⨾ R)#"
    "(R ∪ R)#(R ∩ R)#(R ∖ R)#(id S)#(R \\plus)#(λ x : S • if Q then x else b)#{x, y : S | Q}#((D × {b}) ⊕ {N ↦ N})",
    "Q#x = y#x ≠ a#y = b#x ∈ {a, c}#(Q ∨ Q)#(Q ∧ Q)",
    "P#x = y#x ≠ a#y = b#N = N#N ∈ S#S = S#S ⊆ S#S ⊂ S#R = R#R ⊆ R#(N, N) ∈ R#R ∈ S → S#R ∈ S ⇸ S#R ∈ S ⤔ S#R ∈ S ↠ S#"
    "S ∈ ℙ₁ S#S ∈ {S, S}#\\disjoint ⟨S, S⟩#¬ (P)#(P ∨ P)#(∃ y : S • P)#(∀ x : S • P)#(∃₁ x : S • P)",
};

static Truth truth_in(Theory *theory, const char *predicate) {
    return evaluate(test_term(theory, NULL, predicate), NULL, theory_terms(theory), (Deadline){0}).truth;
}

static void infinite_sets_agree_with_large_finite_ones(void **state) {
    Theory *finite = test_theory(*state, "\\begin{zed} D ::= a | b | c | d | e | f | g | h | i | j \\end{zed}");
    Theory *const infinite[] = {
        test_theory(*state, "\\begin{zed} [D] \\end{zed}"),
        test_theory(*state, "\\begin{zed} D == \\num \\also a == 0 \\also b == 1 \\also c == 7 \\end{zed}"),
        test_theory(*state,
                    "\\begin{zed} D == \\seq \\nat \\also a == \\langle 0 \\rangle \\also b == \\langle 1 \\rangle "
                    "\\also c == \\langle 1, 2 \\rangle \\end{zed}"),
    };
    const size_t rounds = random_rounds(ROUNDS);
    size_t decided = 0;
    for (size_t round = 0; round < rounds; round++) {
        Grammar grammar = {rows, COUNT_OF(rows), round};
        Text text = {.arena = *state};
        text_put(&text, "a ∈ D ∧ b ∈ D ∧ c ∈ D ∧ ");
        text_put(&text, round % 3 ? "∃ x == a; y == c • " : "∀ x : D • ∃ y : D • ");
        grammar_write(&grammar, &text, 'P', 2 + round % 2);
        const Truth expected = truth_in(finite, text_string(&text));
        for (size_t i = 0; i < COUNT_OF(infinite) && expected != TRUTH_UNDEFINED; i++) {
            const Truth truth = truth_in(infinite[i], text_string(&text));
            if (truth != TRUTH_UNKNOWN && truth != expected) {
                fail_msg("round %zu, set %zu: %d, not %d, for %s", round, i, truth, expected, text_string(&text));
            }
            decided += truth == expected;
        }
    }
    assert_true(decided > rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(infinite_sets_agree_with_large_finite_ones)};
    return RUN_TESTS(tests);
}
