// How a plan ends, how many solutions it visits, and what it costs. The counts are worked out by hand.
#include "machine/local.h"
#include "machine/plan.h"
#include "tests/fixture/schemas.h"

static const char document[] = "\\begin{zed} [G] \\\\ COLOUR ::= red | green | blue \\end{zed}";
static const Witness no_constants = {0};

typedef struct {
    PlanEnd end;
    size_t visits;
    size_t bytes; // that the values took at most
    Machine *machine;
} Listed;

static bool count_visit(void *context, const Value *const *values) {
    (void)values;
    Listed *listed = context;
    const size_t bytes = arena_size(machine_evaluator(listed->machine)->arena);
    listed->bytes = bytes > listed->bytes ? bytes : listed->bytes;
    listed->visits++;
    return false;
}

static Listed list_all(void **state, const char *declarations, const char *predicate) {
    Theory *theory = test_theory(*state, document);
    const Template *template = test_template(theory, declarations, predicate);
    TermList conjuncts = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        VEC_PUSH(*state, &conjuncts, conjunct->term);
    }
    Listed listed = {.machine = machine_new(template, &no_constants, theory_terms(theory), (Deadline){0})};
    Plan *plan = plan_new(listed.machine, &template->variables, &conjuncts);
    listed.end = plan_run(plan, &(Visitor){1000, 4, count_visit, &listed});
    machine_free(listed.machine);
    return listed;
}

static void lists_every_solution_of_finite_choices(void **state) {
    static const struct {
        const char *declarations, *predicate;
        size_t solutions;
    } rows[] = {
        {"x, y : 1 .. 4", "x < y", 6},
        {"c, d : COLOUR", "c ≠ d", 6},
        {"s : ℙ ℕ", "s ⊂ {1, 2, 3}", 7},
        {"x : 1 .. 3; y, z : ℤ", "z = y + 1 ∧ y = x * x", 3},
        {"x : 0 .. 3; y : ℤ", "y = 6 div x", 3},
        {"x, y : ℤ", "(x = 1 ∧ y ∈ {x, 5}) ∨ (x = 2 ∧ y = x)", 3},
        {"x : ℕ", "x < 5", 5},
        {"x : 1 .. 3", "∀ x : 1 .. x • x < 3", 2},
        {"x : 1 .. 2; y : ℤ", "y = 9223372036854775806 + x ∧ y > 9223372036854775807", 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Listed listed = list_all(state, rows[i].declarations, rows[i].predicate);
        if (listed.end != PLAN_EXHAUSTED || listed.visits != rows[i].solutions) {
            fail_msg("%s: %zu solutions, and end %d", rows[i].predicate, listed.visits, (int)listed.end);
        }
    }
}

static void reports_a_choice_that_is_endless_or_too_wide(void **state) {
    assert_int_equal(list_all(state, "x : ℕ", "x > 5").end, PLAN_PARTIAL);
    assert_int_equal(list_all(state, "x : 1 .. 5000", "x * x ≠ 9").end, PLAN_PARTIAL);
    assert_int_equal(list_all(state, "g, h : G", "g ≠ h").end, PLAN_PARTIAL);
    assert_int_equal(list_all(state, "s : seq COLOUR", "s ≠ ⟨⟩").end, PLAN_PARTIAL);
}

// Keeping them all would take some 20 MB.
static void releases_the_values_of_earlier_solutions(void **state) {
    const Listed listed = list_all(state, "x, y : 1 .. 200; s : ℙ ℤ", "s = {x, y} ∪ {z : 1 .. 2 • x + y + z}");
    assert_int_equal(listed.end, PLAN_EXHAUSTED);
    assert_int_equal(listed.visits, 200 * 200);
    assert_in_range(listed.bytes, 1, 4 << 20);
}

static bool is_solved_locally(void **state, const char *declarations, const char *predicate) {
    Theory *theory = test_theory(*state, document);
    const Template *template = test_template(theory, declarations, predicate);
    Machine *machine = machine_new(template, &no_constants, theory_terms(theory), (Deadline){0});
    const bool is_solved = local_search(machine, 20);
    machine_free(machine);
    return is_solved;
}

static void local_search_mends_chains_of_invariants_and_sizes(void **state) {
    assert_true(is_solved_locally(state, "f : G ⇸ ℕ; h : G ⇸ COLOUR; s : ℙ G; g : G",
                                  "dom f = s ∧ dom h = s ∧ # s = 100 ∧ g ∈ s ∧ f g > 1000"));
    assert_true(is_solved_locally(state, "r : G ↔ G; s : ℙ G; f : G ⇸ G", "s ≠ ∅ ∧ (∀ x : s • x ↦ f x ∈ r)"));
    assert_true(is_solved_locally(state, "q : seq ℕ; n : ℕ", "# (q ⁀ ⟨n⟩) = 50 ∧ head q = n + 7"));
    assert_false(is_solved_locally(state, "x, y : ℕ", "x < y ∧ y < x"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(lists_every_solution_of_finite_choices),
        ARENA_TEST(reports_a_choice_that_is_endless_or_too_wide),
        ARENA_TEST(releases_the_values_of_earlier_solutions),
        ARENA_TEST(local_search_mends_chains_of_invariants_and_sizes),
    };
    return RUN_TESTS(tests);
}
