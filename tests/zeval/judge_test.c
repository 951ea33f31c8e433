// The judge: what it accepts, what it fills in, and how it writes values.
#include "template/build.h"
#include "tests/fixture/schemas.h"
#include "zeval/witness.h"

static const char document[] =
    "\\begin{zed} [G] \\end{zed}"
    "\\begin{axdef} fact : \\nat \\fun \\nat \\where"
    "  \\forall n : \\nat @ fact~n = \\IF n = 0 \\THEN 1 \\ELSE n * fact~(n - 1) \\end{axdef}"
    "\\begin{axdef} rank : \\nat \\fun \\nat \\where \\forall i, j : \\nat | i < j @ rank~i < rank~j \\end{axdef}"
    "\\begin{axdef} seal : \\power \\nat \\inj G \\end{axdef}"
    "\\begin{axdef} limit : \\nat \\end{axdef}"
    "\\begin{zed} SLOT ::= vacant | held \\ldata 0 \\upto limit \\rdata \\end{zed}";

typedef struct {
    Theory *theory;
    const Template *template;
    Candidate candidate;
} Trial;

static Trial trial_of(void **state, const char *declarations, const char *predicate) {
    Theory *theory = test_theory(*state, document);
    return (Trial){.theory = theory, .template = test_template(theory, declarations, predicate)};
}

static size_t position_of(const Trial *trial, const char *name) {
    size_t i = 0;
    while (!string_equal(trial->template->variables.items[i].symbol->name, name)) {
        assert_true(++i < trial->template->variables.count);
    }
    return i;
}

static void assign(Trial *trial, const char *name, const char *value) {
    Arena *arena = theory_arena(trial->theory);
    const Term *equation =
        test_term(trial->theory, &trial->template->variables, string_format(arena, "%s = %s", name, value));
    VEC_PUSH(arena, &trial->candidate.assignments, (Assignment){equation->args[0], equation->args[1]});
}

static Judgement verdict_on(const Trial *trial) {
    return judge(trial->template, &trial->candidate, theory_terms(trial->theory), (Deadline){0});
}

static const char *shown(const Trial *trial, const char *name) {
    const Judgement judgement = verdict_on(trial);
    assert_int_equal(judgement.truth, TRUTH_TRUE);
    return test_string(trial->theory, judgement.witness->values.items[position_of(trial, name)].term);
}

static void names_the_conjunct_that_fails(void **state) {
    Trial trial = trial_of(state, "x : ℤ", "10 div x > 0 ∧ x < 5");
    assign(&trial, "x", "7");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_FALSE);
    assert_string_equal(test_string(trial.theory, verdict_on(&trial).failed->term), "x < 5");
    assign(&trial, "x", "0");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_UNDEFINED);
    assert_contains(verdict_on(&trial).reason, "a divisor is 0");
}

static void computes_what_equations_fix(void **state) {
    Trial trial = trial_of(state, "a, b, c : ℕ; s : seq ℕ", "s = ⟨b, c⟩ ∧ c = b * 2 ∧ b = a + 1");
    assign(&trial, "a", "4");
    assert_string_equal(shown(&trial, "s"), "\\langle 5, 10 \\rangle");
}

static void defaults_are_small_distinct_and_not_empty(void **state) {
    const Trial trial = trial_of(state, "a, b : ℕ; x, y : G; s : ℙ G", "true");
    assert_string_equal(shown(&trial, "a"), "1");
    assert_string_equal(shown(&trial, "b"), "2");
    assert_string_not_equal(shown(&trial, "x"), shown(&trial, "y"));
    assert_contains(shown(&trial, "s"), ", ");
    const Trial total = trial_of(state, "f : G → ℕ", "true");
    assert_contains(shown(&total, "f"), "G \\cross \\{");
}

