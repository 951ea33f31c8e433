// Verdicts, clashes and the reduction, with the real solvers.
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/clash.h"
#include "solvers/excerpt.h"
#include "solvers/reduction.h"
#include "tests/solvers/desk.h"

// The last is Z3 as a solver of which nothing is known.
static const SolverOptions each_solver[] = {
    {.names = "z3", .prune = "solver"},
    {.names = "cvc5", .prune = "solver"},
    {0},
    {.command = "env z3 -in -smt2", .prune = "solver"},
};

static void assert_clash(Desk *desk, const char *declarations, const char *predicate, const char *clash) {
    const Verdict verdict = desk_decide(desk, declarations, predicate);
    assert_int_equal(verdict.status, STATUS_INFEASIBLE);
    assert_string_equal(desk_conjuncts(desk, &verdict.clash), clash);
}

static void each_solver_finds_the_only_case(void **state) {
    for (size_t i = 0; i < COUNT_OF(each_solver); i++) {
        Desk *desk = desk_open(*state, each_solver[i], "");
        const Verdict verdict =
            desk_decide(desk, "x, y, z' : \\num", "x + y = 3 \\land x - y = 1003 \\land z' = 2 * y");
        assert_string_equal(desk_value(desk, verdict, "x"), "503");
        assert_string_equal(desk_value(desk, verdict, "z'"), "-1000");
        assert_false(verdict.hit_deadline);
        assert_string_equal(desk_troubles(desk), "");
    }
}

static void a_clash_is_minimal_and_has_the_declarations_that_it_needs(void **state) {
    for (size_t i = 0; i < COUNT_OF(each_solver); i++) {
        Desk *desk = desk_open(*state, each_solver[i], "");
        assert_clash(desk, "m, n : \\nat", "m > 3 \\land n < 0", "n \\in \\nat ; n < 0");
        assert_clash(desk, "x, y : 0 \\upto 5", "x < y \\land x > 0 \\land y < x", "x < y ; y < x");
        assert_clash(desk, "f : A \\pfun \\num; a : A; k : \\nat", "(a, 1) \\in f \\land k > 1 \\land (a, 2) \\in f",
                     "f \\in A \\pfun \\num ; a \\mapsto 1 \\in f ; a \\mapsto 2 \\in f");
        assert_clash(desk, "p, q, r : \\num", "q = p + 1 \\land r = q \\land p > 9 \\land q < 5",
                     "q = p + 1 ; p > 9 ; q < 5");
    }
}

static void a_clash_is_reused_only_where_all_of_it_holds(void **state) {
    Desk *desk = desk_open(*state, each_solver[0], "");
    const char *images = "(a, 1) \\in f \\land (a, 2) \\in f";
    assert_int_equal(desk_decide(desk, "f : A \\pfun \\num; a : A", images).status, STATUS_INFEASIBLE);
    assert_int_equal(desk_decide(desk, "f : A \\rel \\num; a : A", images).status, STATUS_COVERED);
    assert_int_equal(desk_decide(desk, "f : A \\pfun \\num; a : A; k : \\nat", images).status, STATUS_INFEASIBLE);
    assert_contains(desk_statistics(desk), "a known clash                            1\n");
}

static void a_clash_names_the_axiom_that_defines_a_constant(void **state) {
    Desk *desk = desk_open(*state, each_solver[0],
                           "\\begin{axdef} top, low : \\num \\where top = 7 \\\\ low < top \\end{axdef}");
    assert_clash(desk, "x : \\num", "x > 9 \\land x < top \\land x > low", "top = 7 ; x > 9 ; x < top");
}

static void a_quick_clash_is_made_minimal_when_it_is_wanted_in_full(void **state) {
    Desk *desk = desk_open(*state, each_solver[0], "");
    const char *predicate =
        "\\# s = 2 \\land t = s \\cat s \\land t = \\langle \\rangle \\land t \\neq \\langle \\rangle";
    desk->request.is_quick = true;
    assert_int_equal(desk_decide(desk, "s, t : \\seq A", predicate).status, STATUS_INFEASIBLE);
    desk->request.is_quick = false;
    assert_in_range(desk_decide(desk, "s, t : \\seq A", predicate).clash.count, 2, 3);
}

