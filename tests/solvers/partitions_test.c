// The proofs that tables of partitions are sound, by the real solvers.
#include "tactics/partitions.h"

#include "solvers/portfolio.h"
#include "tests/fixture/schemas.h"

// One line for each obligation that is not proved.
static const char *faults_of(Arena *arena, Theory *theory, const Partitions *partitions) {
    const Obligations obligations = partitions_obligations(partitions, arena);
    assert_true(obligations.count > 0);
    Solvers *solvers = solvers_find((SolverOptions){0}, arena, &(Diagnostics){.arena = arena});
    assert_non_null(solvers);
    Portfolio *portfolio = portfolio_open(solvers);
    portfolio_begin(portfolio, terms_new(arena, theory_terms(theory)));
    Text faults = {.arena = arena};
    FOR_EACH (obligation, &obligations) {
        const Verdict verdict =
            portfolio_decide(portfolio, obligation->template, (Request){.name = "partition", .is_quick = true});
        if (verdict.status != STATUS_INFEASIBLE) {
            text_printf(&faults, "%zu: %s%s\n", span_line(obligation->span),
                        verdict.status == STATUS_COVERED ? "" : "unknown whether ", obligation->fault);
        }
    }
    portfolio_close(portfolio);
    return text_string(&faults);
}

static void each_standard_partition_is_disjoint_and_complete(void **state) {
    Theory *theory = test_theory(*state, "");
    assert_string_equal(faults_of(*state, theory, partitions_standard(theory)), "");
}

static void an_overlap_and_a_gap_are_found(void **state) {
    Theory *theory = test_theory(*state, "");
    const Source *table = source_new(*state, "mine",
                                     "partitions 1\npartition a < b\nfor a, b : \\num\n"
                                     "row a < 0\nrow a = 0\nrow a \\leq -3\n");
    const Partitions *partitions = partitions_read(theory, table, &(Diagnostics){.arena = *state});
    assert_string_equal(faults_of(*state, theory, partitions),
                        "6: rows 1 and 3 of a < b overlap\n2: the rows of a < b leave something out\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_standard_partition_is_disjoint_and_complete),
        ARENA_TEST(an_overlap_and_a_gap_are_found),
    };
    return RUN_TESTS(tests);
}
