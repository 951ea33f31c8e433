// Each specification has an arena of its own, so memory does not grow with their number.
#include "cli/each.h"

#include <string.h>

#include "cli/folders.h"
#include "cli/limit.h"
#include "cli/terminal.h"
#include "export/legible.h"
#include "support/watch.h"

enum { MOST_COUNTS = 4 };

typedef struct {
    const char *name;
    size_t counts[MOST_COUNTS];
    bool has_counts;
    const char *result;
} Row;

typedef VEC(Row) Ledger;

static const char *const headings[][MOST_COUNTS] = {
    [COLUMNS_CASES] = {"Operations", "Cases", "Infeasible", "Unknown"},
    [COLUMNS_BINDINGS] = {"Schemas", "Bindings", "Infeasible", "Unknown"},
    [COLUMNS_ANSWERS] = {"Proved", "Refuted", "Undefined", "Unknown"},
};

static Row row_of(const char *name, Columns columns, const Summary *summary, ExitStatus status) {
    static const char *const results[] = {"ok", "finding", "error", "undecided"};
    Row row = {
        name,
        {summary->operations, summary->cases, summary->leaves[STATUS_INFEASIBLE], summary->leaves[STATUS_UNKNOWN]},
        status != EXIT_UNUSABLE,
        results[status]};
    if (columns == COLUMNS_ANSWERS) {
        memcpy(row.counts, summary->answers, sizeof row.counts);
    }
    return row;
}

static size_t name_width(const Row *row) {
    return utf8_width(row->name, strlen(row->name));
}

static void put_row(const Row *row, Columns columns, size_t width) {
    printf("%s%*s", row->name, (int)(width - name_width(row)), "");
    for (size_t i = 0; i < MOST_COUNTS && headings[columns][i]; i++) {
        const int column = (int)strlen(headings[columns][i]);
        if (row->has_counts) {
            printf("  %*zu", column, row->counts[i]);
        } else {
            printf("  %*s", column, row->result ? "-" : headings[columns][i]);
        }
    }
    printf("  %s\n", row->result ? row->result : "Result");
}

static void put_table(const Ledger *rows, Columns columns, Arena *arena) {
    const Row heading = {.name = "Specification"};
    Row total = {"Total", .has_counts = true};
    size_t width = name_width(&heading);
    size_t good = 0;
    FOR_EACH (row, rows) {
        width = name_width(row) > width ? name_width(row) : width;
        good += string_equal(row->result, "ok");
        for (size_t i = 0; row->has_counts && i < MOST_COUNTS; i++) {
            total.counts[i] += row->counts[i];
        }
    }
    total.result = string_format(arena, "%zu of %zu ok", good, rows->count);
    put_row(&heading, columns, width);
    FOR_EACH (row, rows) {
        put_row(row, columns, width);
    }
    put_row(&total, columns, width);
}

static ExitStatus worse(ExitStatus a, ExitStatus b) {
    static const int gravity[] = {[EXIT_DECIDED] = 0, [EXIT_UNKNOWN] = 1, [EXIT_FINDING] = 2, [EXIT_UNUSABLE] = 3};
    return gravity[a] > gravity[b] ? a : b;
}

// Whether an error does not show which specification it is about, as one about an option does not.
static bool lacks_context(const Diagnostics *diagnostics, const char *path) {
    FOR_EACH (entry, &diagnostics->entries) {
        const Source *source = entry->span.source;
        if (entry->severity == SEVERITY_ERROR) {
            return !strstr(source ? source->path : entry->message, path);
        }
    }
    return false;
}

typedef struct {
    Single *single;
    Summary *summary;
} Counted;

static ExitStatus run_counted(const Options *options, void *context, Diagnostics *diagnostics) {
    const Counted *counted = context;
    return counted->single(options, counted->summary, diagnostics);
}

static ExitStatus run_one(Single *single, const Options *options, Errand *errand, Summary *summary, Guard *guard) {
    Diagnostics diagnostics = {.arena = arena_new(), .guard = guard};
    Options own = *options;
    own.campaign.files = (Strings){.items = &errand->input, .count = 1};
    own.campaign.shard = (Shard){0};
    own.output = errand->output;
    const bool has_folder = !errand->output || folders_make(errand->output, &diagnostics);
    const ExitStatus status =
        has_folder ? run_limited(run_counted, &own, &(Counted){single, summary}, &diagnostics) : EXIT_UNUSABLE;
    if (lacks_context(&diagnostics, errand->input)) {
        report_note(&diagnostics, (Span){0}, "that was for %s", errand->input);
    }
    terminal_flush(&diagnostics);
    arena_free(diagnostics.arena);
    return status;
}

