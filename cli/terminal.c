// Asks the system about the terminal, and keeps the flags that a signal handler may set.
#include "cli/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/file.h"
#include "support/leftovers.h"

enum { FILE_WIDTH = 120, NARROWEST = 60 };

// A signal handler can reach nothing but a global.
static atomic_bool is_interrupted;
static atomic_bool was_key_pressed;

bool terminal_is_live(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && string_equal(kind, "dumb"));
}

Look terminal_look(FILE *stream, Markup markup) {
    const char *no_colour = getenv("NO_COLOR");
    Look look = {markup, terminal_is_live(stream) && !(no_colour && *no_colour), FILE_WIDTH};
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col) {
        look.width = size.ws_col < NARROWEST ? NARROWEST : size.ws_col;
    }
    return look;
}

void terminal_flush(Diagnostics *diagnostics) {
    fputs(diagnostics_render(diagnostics->arena, diagnostics), stderr);
    diagnostics_truncate(diagnostics, 0);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    is_interrupted = true;
}

// The second key ends the program. While a file is unfinished that is left to the watch, which removes the file first.
static void note_key(int signal_number) {
    is_interrupted = true;
    if (atomic_exchange(&was_key_pressed, true) && !leftovers_have_file()) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

const atomic_bool *terminal_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_key, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    // One request may arrive twice, as for the process and for its group. Under nohup a hangup stays ignored.
    const struct sigaction repeatable = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &repeatable, NULL);
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &repeatable, NULL);
    }
    return &is_interrupted;
}

bool terminal_wrote(const Output *output, const char *error, Diagnostics *diagnostics) {
    if (error && !output->is_unread) {
        report_error(diagnostics, (Span){0}, "%s", error);
    }
    return !error;
}

bool terminal_save(const char *path, const char *text, Content content, Diagnostics *diagnostics) {
    Output output;
    const char *error = output_open(&output, path, content, diagnostics);
    if (!error) {
        fputs(text, output.stream);
        error = output_close(&output);
    }
    return terminal_wrote(&output, error, diagnostics);
}

ExitStatus terminal_delivered(Diagnostics *diagnostics) {
    Output output;
    output_open(&output, NULL, CONTENT_DATA, diagnostics);
    const char *error = output_close(&output);
    if (error) {
        report_error(diagnostics, (Span){0}, "%s", error);
    }
    return error ? EXIT_UNUSABLE : EXIT_DECIDED;
}
