// A pattern selects the classes that it matches, all below them, and their further cases.
#include "verify/run/run_scope.h"

#include "support/spelling.h"

// Marks the classes that a pattern selects, by their own names or by their operations'. Returns how many have a case,
// or -1 if an error was reported.
static long select_classes(const Suite *suite, const Pattern *pattern, const char *text, bool by_operation,
                           bool *is_selected, Diagnostics *diagnostics) {
    Suggestion suggestion = {.written = text};
    Map matched = {0};
    bool has_matched = false;
    long cases = 0;
    for (size_t i = 0; i < suite->classes.count; i++) {
        const SuiteClass *class = &suite->classes.items[i];
        const char *name = by_operation ? class->operation : class->name;
        const char *whole = class->case_of ? class->case_of : class->parent;
        suggestion_consider(&suggestion, name);
        if (pattern_matches(pattern, name) ||
            (whole && string_equal(map_get_name(&matched, whole), class->operation))) {
            has_matched = is_selected[i] = true;
            cases += class->outcome.example != NULL;
            map_put_name(diagnostics->arena, &matched, class->name, class->operation);
        }
    }
    if (has_matched) {
        return cases;
    }
    report_error(diagnostics, (Span){0}, "%s '%s' matches no %s of the suite", by_operation ? "--op" : "--only", text,
                 by_operation ? "operation" : "case");
    if (suggestion.best) {
        report_note(diagnostics, (Span){0}, "did you mean %s?", suggestion.best);
    }
    return -1;
}

bool run_scope_read(const Suite *suite, const RunOptions *options, RunScope *scope, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const size_t count = suite->classes.count;
    bool *is_named = NEW_ARRAY(arena, bool, count);
    bool *is_of_operation = NEW_ARRAY(arena, bool, count);
    *scope = (RunScope){.has_class = NEW_ARRAY(arena, bool, count), .takes_operations = !options->only.count};
    FOR_EACH (text, &options->only) {
        const Pattern *pattern = pattern_new(*text, "--only", arena, diagnostics);
        const long cases = pattern ? select_classes(suite, pattern, *text, false, is_named, diagnostics) : -1;
        if (cases < 0) {
            return false;
        }
        if (!cases) {
            VEC_PUSH(arena, &scope->idle_patterns, *text);
        }
    }
    FOR_EACH (text, &options->operations) {
        const Pattern *pattern = pattern_new(*text, "--op", arena, diagnostics);
        if (!pattern || select_classes(suite, pattern, *text, true, is_of_operation, diagnostics) < 0) {
            return false;
        }
        VEC_PUSH(arena, &scope->operations, pattern);
    }
    for (size_t i = 0; i < count; i++) {
        scope->has_class[i] =
            (is_named[i] || !options->only.count) && (is_of_operation[i] || !options->operations.count);
        if (scope->has_class[i] && suite->classes.items[i].outcome.example) {
            VEC_PUSH(arena, &scope->cases, i);
        }
    }
    return true;
}
