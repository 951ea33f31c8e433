// Gives the prompt the standard streams, the terminal's colour and width, and the progress bar.
#include "cli/prompt.h"

#include "cli/progress.h"
#include "cli/terminal.h"
#include "fastest-compat/fastest.h"
#include "repl/repl.h"

static void end_progress(void *context) {
    progress_clear(context);
    progress_observer(context, (Deadline){0});
}

ExitStatus run_prompt(const Options *options, Diagnostics *diagnostics) {
    const Strings *scripts = &options->campaign.files;
    if (scripts->count > 1) {
        report_error(diagnostics, (Span){0}, "`ttf script` takes one file");
        return EXIT_UNUSABLE;
    }
    if (options->shows_statistics) {
        report_error(diagnostics, (Span){0}, "--stats is not for the prompt or a script");
        return EXIT_UNUSABLE;
    }
    Progress progress;
    Console console = {.in = stdin,
                       .out = stdout,
                       .err = stderr,
                       .script = scripts->count ? scripts->items[0] : NULL,
                       .options = options->campaign,
                       .time_limit = options->time_limit,
                       .guard = diagnostics->guard,
                       .allows_unknown = options->allows_unknown,
                       .look = terminal_look,
                       .end_progress = end_progress};
    console.options.files = (Strings){0};
    console.options.observer = progress_observer(&progress, (Deadline){0});
    return options->is_fastest ? fastest_run(&console) : repl_run(&console);
}
