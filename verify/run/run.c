// Cases go to one process, in the suite's order, and each is judged before the next is sent.
#include "verify/run/run.h"

#include <string.h>

#include "verify/run/adapter.h"
#include "verify/run/untested.h"

enum { LONGEST_KEPT_REPLY = 1000, LONGEST_REPRINT = 2000 };

typedef struct {
    Tester tester;
    Adapter adapter;
    Suite *results;
    Diagnostics *diagnostics;
    const char *last_assuming; // the last operation that was reported to rest on an assumed axiom
} Runner;

static const char *kept_reply(const Exchange *exchange, Arena *arena) {
    const size_t length = exchange->length - (exchange->line[exchange->length - 1] == '\r');
    const size_t shown = length < LONGEST_KEPT_REPLY ? length : LONGEST_KEPT_REPLY;
    return string_format(arena, "%.*s%s", (int)shown, exchange->line, shown < length ? "..." : "");
}

// False if an error was reported.
static bool put_to_adapter(Runner *runner, Test *test) {
    Campaign *campaign = runner->tester.campaign;
    Arena *lasting = runner->tester.arena;
    const double start = clock_seconds();
    const Exchange exchange =
        adapter_ask(&runner->adapter, test_request(test), campaign_options(campaign)->deadline, test->arena);
    test->run.seconds = clock_seconds() - start;
    if (exchange.is_unstarted) {
        report_error(runner->diagnostics, (Span){0}, "%s", exchange.fault);
        return false;
    }
    test->run.reply = exchange.line ? kept_reply(&exchange, lasting) : NULL;
    if (exchange.fault && campaign_must_stop(campaign)) {
        test_conclude(test, RESULT_INCONCLUSIVE, "%s", campaign_reason_undecided(campaign));
    } else if (exchange.fault) {
        test_conclude(test, RESULT_FAILED, "%s", exchange.fault);
    } else if (!test_judge(test, exchange.line, exchange.length)) {
        adapter_stop(&runner->adapter);
    }
    test->run.errors =
        exchange.errors && test->run.result != RESULT_PASSED ? arena_string(lasting, exchange.errors) : NULL;
    return true;
}

// A saved case has its values in one markup. One that will be looked at gets the other too.
static const Case *in_both_markups(Test *test) {
    Arena *arena = test->tester->arena;
    const Markup saved = test->tester->suite->saved_markup;
    Case *example = arena_copy(arena, test->class->outcome.example, 1, sizeof *example);
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        Entries *entries = &example->parts[part];
        entries->items = arena_copy(arena, entries->items, entries->count, sizeof *entries->items);
        entries->capacity = entries->count;
    }
    FOR_EACH (assignment, &test->recalled.candidate.assignments) {
        const Variable *variable = variables_find(&oracle_template(test->oracle)->variables, assignment->symbol);
        const char *name = recall_name(campaign_theory(test->tester->campaign), variable, test->arena);
        FOR_EACH (entry, &example->parts[variable->part]) {
            if (string_equal((*entry)->name, name) && (*entry)->plain && strlen((*entry)->plain) < LONGEST_REPRINT) {
                Entry *both = arena_copy(arena, *entry, 1, sizeof *both);
                both->z.in[!saved] = test_formula(test, assignment->value).in[!saved];
                FOR_EACH (returned, &test->run.parts[variable->part]) {
                    *returned = *returned == *entry ? both : *returned;
                }
                *entry = both;
            }
        }
    }
    return example;
}

static void note_assumption(Runner *runner, const Test *test) {
    const char *axiom = test_assumption(test);
    const char *operation = test->class->operation;
    if (axiom && !string_equal(runner->last_assuming, operation)) {
        runner->last_assuming = operation;
        const char *message = string_format(runner->tester.arena, "%s rests on an axiom that could not be checked: %s",
                                            test->class->name, axiom);
        notify_of_run(runner->results, (Notice){NOTICE_WARNING, NOTICE_ASSUMED, operation, .message = message},
                      (Span){0}, runner->diagnostics);
    }
}

static bool run_case(Runner *runner, SuiteClass *class) {
    const Tester *tester = &runner->tester;
    Test test = {tester, class, tester_oracle(tester, class->operation), .arena = arena_new()};
    bool is_usable = true;
    if (campaign_must_stop(tester->campaign)) {
        test_conclude(&test, RESULT_INCONCLUSIVE, "%s", campaign_reason_undecided(tester->campaign));
    } else if (!test.oracle) {
        test_conclude(&test, RESULT_STALE, "the specification has no operation %s", class->operation);
    } else if (test_prepare(&test)) {
        is_usable = put_to_adapter(runner, &test);
        note_assumption(runner, &test);
    }
    if (tester->is_saved && test.run.result != RESULT_PASSED) {
        class->outcome.example = in_both_markups(&test);
    }
    class->run = arena_copy(tester->arena, &test.run, 1, sizeof test.run);
    arena_free(test.arena);
    return is_usable;
}