static void long_runs_are_written_as_ranges(void **state) {
    const Trial trial = trial_of(state, "s : seq ℕ; t : ℙ ℕ", "s = ((1 .. 5000) × {7}) ⊕ {5000 ↦ 8} ∧ t = dom s ∖ {2}");
    assert_string_equal(shown(&trial, "t"), "\\{ 1 \\} \\cup (3 \\upto 5000)");
    assert_contains(shown(&trial, "s"), "1 \\upto 4999");
}

static void values_must_lie_in_their_carriers(void **state) {
    Trial trial = trial_of(state, "x, y : G", "x ≠ y");
    const Term *x = trial.template->variables.items[position_of(&trial, "x")].symbol;
    VEC_PUSH(*state, &trial.candidate.carriers, (Carrier){x->type, 1});
    assert_int_equal(verdict_on(&trial).truth, TRUTH_FALSE);
    trial.candidate.carriers.items[0].size = 2;
    assert_int_equal(verdict_on(&trial).truth, TRUTH_TRUE);
    VEC_PUSH(*state, &trial.candidate.assignments,
             (Assignment){x, term_element(theory_terms(trial.theory), x->type, 2)});
    assert_int_not_equal(verdict_on(&trial).truth, TRUTH_TRUE);
}

static void payloads_must_lie_in_their_domains(void **state) {
    Trial trial = trial_of(state, "s : SLOT", "s ≠ vacant");
    assign(&trial, "s", "held 5");
    assign(&trial, "limit", "5");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_TRUE);
    assign(&trial, "limit", "4");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_UNDEFINED);
}

static void elements_are_renumbered_in_order_of_appearance(void **state) {
    Trial trial = trial_of(state, "x : G", "true");
    const Term *x = trial.template->variables.items[0].symbol;
    VEC_PUSH(*state, &trial.candidate.assignments,
             (Assignment){x, term_element(theory_terms(trial.theory), x->type, 41)});
    assert_int_equal(verdict_on(&trial).witness->values.items[0].value->index, 0);
}

static void definitions_may_be_recursive(void **state) {
    const Trial trial = trial_of(state, "x : ℕ", "x = fact 21");
    assert_string_equal(shown(&trial, "x"), "51090942171709440000");
}

static void an_axiom_is_assumed_only_if_no_probe_refutes_it(void **state) {
    Trial trial = trial_of(state, "x : ℕ", "x = rank 3");
    assign(&trial, "rank", "ℕ × {0}");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_FALSE);
    assign(&trial, "rank", "(λ n : ℕ • 2 * n)");
    assert_string_equal(shown(&trial, "x"), "6");
    assert_int_equal(verdict_on(&trial).witness->assumed.count, 1);
}

static void an_injection_that_is_only_applied_may_be_given_in_part(void **state) {
    Trial trial = trial_of(state, "x : G", "x = seal {1}");
    assign(&trial, "seal", "{{1} ↦ g1}");
    assert_true(verdict_on(&trial).witness->values.items[position_of(&trial, "seal")].is_part);
    assert_int_equal(verdict_on(&trial).witness->assumed.count, 0);
    assign(&trial, "seal", "{{1} ↦ g1, {2} ↦ g1}");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_FALSE);
    trial = trial_of(state, "x : G", "{2} ∉ dom seal");
    assign(&trial, "seal", "{{1} ↦ g1}");
    assert_int_equal(verdict_on(&trial).truth, TRUTH_FALSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(names_the_conjunct_that_fails),
        ARENA_TEST(computes_what_equations_fix),
        ARENA_TEST(defaults_are_small_distinct_and_not_empty),
        ARENA_TEST(long_runs_are_written_as_ranges),
        ARENA_TEST(values_must_lie_in_their_carriers),
        ARENA_TEST(payloads_must_lie_in_their_domains),
        ARENA_TEST(elements_are_renumbered_in_order_of_appearance),
        ARENA_TEST(an_injection_that_is_only_applied_may_be_given_in_part),
        ARENA_TEST(definitions_may_be_recursive),
        ARENA_TEST(an_axiom_is_assumed_only_if_no_probe_refutes_it),
    };
    return RUN_TESTS(tests);
}
