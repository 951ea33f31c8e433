// A saved script is the setup and then the steps. Commands that only show, failed or were undone are not among them.
#include <string.h>

#include "export/replace.h"
#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/paths.h"
#include "repl/steps.h"

// NULL if an error was reported.
static const char *file_argument(Call *call) {
    Span rest = call->arguments;
    Span place = {0};
    const char *path = NULL;
    for (const char *word; (word = word_take(&rest, &place, call->arena));) {
        if (shell_takes_force(call, word)) {
            continue;
        }
        if (path) {
            report_usage(call, place, "this does not fit here");
            return NULL;
        }
        path = path_expanded(word, call->arena);
    }
    if (!path) {
        report_usage(call, (Span){0}, "a file is missing");
    }
    return path;
}

static void write_setup(FILE *out, const Setup *setup, const char *script, Arena *arena) {
    fputs("loadspec", out);
    FOR_EACH (file, &setup->files) {
        fprintf(out, " %s", word_quoted(path_from_script(script, *file, arena), arena));
    }
    if (setup->dialect != DIALECT_AUTO) {
        fprintf(out, " --dialect %s", setup->dialect == DIALECT_ISO ? "iso" : "spivey");
    }
    FOR_EACH (schema, &setup->assumptions) {
        fprintf(out, " --assume %s", word_quoted(*schema, arena));
    }
    if (setup->int_range) {
        fprintf(out, " --int-range %s", word_quoted(setup->int_range, arena));
    }
    if (setup->max_classes) {
        fprintf(out, " --max-classes %zu", setup->max_classes);
    }
    if (setup->partitions) {
        fprintf(out, " --partitions %s", word_quoted(path_from_script(script, setup->partitions, arena), arena));
    }
    fputc('\n', out);
    FOR_EACH (setting, &setup->settings) {
        const int name = (int)strcspn(*setting, "=");
        fprintf(out, "setaxdef %.*s %s\n", name, *setting, *setting + name + 1);
    }
}

static void write_script(Call *call, FILE *out, const void *path) {
    const Project *project = workspace_project(call);
    fputs("# Run this with `ttf script FILE`.\n", out);
    write_setup(out, &project->setup, path, call->arena);
    FOR_EACH (step, &project->steps) {
        const char *pattern = step->leaves ? step->leaves : step->pattern;
        if (!string_equal(pattern, step->pattern)) {
            fprintf(out, "# The leaves of %s that were not known to be empty:\n", step->pattern);
        }
        fprintf(out, "%s\n", step_line(step, pattern, call->arena));
    }
}

void prompt_save(Call *call) {
    const Project *project = workspace_project(call);
    const char *path = project ? file_argument(call) : NULL;
    if (path && write_output(call, path, CONTENT_TEXT, write_script, path)) {
        answer(call, "Saved %s in %s.",
               counted(call->arena, 1 + project->setup.settings.count + project->steps.count, "command"), path);
    }
}

typedef struct {
    const Format *format;
    const Suite *suite;
} Export;

static void write_suite(Call *call, FILE *out, const void *context) {
    const Export *export = context;
    export->format->write(out, export->suite, call->console->look(out, export->format->markup));
}

void prompt_export(Call *call) {
    const Project *project = workspace_project(call);
    const char *path = project ? file_argument(call) : NULL;
    if (!path) {
        return;
    }
    Export export = {.format = format_of_path(path)};
    if (!export.format || !export.format->write) {
        Strings endings = {0};
        for (const Format *format = formats; format->name; format++) {
            if (format_of_path(format->ending) == format) {
                VEC_PUSH(call->arena, &endings, format->ending);
            }
        }
        report_error(call->diagnostics, call->arguments, "the file's ending gives the format, and must be one of %s",
                     string_join(call->arena, &endings, " "));
        return;
    }
    export.suite = campaign_report(project->campaign, SUITE_TESTS, call->arena, &(Diagnostics){.arena = call->arena});
    const char *refusal = suite_refusal(export.suite, path, call->diagnostics);
    if (refusal) {
        report_error(call->diagnostics, (Span){0}, "%s", refusal);
    } else if (write_output(call, path, export.format->content, write_suite, &export)) {
        const Summary summary = suite_summary(export.suite);
        if (summary.leaves[STATUS_UNKNOWN]) {
            report_warning(call->diagnostics, (Span){0}, "%s without a verdict; `genalltca` tries those that are new",
                           counted(call->arena, summary.leaves[STATUS_UNKNOWN], "class"));
        }
        answer(call, "Wrote %s to %s.", counted(call->arena, summary.cases, "test case"), path);
    }
}
