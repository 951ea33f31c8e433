// An adapter is written to be edited, so unlike other output it never replaces a file that says something else.
#include "cli/stub.h"

#include <string.h>
#include <sys/stat.h>

#include "support/file.h"
#include "verify/stub.h"

static const Language *choose_language(const Options *options, Diagnostics *diagnostics) {
    Strings names = {0};
    for (const Language *const *language = languages; *language; language++) {
        if (options->language ? string_equal(options->language, (*language)->name)
                              : options->output && string_ends_with(options->output, (*language)->ending)) {
            return *language;
        }
        VEC_PUSH(diagnostics->arena, &names, (*language)->name);
    }
    report_error(diagnostics, (Span){0}, "`ttf stub` needs --lang with one of %s",
                 string_join(diagnostics->arena, &names, ", "));
    return NULL;
}

static bool would_lose_work(const char *path, const char *text, Arena *arena) {
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size) {
        return false;
    }
    const size_t length = strlen(text);
    char *old = NEW_ARRAY(arena, char, length + 1);
    FILE *file = fopen(path, "rbe");
    const bool is_same = file && fread(old, 1, length + 1, file) == length && memcmp(old, text, length) == 0;
    if (file) {
        fclose(file);
    }
    return !is_same;
}

// For those who may read it.
static void make_executable(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        chmod(path, status.st_mode | (status.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2);
    }
}

// NULL, or what went wrong.
static const char *write_stub(const char *path, const char *text, const Language *language, Arena *arena) {
    if (would_lose_work(path, text, arena)) {
        return string_format(arena, "%s exists, and may hold your work; remove it or choose another name", path);
    }
    Output output;
    const char *error = output_open(&output, path, arena);
    if (!error) {
        fputs(text, output.stream);
        error = output_close(&output);
    }
    if (!error && path && language->is_script) {
        make_executable(path);
    }
    return error;
}

ExitStatus run_stub(const Options *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Language *language = choose_language(options, diagnostics);
    CampaignOptions settings = options->campaign;
    settings.solvers.names = "enum";
    settings.max_classes = 1;
    Campaign *campaign = language ? campaign_open(&settings, arena, diagnostics) : NULL;
    if (!campaign) {
        return EXIT_UNUSABLE;
    }
    if (campaign_select_operations(campaign, &options->patterns, diagnostics)) {
        const char *error = write_stub(options->output, stub_text(language, campaign, arena), language, arena);
        if (error) {
            report_error(diagnostics, (Span){0}, "%s", error);
        }
    }
    campaign_close(campaign, NULL);
    return diagnostics->errors ? EXIT_UNUSABLE : EXIT_DECIDED;
}
