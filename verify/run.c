// Cases go to one process, in the suite's order, and each is judged before the next is sent.
#include "verify/run.h"

#include <string.h>

#include "campaign/pattern.h"
#include "support/spelling.h"
#include "template/operations.h"
#include "verify/adapter.h"
#include "verify/test.h"

enum { LONGEST_KEPT_REPLY = 1000, LONGEST_REPRINT = 2000 };

typedef struct {
    Examiner examiner;
    Adapter adapter;
    Map oracles; // by the operation's name
    Diagnostics *diagnostics;
} Runner;

// Adds to the set `matched` each class that a pattern matches, by its own name or by its operation's.
static bool match(const Suite *suite, const Strings *patterns, bool by_operation, Map *matched,
                  Diagnostics *diagnostics) {
    const char *option = by_operation ? "--op" : "--only";
    FOR_EACH (text, patterns) {
        const Pattern *pattern = pattern_new(*text, option, diagnostics->arena, diagnostics);
        Suggestion suggestion = {.written = *text};
        bool has_matched = false;
        for (size_t i = 0; pattern && i < suite->classes.count; i++) {
            const SuiteClass *class = &suite->classes.items[i];
            const char *name = by_operation ? class->operation : class->name;
            const char *whole = class->case_of ? class->case_of : class->parent;
            suggestion_consider(&suggestion, name);
            if (pattern_matches(pattern, name) || (whole && map_get_name(matched, whole))) {
                has_matched |= pattern_matches(pattern, name);
                map_put_name(diagnostics->arena, matched, class->name, class);
            }
        }
        if (pattern && !has_matched) {
            report_error(diagnostics, (Span){0}, "%s '%s' matches no %s of the suite", option, *text,
                         by_operation ? "operation" : "case");
            if (suggestion.best) {
                report_note(diagnostics, (Span){0}, "did you mean %s?", suggestion.best);
            }
        }
        if (!has_matched) {
            return false;
        }
    }
    return true;
}

static Indices choose_cases(const Suite *suite, const RunOptions *options, Diagnostics *diagnostics) {
    Map named = {0};
    Map of_operations = {0};
    Indices chosen = {0};
    if (!match(suite, &options->only, false, &named, diagnostics) ||
        !match(suite, &options->operations, true, &of_operations, diagnostics)) {
        return chosen;
    }
    for (size_t i = 0; i < suite->classes.count; i++) {
        const SuiteClass *class = &suite->classes.items[i];
        if (class->outcome.example && (!options->only.count || map_get_name(&named, class->name)) &&
            (!options->operations.count || map_get_name(&of_operations, class->name))) {
            VEC_PUSH(diagnostics->arena, &chosen, i);
        }
    }
    if (!chosen.count) {
        report_error(diagnostics, (Span){0}, "there is no case to run%s",
                     options->only.count ? ": the classes that --only names have none" : "");
    }
    return chosen;
}

// NULL if the specification has no schema of that name.
static const Oracle *oracle_of(Runner *runner, const char *operation) {
    Campaign *campaign = runner->examiner.campaign;
    Oracle *oracle = map_get_name(&runner->oracles, operation);
    const Globals schemas = oracle ? (Globals){0} : theory_schema_names(campaign->theory);
    FOR_EACH (schema, &schemas) {
        if (string_equal((*schema)->name, operation)) {
            oracle = oracle_new(campaign, *schema);
            map_put_name(runner->examiner.arena, &runner->oracles, operation, oracle);
        }
    }
    return oracle;
}

static const char *kept_reply(const Exchange *exchange, Arena *arena) {
    const size_t length = exchange->length - (exchange->line[exchange->length - 1] == '\r');
    const size_t shown = length < LONGEST_KEPT_REPLY ? length : LONGEST_KEPT_REPLY;
    return string_format(arena, "%.*s%s", (int)shown, exchange->line, shown < length ? "..." : "");
}

