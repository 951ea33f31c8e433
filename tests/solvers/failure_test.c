// Solvers that are absent or misbehave, and the reading of their replies.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/reply.h"
#include "solvers/settings.h"
#include "tests/solvers/desk.h"

typedef struct {
    Desk *desk;
    const char *log;
} Mock;

// The mock answers `checks` checks well: with 1, it gets through its greeting.
static Mock open_mock(Arena *arena, const char *fault, int checks, SolverOptions options) {
    const char *log = string_format(arena, "%s/log", temporary_directory(arena));
    options.command = string_format(arena, "tests/solvers/mock-solver %s %d %s", fault, checks, log);
    return (Mock){desk_open(arena, options, ""), log};
}

// Closes the portfolio, checks that no mock is left, and says how many were started.
static size_t count_starts(Mock mock) {
    desk_statistics(mock.desk);
    FILE *log = fopen(mock.log, "r");
    size_t count = 0;
    for (char line[32]; log && fgets(line, sizeof line, log); count++) {
        assert_int_equal(kill((pid_t)strtol(line, NULL, 10), 0), -1);
    }
    if (log) {
        fclose(log);
    }
    return count;
}

static Verdict decide_easy(Mock mock) {
    return desk_decide(mock.desk, "x, y : \\nat", "x > y \\land y > 2");
}

static const struct {
    const char *fault;
    const char *cause;
} faults[] = {
    {"crash", "mock-solver exited with status 101: out of cheese"},
    {"rubbish", "mock-solver gave a reply that makes no sense: Segmentation"},
    {"flood", "mock-solver gave a reply that makes no sense: ((1 2) ((1 2)"},
    {"error", "mock-solver reported an error: line 3: unknown constant"},
    {"twice", "mock-solver gave a reply that makes no sense"},
};

static void a_failure_gives_its_cause_once_and_no_verdict(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(faults); i++) {
        const Mock mock = open_mock(*state, faults[i / 2].fault, (int)i % 2, (SolverOptions){0});
        const Verdict verdict = decide_easy(mock);
        assert_int_equal(verdict.status, STATUS_UNKNOWN);
        assert_contains(verdict.reason, faults[i / 2].cause);
        assert_null(strchr(verdict.reason, '\033'));
        assert_contains(desk_troubles(mock.desk), faults[i / 2].cause);
        assert_contains(decide_easy(mock).reason, faults[i / 2].cause);
        assert_string_equal(desk_troubles(mock.desk), "");
        assert_int_equal(count_starts(mock), i % 2 ? 4 : 1);
    }
}

static void the_next_method_takes_over(void **state) {
    const Mock before_z3 = open_mock(*state, "crash", 1, (SolverOptions){.names = "z3"});
    assert_string_equal(decide_easy(before_z3).method, "z3");
    const Mock before_enumerator = open_mock(*state, "rubbish", 1, (SolverOptions){.names = "enum"});
    assert_string_equal(decide_easy(before_enumerator).method, "enumeration");
}

static void a_solver_that_always_says_unsat_proves_nothing(void **state) {
    const Verdict verdict = decide_easy(open_mock(*state, "unsat", 0, (SolverOptions){0}));
    assert_int_equal(verdict.status, STATUS_UNKNOWN);
    assert_contains(verdict.reason, "makes no sense: unsat");
}

static void a_false_model_is_no_case(void **state) {
    const Verdict verdict = decide_easy(open_mock(*state, "sat", 1, (SolverOptions){0}));
    assert_int_equal(verdict.status, STATUS_UNKNOWN);
    assert_contains(verdict.reason, "the evaluator refused a candidate");
}

static void the_cross_check_catches_a_false_proof(void **state) {
    const Mock mock = open_mock(*state, "unsat", 1, (SolverOptions){.cross_check = true});
    assert_int_equal(decide_easy(mock).status, STATUS_UNKNOWN);
    assert_contains(desk_troubles(mock.desk),
                    "error: the cross-check failed: mock-solver proved Test empty, but z3 disagrees");
}

static void a_hung_solver_leaves_time_and_is_then_passed_over(void **state) {
    for (int checks = 0; checks < 2; checks++) {
        const Mock mock = open_mock(*state, "hang", checks, (SolverOptions){.names = "enum", .timeout = 0.5});
        for (size_t i = 0; i < 12; i++) {
            mock.desk->request.deadline = deadline_within((Deadline){0}, 0.5);
            const Verdict verdict = decide_easy(mock);
            assert_int_equal(verdict.status, STATUS_COVERED);
            assert_true(verdict.hit_deadline);
        }
        assert_contains(desk_troubles(mock.desk), "warning: mock-solver gave no answer in time");
        assert_in_range(count_starts(mock), 1, 5);
    }
}