typedef struct {
    Runner *runner;
    SuiteClass *class;
    bool is_usable;
} CaseRun;

static void run_case_in(void *context) {
    CaseRun *run = context;
    run->is_usable = run_case(run->runner, run->class);
}

// An abandoned case may have left its reply unread, so the adapter is stopped.
static bool attempt_case(Runner *runner, SuiteClass *class) {
    const Tester *tester = &runner->tester;
    CaseRun run = {runner, class, .is_usable = true};
    if (!campaign_attempt(tester->campaign, run_case_in, &run)) {
        adapter_stop(&runner->adapter);
        Test test = {tester, class, .arena = tester->arena};
        test_conclude(&test, RESULT_INCONCLUSIVE, "%s", campaign_reason_undecided(tester->campaign));
        class->run = arena_copy(tester->arena, &test.run, 1, sizeof test.run);
    }
    return run.is_usable;
}

static void close_adapter(Runner *runner) {
    Campaign *campaign = runner->tester.campaign;
    Diagnostics *diagnostics = runner->diagnostics;
    const Exchange ending = adapter_close(&runner->adapter, campaign_options(campaign)->deadline, diagnostics->arena);
    if (!ending.fault) {
        return;
    }
    const Notice bad = {NOTICE_FINDING, NOTICE_ADAPTER_ENDING, .message = ending.fault};
    const Notice unseen = {NOTICE_WARNING, NOTICE_ADAPTER_ENDING,
                           .message = "the run was stopped before the adapter ended"};
    notify_of_run(runner->results, ending.is_late && campaign_must_stop(campaign) ? unseen : bad, (Span){0},
                  diagnostics);
    const Strings lines = run_error_lines(&(Run){.errors = ending.errors}, diagnostics->arena);
    FOR_EACH (line, &lines) {
        report_note(diagnostics, (Span){0}, "stderr: %s", *line);
    }
}

// A copy that can take results and further notices.
static Suite *blank_results(const Suite *suite, bool is_saved, Arena *arena) {
    Suite *results = arena_copy(arena, suite, 1, sizeof *suite);
    results->classes.items = arena_copy(arena, suite->classes.items, suite->classes.count, sizeof(SuiteClass));
    results->classes.capacity = suite->classes.count;
    // A saved suite's notices are dropped, since the specification may have changed.
    results->notices.capacity = results->notices.count = is_saved ? 0 : suite->notices.count;
    FOR_EACH (class, &results->classes) {
        class->run = NULL;
    }
    return results;
}

Suite *run_suite(Campaign *campaign, const Suite *suite, const RunOptions *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    RunScope scope;
    if (!run_scope_read(suite, options, &scope, diagnostics)) {
        return NULL;
    }
    Suite *results = blank_results(suite, options->is_saved, arena);
    Runner runner = {
        {campaign, suite, options->is_saved, portfolio_open(campaign_solvers(campaign)),
         renderer_new(campaign_theory(campaign), arena), NEW(arena, Map), NEW(arena, Map), arena},
        {.command = options->command, .reply_timeout = options->reply_timeout},
        results,
        .diagnostics = diagnostics,
    };
    const Observer observer = campaign_options(campaign)->observer;
    bool is_usable = true;
    for (size_t i = 0; i < scope.cases.count && is_usable; i++) {
        is_usable = attempt_case(&runner, &results->classes.items[scope.cases.items[i]]);
        if (observer.tell) {
            observer.tell(observer.context, "tests", i + 1, scope.cases.count);
        }
    }
    close_adapter(&runner);
    if (is_usable) {
        report_untested(&runner.tester, &scope, results, diagnostics);
    }
    portfolio_close(runner.tester.portfolio);
    solvers_report_troubles(campaign_solvers(campaign), diagnostics);
    if (campaign_is_cut_short(campaign)) {
        results->cut = campaign_blank_suite(campaign, SUITE_TESTS, arena)->cut;
    }
    if (!scope.cases.count && results->cut == CUT_NONE) {
        report_error(diagnostics, (Span){0}, "there is no case to run%s",
                     options->only.count ? ": the classes that --only names have none" : "");
    }
    return is_usable ? results : NULL;
}