// False if an error was reported.
static bool put_to_adapter(Runner *runner, Test *test) {
    Campaign *campaign = runner->examiner.campaign;
    Arena *lasting = runner->examiner.arena;
    const Exchange exchange =
        adapter_ask(&runner->adapter, test_request(test), campaign->options.deadline, test->arena);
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
    Arena *arena = test->examiner->arena;
    const Markup saved = test->examiner->suite->saved_markup;
    Case *example = arena_copy(arena, test->class->outcome.example, 1, sizeof *example);
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        Entries *entries = &example->parts[part];
        entries->items = arena_copy(arena, entries->items, entries->count, sizeof *entries->items);
        entries->capacity = entries->count;
    }
    FOR_EACH (assignment, &test->recalled.candidate.assignments) {
        const Variable *variable = variables_find(&oracle_template(test->oracle)->variables, assignment->symbol);
        const char *name = recall_name(test->examiner->campaign->theory, variable, test->arena);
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

static bool run_case(Runner *runner, SuiteClass *class) {
    const Examiner *examiner = &runner->examiner;
    Test test = {examiner, class, oracle_of(runner, class->operation), .arena = arena_new()};
    bool is_usable = true;
    if (!test.oracle) {
        test_conclude(&test, RESULT_STALE, "the specification has no operation %s", class->operation);
    } else if (campaign_must_stop(examiner->campaign)) {
        test_conclude(&test, RESULT_INCONCLUSIVE, "%s", campaign_reason_undecided(examiner->campaign));
    } else if (test_prepare(&test)) {
        is_usable = put_to_adapter(runner, &test);
    }
    if (examiner->is_saved && test.run.result != RESULT_PASSED) {
        class->outcome.example = in_both_markups(&test);
    }
    class->run = arena_copy(examiner->arena, &test.run, 1, sizeof test.run);
    arena_free(test.arena);
    return is_usable;
}

static void warn_of_new_operations(const Campaign *campaign, const Suite *suite, Diagnostics *diagnostics) {
    Map known = {0};
    FOR_EACH (class, &suite->classes) {
        map_put_name(diagnostics->arena, &known, class->operation, class);
    }
    const Operations operations = theory_operations(campaign->theory, diagnostics->arena);
    FOR_EACH (operation, &operations) {
        if (!operation->part_of && !map_get_name(&known, operation->name->name)) {
            report_warning(diagnostics, operation->name->span, "the suite has no case for %s", operation->name->name);
        }
    }
}

Suite *run_suite(Campaign *campaign, const Suite *suite, const RunOptions *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Indices chosen = choose_cases(suite, options, diagnostics);
    if (!chosen.count) {
        return NULL;
    }
    if (options->is_saved && !options->only.count && !options->operations.count) {
        warn_of_new_operations(campaign, suite, diagnostics);
    }
    Suite *results = arena_copy(arena, suite, 1, sizeof *suite);
    results->classes.items = arena_copy(arena, suite->classes.items, suite->classes.count, sizeof(SuiteClass));
    results->classes.capacity = suite->classes.count;
    FOR_EACH (class, &results->classes) {
        class->run = NULL;
    }
    Runner runner = {
        {campaign, suite, options->is_saved, portfolio_open(campaign->solvers), scribe_new(campaign->theory, arena),
         arena},
        {.command = options->command, .patience = options->patience},
        .diagnostics = diagnostics,
    };
    const Observer observer = campaign->options.observer;
    bool is_usable = true;
    for (size_t i = 0; i < chosen.count && is_usable; i++) {
        is_usable = run_case(&runner, &results->classes.items[chosen.items[i]]);
        if (observer.tell) {
            observer.tell(observer.context, "tests", i + 1, chosen.count);
        }
    }
    adapter_dismiss(&runner.adapter);
    portfolio_close(runner.examiner.portfolio);
    solvers_report_troubles(campaign->solvers, diagnostics);
    if (campaign->is_cut_short) {
        results->cut = campaign_blank_suite(campaign, SUITE_TESTS, arena)->cut;
    }
    return is_usable ? results : NULL;
}
