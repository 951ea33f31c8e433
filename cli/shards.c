// A shard records the options that bear on its results, so that a merge can refuse one that was given others.
#include "cli/shards.h"

#include "cli/batch.h"
#include "cli/outputs.h"
#include "export/shard.h"

static bool bears_on_results(const Option *option) {
    static const char *const others[] = {"--shard", "--jobs", "--timeout", "--time-limit", "--stats", "--dump-smt"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (string_equal(option->name, others[i])) {
            return false;
        }
    }
    return !(option->group & OPTIONS_OUTPUT);
}

// In the order of the table, whichever they were given in.
static const char *recorded_options(const Options *options, Arena *arena) {
    Strings words = {0};
    for (size_t i = 0; option_at(i); i++) {
        FOR_EACH (given, &options->given) {
            if (given->option == option_at(i) && bears_on_results(given->option)) {
                VEC_PUSH(arena, &words,
                         given->value ? string_format(arena, "%s %s", given->option->name, given->value)
                                      : given->option->name);
            }
        }
    }
    return words.count ? string_join(arena, &words, " ") : "none";
}

bool shard_is_writable(const Options *options, Diagnostics *diagnostics) {
    if (!options->campaign.shard.count) {
        return true;
    }
    if (!options->format->read) {
        report_warning(diagnostics, (Span){0}, "a shard in %s cannot be merged; one in json or xml can",
                       options->format->name);
    } else if (options->markup.is_given && options->markup.markup != MARKUP_LATEX) {
        report_error(diagnostics, (Span){0}, "a shard is saved in LaTeX markup; give --markup to `ttf merge`");
        return false;
    }
    return true;
}

const Suite *shard_taken(const Campaign *campaign, const Suite *suite, const Options *options, Arena *arena) {
    return suite && options->campaign.shard.count ? shard_cut(campaign, suite, recorded_options(options, arena), arena)
                                                  : suite;
}

ExitStatus run_merge(const Options *options, Diagnostics *diagnostics) {
    const Suite *suite =
        outputs_check(options, diagnostics) ? shards_merge(&options->campaign.files, diagnostics) : NULL;
    return suite ? batch_deliver(suite, options, diagnostics) : EXIT_UNUSABLE;
}
