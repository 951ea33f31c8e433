// The value analysis on small examples. agreement_test.c checks its soundness at random.
#include "tests/fixture/schemas.h"
#include "zeval/analysis.h"

static const char document[] = "\\begin{zed} [G] \\\\ COLOUR ::= red | green | blue \\end{zed}";
static const char declarations[] = "x, y : ℤ; n : ℕ; c, d : COLOUR; g : G; a, b : ℙ G; f : G ⇸ 1 .. 5; s : seq G";

static const Analysis *analysis_of(Theory *theory, const Analysis *parent, const char *predicate) {
    const Template *template = test_template(theory, declarations, predicate);
    return analyse(parent, &template->conjuncts, theory_terms(theory), theory_arena(theory));
}

static void refutes_by_each_of_its_domains(void **state) {
    static const char *const empty[] = {
        "n + 1 < x ∧ x < 2",
        "x < y ∧ y ≤ x",
        "x = 2 * y ∧ x mod 4 = 1",
        "c ≠ red ∧ c ≠ green ∧ d = c ∧ d ≠ blue",
        "(c = red ⇒ n > 5) ∧ c ∉ {green, blue} ∧ n < 3",
        "a ⊂ b ∧ # b ≤ # {g} ∧ a ≠ ∅",
        "g ∈ a ∧ a ⊆ b ∧ g ∉ b",
        "g ∈ dom f ∧ f = ∅",
        "f g > 5",
        "f g = 1 ∧ g ∉ dom f",
        "s = ⟨⟩ ∧ head s = g",
        "n ∈ dom s ∧ n < 1",
        "a ∩ b ≠ ∅ ∧ b = ∅",
        "g ∈ dom f ∧ dom f ∩ dom {g ↦ 1} = ∅",
        "a ∩ {g} ≠ ∅ ∧ ¬ {g} ⊆ a",
        "g ∉ dom f ∧ f ≠ ∅ ∧ f ⊆ {g ↦ 1}",
        "g ∉ dom f ∧ f = f ∪ {g ↦ 1}",
        "# a ≤ 9 ∧ g ∈ a ∧ # (a ∖ {g}) = 9",
        "# f ≤ 9 ∧ g ∈ dom f ∧ # ({g} ⩤ f) = 9",
        "dom ({g} ⩤ f) = ∅ ∧ {g} ⊂ dom f",
        "dom ({g} ⩤ f) ≠ ∅ ∧ dom f = {g}",
        "n ∈ f ⦇ {g} ⦈ ∧ g ∉ dom f",
    };
    Theory *theory = test_theory(*state, document);
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        if (!analysis_refutes(analysis_of(theory, NULL, empty[i]))) {
            fail_msg("not refuted: %s", empty[i]);
        }
    }
}

static void names_only_the_conjuncts_that_clash(void **state) {
    Theory *theory = test_theory(*state, document);
    const Conjuncts clash = analysis_clash(analysis_of(theory, NULL, "x > 3 ∧ c = red ∧ y = x ∧ y < 0"), *state);
    assert_int_equal(clash.count, 3);
    assert_string_equal(test_string(theory, clash.items[1].term), "y = x");
}

static void children_leave_their_parent_unchanged(void **state) {
    Theory *theory = test_theory(*state, document);
    const Analysis *parent = analysis_of(theory, NULL, "x < y ∧ y < 3");
    assert_true(analysis_refutes(analysis_of(theory, parent, "x = 2")));
    assert_false(analysis_refutes(analysis_of(theory, parent, "x = 1")));
    assert_false(analysis_refutes(analysis_of(theory, parent, "x = 0")));
}

static void yields_facts_that_no_single_conjunct_states(void **state) {
    Theory *theory = test_theory(*state, document);
    const DerivedFacts facts = analysis_facts(analysis_of(theory, NULL, "x < y ∧ y < 3"), theory_terms(theory), *state);
    assert_int_equal(facts.count, 1);
    assert_string_equal(test_string(theory, facts.items[0].term), "x \\leq 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(refutes_by_each_of_its_domains),
        ARENA_TEST(names_only_the_conjuncts_that_clash),
        ARENA_TEST(children_leave_their_parent_unchanged),
        ARENA_TEST(yields_facts_that_no_single_conjunct_states),
    };
    return RUN_TESTS(tests);
}
