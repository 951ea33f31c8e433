// An adapter needs only the operations' declarations, so no solver is started.
#include "cli/stub.h"

#include "cli/terminal.h"
#include "verify/stub/stub.h"

static const StubLanguage *choose_language(const Options *options, Diagnostics *diagnostics) {
    Strings names = {0};
    for (const StubLanguage *const *language = languages; *language; language++) {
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

ExitStatus run_stub(const Options *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const StubLanguage *language = choose_language(options, diagnostics);
    CampaignOptions settings = options->campaign;
    settings.solvers.names = "enum";
    settings.max_classes = 1;
    Campaign *campaign = language ? campaign_open(&settings, arena, diagnostics) : NULL;
    if (!campaign) {
        return EXIT_UNUSABLE;
    }
    const bool is_written = campaign_select_operations(campaign, &options->patterns, diagnostics) &&
                            terminal_save(options->output, stub_text(language, campaign, arena),
                                          language->is_script ? CONTENT_PYTHON : CONTENT_C, diagnostics);
    campaign_close(campaign, NULL);
    return is_written && !diagnostics->errors ? EXIT_DECIDED : EXIT_UNUSABLE;
}
