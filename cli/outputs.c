// The guard is asked again as each file is written. Asking here fails before the long work, and before any output is
// written.
#include "cli/outputs.h"

#include "support/file.h"
#include "support/process.h"

static void note_all(const Strings *paths, Guard *guard) {
    FOR_EACH (path, paths) {
        guard_note_input(guard, *path);
    }
}

// Any word of a command may name a file that it reads.
static void note_command(const Strings *words, Guard *guard) {
    note_all(words, guard);
    guard_note_input(guard, words->count ? program_find(words->items[0], guard->arena) : NULL);
}

void outputs_guard(const Options *options, Diagnostics *diagnostics) {
    Guard *guard = NEW(diagnostics->arena, Guard);
    *guard = (Guard){.arena = diagnostics->arena, .is_forced = options->is_forced};
    diagnostics->guard = guard;
    note_all(&options->campaign.files, guard);
    guard_note_input(guard, options->campaign.partitions);
    guard_note_input(guard, options->suite);
    note_command(&options->adapter, guard);
    Strings solver = {0};
    if (options->campaign.solvers.command && command_split(options->campaign.solvers.command, guard->arena, &solver)) {
        note_command(&solver, guard);
    }
}

bool outputs_check(const Options *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *harness = options->code.harness;
    const struct {
        const char *option;
        const char *path;
    } outputs[] = {
        {"-o", options->output},
        {"--junit", options->junit},
        {"--add", options->added_to},
        {"--harness", harness && !string_equal(harness, "-") ? harness : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = outputs[i].path;
        const char *error = path || i == 0 ? output_check(path, diagnostics) : NULL;
        for (size_t k = 0; !error && k < i; k++) {
            // Two streams may share a file, as after 2>&1.
            if (path_is_same(path, outputs[k].path, arena) &&
                (path_descriptor(path, arena) < 0 || path_descriptor(outputs[k].path, arena) < 0)) {
                error = string_format(arena, "%s and %s name the same file", outputs[i].option, outputs[k].option);
            }
        }
        if (error) {
            report_error(diagnostics, (Span){0}, "%s", error);
            return false;
        }
    }
    return true;
}
