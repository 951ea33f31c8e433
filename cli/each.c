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
} SummaryRow;

typedef VEC(SummaryRow) SummaryRows;

static const char *const headings[][MOST_COUNTS] = {
    [COLUMNS_CASES] = {"Operations", "Cases", "Infeasible", "Unknown"},
    [COLUMNS_BINDINGS] = {"Schemas", "Bindings", "Infeasible", "Unknown"},
    [COLUMNS_ANSWERS] = {"Proved", "Refuted", "Undefined", "Unknown"},
};

static SummaryRow row_of(const char *name, Columns columns, const Summary *summary, ExitStatus status) {
    static const char *const results[] = {"ok", "finding", "error", "undecided"};
    SummaryRow row = {
        name,
        {summary->operations, summary->cases, summary->leaves[STATUS_INFEASIBLE], summary->leaves[STATUS_UNKNOWN]},
        status != EXIT_UNUSABLE,
        results[status]};
    if (columns == COLUMNS_ANSWERS) {
        memcpy(row.counts, summary->answers, sizeof row.counts);
    }
    return row;
}

static size_t name_width(const SummaryRow *row) {
    return utf8_width(row->name, strlen(row->name));
}

static void put_row(const SummaryRow *row, Columns columns, size_t width) {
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

static void put_table(const SummaryRows *rows, Columns columns, Arena *arena) {
    const SummaryRow heading = {.name = "Specification"};
    SummaryRow total = {"Total", .has_counts = true};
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
    SingleCommand *single;
    Summary *summary;
} CountedRun;

static ExitStatus run_counted(const Options *options, void *context, Diagnostics *diagnostics) {
    const CountedRun *counted = context;
    return counted->single(options, counted->summary, diagnostics);
}

static ExitStatus run_one(SingleCommand *single, const Options *options, FileJob *file_job, Summary *summary,
                          Guard *guard) {
    Diagnostics diagnostics = {.arena = arena_new(), .guard = guard};
    Options own = *options;
    own.campaign.files = (Strings){.items = &file_job->input, .count = 1};
    own.campaign.shard = (Shard){0};
    own.output = file_job->output;
    const bool has_folder = !file_job->output || folders_make(file_job->output, &diagnostics);
    const ExitStatus status =
        has_folder ? run_limited(run_counted, &own, &(CountedRun){single, summary}, &diagnostics) : EXIT_UNUSABLE;
    if (lacks_context(&diagnostics, file_job->input)) {
        report_note(&diagnostics, (Span){0}, "that was for %s", file_job->input);
    }
    terminal_flush(&diagnostics);
    arena_free(diagnostics.arena);
    return status;
}

// Under --shard, the specifications are dealt out whole.
static ExitStatus run_file_jobs(SingleCommand *single, Columns columns, const Options *options,
                                const FileJobs *file_jobs, const Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Shard shard = options->campaign.shard;
    const atomic_bool *interrupted = terminal_catch_interrupts();
    const bool shows_results = !options->output && columns != COLUMNS_NONE;
    ExitStatus worst = EXIT_DECIDED;
    SummaryRows rows = {0};
    for (size_t i = shard.count ? shard.index - 1 : 0; i < file_jobs->count; i += shard.count ? shard.count : 1) {
        const char *name = legible(arena, file_jobs->items[i].input);
        if (*interrupted || ferror(stdout)) {
            VEC_PUSH(arena, &rows, (SummaryRow){name, .result = "not started"});
            worst = worse(worst, EXIT_UNKNOWN);
            continue;
        }
        if (shows_results) {
            printf("==> %s <==\n", name);
            fflush(stdout);
        }
        Summary summary = {0};
        const ExitStatus status = run_one(single, options, &file_jobs->items[i], &summary, diagnostics->guard);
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
static void note_inputs(const Options *options, const FileJobs *file_jobs, Guard *guard) {
    const atomic_bool *interrupted = terminal_catch_interrupts();
    Arena *arena = arena_new();
    FOR_EACH (file_job, file_jobs) {
        guard_note_input(guard, file_job->input);
        if (output_replaces(file_job->input, arena) && !*interrupted) {
            const Watch watch = {.deadline =
                                     deadline_within((Deadline){.interrupted = interrupted}, options->time_limit)};
            watch_run(watch, preview,
                      &(Preview){{&file_job->input, 1, 1}, options->campaign.dialect, {arena, .guard = guard}});
        }
        arena_clear(arena);
    }
    arena_free(arena);
}

static bool may_replace_outputs(const Options *options, const FileJobs *file_jobs, Diagnostics *diagnostics) {
    bool are_noted = false;
    FOR_EACH (file_job, file_jobs) {
        if (!output_replaces(file_job->output, diagnostics->arena)) {
            continue;
        }
        if (!are_noted) {
            note_inputs(options, file_jobs, diagnostics->guard);
            are_noted = true;
        }
        const char *refusal = guard_refusal(diagnostics->guard, file_job->output, diagnostics->arena);
        if (refusal) {
            report_error(diagnostics, (Span){0}, "%s", refusal);
        }
    }
    return !diagnostics->errors;
}

ExitStatus run_once_or_each(SingleCommand *single, Columns columns, const Options *options, Diagnostics *diagnostics) {
    if (!options->takes_each) {
        return single(options, &(Summary){0}, diagnostics);
    }
    if (!options->output && options->format != formats) {
        report_error(diagnostics, (Span){0}, "--each with --format %s needs -o FOLDER, for a file each",
                     options->format->name);
        return EXIT_UNUSABLE;
    }
    const FileJobs file_jobs =
        file_jobs_list(&options->campaign.files, options->output, options->format->ending, diagnostics);
    if (!file_jobs.count || !may_replace_outputs(options, &file_jobs, diagnostics)) {
        return EXIT_UNUSABLE;
    }
    terminal_flush(diagnostics);
    const ExitStatus status = run_file_jobs(single, columns, options, &file_jobs, diagnostics);
    return worse(status, terminal_delivered(diagnostics));
}
