// The command runs under a watch.
#include "cli/limit.h"

#include "cli/terminal.h"
#include "support/leftovers.h"
#include "support/watch.h"

typedef struct {
    LimitedCommand *command;
    Options options;
    void *context;
    Diagnostics *diagnostics;
    ExitStatus status;
} LimitedRun;

static void run(void *context) {
    LimitedRun *r = context;
    r->status = r->command(&r->options, r->context, r->diagnostics);
}

ExitStatus run_limited(LimitedCommand *command, const Options *options, void *context, Diagnostics *diagnostics) {
    LimitedRun r = {command, *options, context, diagnostics, EXIT_UNKNOWN};
    const Deadline deadline =
        deadline_within((Deadline){.interrupted = terminal_catch_interrupts()}, options->time_limit);
    r.options.campaign.deadline = deadline;
    if (!watch_run((Watch){.deadline = deadline}, run, &r)) {
        leftovers_clear(LEFTOVER_PROCESS);
        fputs(terminal_is_live(stderr) ? "\r\033[K" : "", stderr);
        // The abandoned command's diagnostics may be incomplete, or point into memory that it had freed.
        diagnostics_truncate(diagnostics, 0);
        report_error(diagnostics, (Span){0}, WATCH_ABANDONED, deadline_cause(deadline));
    }
    return r.status;
}