static void prune_chooses_what_may_prove(void **state) {
    Desk *analysis = desk_open(*state, (SolverOptions){.prune = "analysis"}, "");
    assert_string_equal(desk_decide(analysis, "n : 0 \\upto 3", "n > 5").method, "analysis");
    assert_int_equal(desk_decide(analysis, "m, n : 0 \\upto 9", "m * m + n * n = 3").status, STATUS_UNKNOWN);
    Desk *solver = desk_open(*state, (SolverOptions){.prune = "solver"}, "");
    assert_string_equal(desk_decide(solver, "n : 0 \\upto 3", "n > 5").method, "z3");
}

static void the_enumerator_works_alone(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){.names = "enum"}, "");
    const Verdict verdict = desk_decide(desk, "m, n, k' : 0 \\upto 9", "m * n = 35 \\land m < n \\land k' = n - m");
    assert_string_equal(desk_value(desk, verdict, "k'"), "2");
    assert_clash(desk, "m, n, k : 0 \\upto 9", "k > 2 \\land m * m + n * n = 3",
                 "m \\in 0 \\upto 9 ; n \\in 0 \\upto 9 ; m * m + n * n = 3");
}

static void a_case_prefers_distinct_values_that_are_not_zero(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    const Verdict verdict = desk_decide(desk, "x?, y?, z! : \\nat", "z! = x? + y?");
    assert_string_not_equal(desk_value(desk, verdict, "x?"), "0");
    assert_string_not_equal(desk_value(desk, verdict, "y?"), "0");
    assert_string_not_equal(desk_value(desk, verdict, "x?"), desk_value(desk, verdict, "y?"));
}

static bool blames_undefinedness(Desk *desk, const char *predicate) {
    const Template *template = test_template(desk->theory, "f : A \\pfun \\num; a : A; n : \\num", predicate);
    const Verdict verdict = portfolio_decide(desk->portfolio, template, desk->request);
    assert_int_equal(verdict.status, STATUS_INFEASIBLE);
    return portfolio_blames_undefinedness(desk->portfolio, template, &verdict, desk->request);
}

static void undefinedness_is_blamed_only_where_it_is_the_one_cause(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    assert_true(blames_undefinedness(desk, "a \\notin \\dom f \\land n = f~a"));
    assert_false(blames_undefinedness(desk, "a \\notin \\dom f \\land n = f~a \\land n > 2 \\land n < 1"));
    assert_false(blames_undefinedness(desk, "f~a > 2 \\land f~a < 1"));
}

static void a_second_solver_confirms_proofs(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){.cross_check = true}, "");
    assert_int_equal(desk_decide(desk, "n : \\nat", "n < 0").status, STATUS_INFEASIBLE);
    assert_int_equal(desk_decide(desk, "s, t : \\power A", "s \\cap t \\neq t \\cap s").status, STATUS_INFEASIBLE);
    assert_string_equal(desk_troubles(desk), "");
    assert_contains(desk_statistics(desk), "  confirmed                                2\n");
}

// The template is long enough for the interrupt to stop its embedding, so the second solver is never asked.
static void a_query_that_was_not_finished_refutes_no_proof(void **state) {
    const atomic_bool interrupted = true;
    Desk *desk = desk_open(*state, (SolverOptions){.cross_check = true}, "");
    Engine engine;
    engine_open(&engine, desk->solvers, *state);
    engine_begin_unit(&engine, theory_terms(desk->theory));
    engine_begin_request(&engine, (Request){.deadline.interrupted = &interrupted});
    Text predicate = {.arena = *state};
    text_put(&predicate, "f~0 > f~2000");
    for (int i = 0; i < 2000; i++) {
        text_printf(&predicate, " \\\\ f~%d < f~%d", i, i + 1);
    }
    const Clash clash = {
        .excerpt = test_template(desk->theory, "f : \\nat \\pfun \\nat", text_string(&predicate)),
        .prover = {.method = BY_SOLVER, .backend = engine_best_backend(&engine), .encoding.is_exact = true},
    };
    assert_null(clash_cross_check(&engine, &clash));
    assert_contains(desk_troubles(desk), "warning: the cross-check could neither confirm nor refute");
}