static void an_interrupt_stops_the_request(void **state) {
    const atomic_bool interrupted = true;
    const Mock mock = open_mock(*state, "hang", 0, (SolverOptions){0});
    mock.desk->request.deadline.interrupted = &interrupted;
    const Verdict verdict = decide_easy(mock);
    assert_string_equal(verdict.reason, "interrupted");
    assert_true(verdict.hit_deadline);
}

static const char *refusal(Arena *arena, SolverOptions options) {
    Diagnostics diagnostics = {.arena = arena};
    assert_null(solvers_find(options, arena, &diagnostics));
    return diagnostics_render(arena, &diagnostics);
}

static void bad_options_are_refused(void **state) {
    assert_contains(refusal(*state, (SolverOptions){.names = "z3,yices"}), "no solver called 'yices'");
    assert_contains(refusal(*state, (SolverOptions){.names = ""}), "takes some of z3, cvc5, enum");
    assert_contains(refusal(*state, (SolverOptions){.command = "no-such-solver -x"}), "'no-such-solver' is not an");
    assert_contains(refusal(*state, (SolverOptions){.command = "z3 '-in"}), "quotes closed");
    assert_contains(refusal(*state, (SolverOptions){.prune = "all"}), "--prune takes");
    assert_contains(refusal(*state, (SolverOptions){.dump_directory = "tests/solvers/mock-solver"}), "Not a directory");
}

static void an_absent_solver_is_an_error_only_if_it_was_asked_for(void **state) {
    const char *path = getenv("PATH");
    path = arena_string(*state, path ? path : "");
    setenv("PATH", "/no/such/folder", 1);
    Diagnostics diagnostics = {.arena = *state};
    const Solvers *asked = solvers_find((SolverOptions){.names = "cvc5"}, *state, &diagnostics);
    const Solvers *usual = solvers_find((SolverOptions){0}, *state, &diagnostics);
    setenv("PATH", path, 1);
    assert_null(asked);
    assert_contains(diagnostics_render(*state, &diagnostics), "cvc5 is not on PATH");
    assert_int_equal(solvers_settings(usual)->searchers, 0);
    assert_true(solvers_settings(usual)->uses_enumerator);
}

static ReadStatus read_text(Arena *arena, const char *text, Reply *reply) {
    size_t used = 0;
    return reply_read(text, strlen(text), arena, reply, &used);
}

static void a_reply_is_read_only_when_it_is_whole(void **state) {
    const char *text = "; note (\n(error \"a \"\"b\"\" )\nc\" |x y| ())";
    Reply reply;
    for (size_t length = 0; length < strlen(text); length++) {
        assert_int_equal(read_text(*state, arena_substring(*state, text, length), &reply), READ_INCOMPLETE);
    }
    assert_int_equal(read_text(*state, text, &reply), READ_DONE);
    assert_int_equal(reply.items.count, 4);
    assert_string_equal(reply.items.items[2].atom, "x y");
    assert_int_equal(read_text(*state, "unsat", &reply), READ_INCOMPLETE);
    assert_int_equal(read_text(*state, ")", &reply), READ_MALFORMED);
}

static void values_are_read_in_each_solvers_form(void **state) {
    static const char *const cases[][2] = {
        {"true\n", "1"},
        {"(- 5)", "-5"},
        {"(as 7 Int)", "7"},
        {"(let ((a!1 123456789012345678901234567890)) (let ((a!1 (- a!1))) a!1))", "-123456789012345678901234567890"},
        {"(hd nil)", NULL},
        {"1.5\n", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Reply reply;
        Integer value = {0};
        assert_int_equal(read_text(*state, cases[i][0], &reply), READ_DONE);
        const bool is_read = reply_integer(&reply, *state, &value);
        assert_true(string_equal(is_read ? integer_string(*state, value) : NULL, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_failure_gives_its_cause_once_and_no_verdict),
        ARENA_TEST(the_next_method_takes_over),
        ARENA_TEST(a_solver_that_always_says_unsat_proves_nothing),
        ARENA_TEST(a_false_model_is_no_case),
        ARENA_TEST(the_cross_check_catches_a_false_proof),
        ARENA_TEST(a_hung_solver_leaves_time_and_is_then_passed_over),
        ARENA_TEST(an_interrupt_stops_the_request),
        ARENA_TEST(bad_options_are_refused),
        ARENA_TEST(an_absent_solver_is_an_error_only_if_it_was_asked_for),
        ARENA_TEST(a_reply_is_read_only_when_it_is_whole),
        ARENA_TEST(values_are_read_in_each_solvers_form),
    };
    return RUN_TESTS(tests);
}