// Under --shard, the specifications are dealt out whole.
static ExitStatus run_errands(Single *single, Columns columns, const Options *options, const Errands *errands,
                              const Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Shard shard = options->campaign.shard;
    const atomic_bool *interrupted = terminal_catch_interrupts();
    const bool shows_results = !options->output && columns != COLUMNS_NONE;
    ExitStatus worst = EXIT_DECIDED;
    Ledger rows = {0};
    for (size_t i = shard.count ? shard.index - 1 : 0; i < errands->count; i += shard.count ? shard.count : 1) {
        const char *name = legible(arena, errands->items[i].input);
        if (*interrupted || ferror(stdout)) {
            VEC_PUSH(arena, &rows, (Row){name, .result = "not started"});
            worst = worse(worst, EXIT_UNKNOWN);
            continue;
        }
        if (shows_results) {
            printf("==> %s <==\n", name);
            fflush(stdout);
        }
        Summary summary = {0};
        const ExitStatus status = run_one(single, options, &errands->items[i], &summary, diagnostics->guard);
        fputs(shows_results ? "\n" : "", stdout);
        VEC_PUSH(arena, &rows, row_of(name, columns, &summary, status));
        worst = worse(worst, status);
    }
    put_table(&rows, columns, arena);
    return worst;
}

typedef struct {
    Strings files;
    Dialect dialect;
    Diagnostics ignored;
} Preview;

static void preview(void *context) {
    Preview *p = context;
    specification_load(p->ignored.arena, &p->files, p->dialect, &p->ignored);
}

// One specification may include the file that another's results would replace, so all are read first. A pipe can be
// read only once, and what is wrong in a file is reported in its turn.
static void note_inputs(const Options *options, const Errands *errands, Guard *guard) {
    const atomic_bool *interrupted = terminal_catch_interrupts();
    Arena *arena = arena_new();
    FOR_EACH (errand, errands) {
        guard_note_input(guard, errand->input);
        if (output_replaces(errand->input, arena) && !*interrupted) {
            const Watch watch = {.deadline =
                                     deadline_within((Deadline){.interrupted = interrupted}, options->time_limit)};
            watch_run(watch, preview,
                      &(Preview){{&errand->input, 1, 1}, options->campaign.dialect, {arena, .guard = guard}});
        }
        arena_clear(arena);
    }
    arena_free(arena);
}

static bool may_replace_outputs(const Options *options, const Errands *errands, Diagnostics *diagnostics) {
    bool are_noted = false;
    FOR_EACH (errand, errands) {
        if (!output_replaces(errand->output, diagnostics->arena)) {
            continue;
        }
        if (!are_noted) {
            note_inputs(options, errands, diagnostics->guard);
            are_noted = true;
        }
        const char *refusal = guard_refusal(diagnostics->guard, errand->output, diagnostics->arena);
        if (refusal) {
            report_error(diagnostics, (Span){0}, "%s", refusal);
        }
    }
    return !diagnostics->errors;
}

ExitStatus run_once_or_each(Single *single, Columns columns, const Options *options, Diagnostics *diagnostics) {
    if (!options->takes_each) {
        return single(options, &(Summary){0}, diagnostics);
    }
    if (!options->output && options->format != formats) {
        report_error(diagnostics, (Span){0}, "--each with --format %s needs -o FOLDER, for a file each",
                     options->format->name);
        return EXIT_UNUSABLE;
    }
    const Errands errands =
        errands_list(&options->campaign.files, options->output, options->format->ending, diagnostics);
    if (!errands.count || !may_replace_outputs(options, &errands, diagnostics)) {
        return EXIT_UNUSABLE;
    }
    terminal_flush(diagnostics);
    const ExitStatus status = run_errands(single, columns, options, &errands, diagnostics);
    return worse(status, terminal_delivered(diagnostics));
}