static void a_unit_does_not_depend_on_the_one_before(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    const char *values[2];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        portfolio_begin(desk->portfolio, theory_terms(desk->theory));
        values[i] = desk_value(desk, desk_decide(desk, "f : \\nat \\pfun \\nat", "f~3 > f~8 + 20"), "f");
        assert_int_equal(desk_decide(desk, "s : \\seq \\nat", "\\# s > 4 \\land s~2 > 77").status, STATUS_COVERED);
    }
    assert_string_equal(values[0], values[1]);
}

static void dumped_queries_can_be_run_again(void **state) {
    const char *folder = string_format(*state, "%s/new", temporary_directory(*state));
    Desk *desk = desk_open(*state, (SolverOptions){.dump_directory = folder}, "");
    desk->request.name = "../Op_1";
    desk_decide(desk, "n : \\nat", "n > 4");
    glob_t files;
    assert_int_equal(glob(string_format(*state, "%s/%%2E%%2E%%2FOp_1.0001.*.smt2", folder), 0, NULL, &files), 0);
    const char *command = string_format(*state, "z3 '%s' | grep -qx sat", files.gl_pathv[0]);
    globfree(&files);
    assert_int_equal(system(command), 0);
}

static const char *reduced(Desk *desk, const char *declarations, const char *predicate) {
    Terms *terms = theory_terms(desk->theory);
    Reduction reduction = reduce_equations(test_template(desk->theory, declarations, predicate), terms, desk->arena);
    reduce_declarations(&reduction, DROP_ALL, &(Defaults){0}, terms, desk->arena);
    return desk_conjuncts(desk, &reduction.template->conjuncts);
}

static void the_reduction_substitutes_and_keeps_definedness(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    assert_string_equal(reduced(desk, "x, y, z : \\num", "z = y + 1 \\land y = x \\land z > 0"), "x + 1 > 0");
    assert_string_equal(reduced(desk, "x, y : \\num", "y = 1 \\div x"), "1 \\div x = 1 \\div x");
    assert_string_equal(reduced(desk, "x, y : \\num", "x = y + 1 \\land y = x + 1"), "y = y + 2");
    assert_string_equal(reduced(desk, "x, y, z : \\num", "(y, z) = (x, 2) \\land y < z"), "x < 2");
}

static void the_reduction_drops_only_what_has_a_default(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    assert_string_equal(reduced(desk, "s, s' : \\seq A; n : \\nat", "s' = s \\land n > 1"), "n \\in \\nat ; n > 1");
    assert_string_equal(reduced(desk, "n : 1 \\upto 0", "true"), "n \\in 1 \\upto 0");
}

static void groups_share_no_variable(void **state) {
    Desk *desk = desk_open(*state, (SolverOptions){0}, "");
    const Templates groups = template_groups(
        test_template(desk->theory, "a, b, c, d, e : \\num", "a < b \\land c < e \\land d > 0 \\land b < d"), *state);
    assert_int_equal(groups.count, 2);
    assert_string_equal(desk_conjuncts(desk, &groups.items[0]->conjuncts), "a < b ; d > 0 ; b < d");
    assert_int_equal(groups.items[1]->variables.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_solver_finds_the_only_case),
        ARENA_TEST(a_clash_is_minimal_and_has_the_declarations_that_it_needs),
        ARENA_TEST(a_clash_is_reused_only_where_all_of_it_holds),
        ARENA_TEST(a_clash_names_the_axiom_that_defines_a_constant),
        ARENA_TEST(a_quick_clash_is_made_minimal_when_it_is_wanted_in_full),
        ARENA_TEST(prune_chooses_what_may_prove),
        ARENA_TEST(the_enumerator_works_alone),
        ARENA_TEST(a_case_prefers_distinct_values_that_are_not_zero),
        ARENA_TEST(undefinedness_is_blamed_only_where_it_is_the_one_cause),
        ARENA_TEST(a_second_solver_confirms_proofs),
        ARENA_TEST(a_query_that_was_not_finished_refutes_no_proof),
        ARENA_TEST(a_unit_does_not_depend_on_the_one_before),
        ARENA_TEST(dumped_queries_can_be_run_again),
        ARENA_TEST(the_reduction_substitutes_and_keeps_definedness),
        ARENA_TEST(the_reduction_drops_only_what_has_a_default),
        ARENA_TEST(groups_share_no_variable),
    };
    return RUN_TESTS(tests);
}
