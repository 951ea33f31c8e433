// The loop that reads and runs commands. An error in a script or a pipe always names its line; at a terminal the line
// is in view, and needs no name.
#include "repl/shell.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "repl/command_io.h"
#include "repl/input.h"
#include "repl/keyboard.h"
#include "repl/paths.h"
#include "support/spelling.h"
#include "support/watch.h"
#include "tactics/arguments.h"
#include "zparse/document/decode.h"

enum { DEEPEST_SOURCE = 8 };

struct Shell {
    const Language *language;
    Input *input;
    const atomic_bool *interrupted;
    Arena *arena;
    const Source *sourced; // the file that shell_source is running, or NULL
    size_t depth;          // of such files
    bool is_interactive;
    bool has_failed;
    bool was_stopped; // the last failure was that of a command whose deadline had passed
    bool is_done;
};

bool console_is_interactive(const Console *console) {
    return !console->script && isatty(fileno(console->in));
}

const ShellCommand *language_find(const Language *language, const char *name) {
    for (size_t i = 0; i < language->count; i++) {
        if (string_equal(language->commands[i].name, name)) {
            return &language->commands[i];
        }
    }
    return NULL;
}

const Language *shell_language(const Call *call) {
    return call->shell->language;
}

void shell_quit(Call *call) {
    call->shell->is_done = true;
}

bool shell_takes_force(Call *call, const char *word) {
    const bool is_force = string_equal(word, "--force");
    if (is_force && call->diagnostics->guard) {
        Guard *forced = arena_copy(call->arena, call->diagnostics->guard, 1, sizeof *forced);
        forced->is_forced = true;
        call->diagnostics->guard = forced;
    }
    return is_force;
}

const char *shell_ask(Call *call, const char *prompt) {
    Span line = {0};
    shell_flush(call);
    UNSTOPPABLE;
    const Activity before = watch_note(ACTIVITY_WAITING);
    const bool is_read = input_read(call->shell->input, prompt, &line, call->diagnostics);
    watch_note(before);
    return is_read ? span_text(line, call->arena) : NULL;
}

void shell_report_unknown(Call *call, Span name) {
    const Language *language = call->shell->language;
    Suggestion suggestion = {.written = span_text(name, call->arena)};
    Strings longer = {0};
    for (const ShellCommand *row = language->commands; row < language->commands + language->count; row++) {
        suggestion_consider(&suggestion, row->name);
        if (row->summary && name.length > 2 && strcasestr(row->name, suggestion.written)) {
            VEC_PUSH(call->arena, &longer, row->name);
        }
    }
    report_error(call->diagnostics, name, "there is no command %s", suggestion.written);
    if (longer.count || suggestion.best) {
        report_note(call->diagnostics, (Span){0}, "did you mean %s?",
                    longer.count ? string_join(call->arena, &longer, " or ") : suggestion.best);
    } else {
        report_note(call->diagnostics, (Span){0}, "`help` lists the commands");
    }
}

// Without the name of the program or of the line.
static void write_for_terminal(const Call *call, FILE *stream, const Diagnostic *diagnostic) {
    static const char *const colours[] = {"\033[1m", "\033[1;33m", "\033[1;31m", "\033[1;31m"};
    Text rendered = {.arena = call->arena};
    diagnostic_render(&rendered, diagnostic);
    const char *text = text_string(&rendered);
    const bool is_typed = input_holds(call->shell->input, diagnostic->span);
    if (is_typed || (!diagnostic->span.source && diagnostic->severity != SEVERITY_NOTE)) {
        text += strcspn(text, " ") + 1;
    }
    const int label = (int)strcspn(text, " ");
    const bool has_colour = call->console->look(stream, MARKUP_UNICODE).has_colour;
    fprintf(stream, "%s%.*s%s%s", has_colour ? colours[diagnostic->severity] : "", label, text,
            has_colour ? "\033[0m" : "", text + label);
}

static void locate_errors(const Call *call) {
    bool is_located = false;
    FOR_EACH (diagnostic, &call->diagnostics->entries) {
        if (diagnostic->severity == SEVERITY_ERROR) {
            diagnostic->span = diagnostic->span.source ? diagnostic->span : call->name;
            is_located |= diagnostic->span.source == call->name.source;
        }
    }
    if (call->diagnostics->errors && !is_located) {
        report_note(call->diagnostics, call->name, "in this command");
    }
}

void shell_flush(Call *call) {
    Shell *shell = call->shell;
    const Console *console = call->console;
    FILE *stream = shell->language->errors_go_out ? console->out : console->err;
    console->end_progress(console->options.observer.context);
    fflush(console->out);
    if (call->diagnostics->errors) {
        shell->was_stopped = (shell->was_stopped || !shell->has_failed) && deadline_passed(call->deadline);
        shell->has_failed = true;
    }
    if (shell->is_interactive && !shell->sourced) {
        FOR_EACH (diagnostic, &call->diagnostics->entries) {
            write_for_terminal(call, stream, diagnostic);
        }
    } else {
        if (call->name.source) {
            locate_errors(call);
        }
        fputs(diagnostics_render(call->arena, call->diagnostics), stream);
    }
    fflush(stream);
    diagnostics_truncate(call->diagnostics, 0);
}

typedef struct {
    const ShellCommand *command;
    Call *call;
} CommandCall;

static void invoke(void *context) {
    const CommandCall *command_call = context;
    command_call->command->run(command_call->call);
}

// Each line of a sourced file has a deadline of its own.
static void run_command(const ShellCommand *command, Call *call) {
    const Shell *shell = call->shell;
    if (command->run == shell_source) {
        shell_source(call);
    } else if (!watch_run((Watch){call->deadline, shell->is_interactive}, invoke, &(CommandCall){command, call})) {
        diagnostics_truncate(call->diagnostics, 0);
        report_error(call->diagnostics, (Span){0}, WATCH_ABANDONED, deadline_cause(call->deadline));
        if (shell->language->recover) {
            shell->language->recover(call);
        }
    }
}

static void run_line(Call *call, Span line) {
    const Language *language = call->shell->language;
    call->name = span_take_word(&line);
    call->arguments = line;
    const char *name = span_text(call->name, call->arena);
    if (!*name || *name == language->comment) {
        return;
    }
    call->deadline = deadline_within((Deadline){.interrupted = call->shell->interrupted}, call->console->time_limit);
    call->console->end_progress(call->console->options.observer.context);
    const ShellCommand *command = language_find(language, name);
    if (command && span_is(line, "--help")) {
        call->arguments = call->name;
        shell_help(call);
    } else if (command && language->refuses_extra_words && !*command->arguments && line.length) {
        report_error(call->diagnostics, line, "%s takes no arguments", name);
    } else if (command) {
        run_command(command, call);
    } else if (language->run_unknown) {
        language->run_unknown(call);
    } else {
        shell_report_unknown(call, call->name);
    }
}

const char *shell_script(const Call *call) {
    return call->shell->sourced ? call->shell->sourced->path : call->console->script;
}

static void run_lines(Call *call, const Source *source) {
    Shell *shell = call->shell;
    const bool had_failed = shell->has_failed;
    shell->has_failed = false;
    Arena *arena = arena_new();
    Span rest = source_span(source);
    while (rest.length && !shell->has_failed && !shell->is_done && !*shell->interrupted) {
        Call inner = *call;
        inner.arena = arena;
        inner.diagnostics = &(Diagnostics){.arena = arena, .guard = call->console->guard};
        shell->sourced = source;
        run_line(&inner, span_take_until(&rest, "\n"));
        shell_flush(&inner);
        arena_clear(arena);
    }
    arena_free(arena);
    shell->has_failed |= had_failed;
}

void shell_source(Call *call) {
    Shell *shell = call->shell;
    Span word = expect_one(call, "a file");
    if (!word.length) {
        return;
    }
    if (shell->depth == DEEPEST_SOURCE) {
        report_error(call->diagnostics, word, "scripts run each other more than %d deep", DEEPEST_SOURCE);
        return;
    }
    const Span place = word;
    const char *path = path_of_input(call, word_take(&word, &(Span){0}, call->arena), shell->arena);
    const Source *source = decode_file(shell->arena, path, place, call->diagnostics);
    const Source *outer = shell->sourced;
    if (source) {
        shell->depth++;
        run_lines(call, source);
        shell->depth--;
        shell->sourced = outer;
    }
}

static void read_and_run_line(Call *call) {
    Shell *shell = call->shell;
    Span line = {0};
    if (shell->is_interactive) {
        keyboard_forget();
    }
    if (input_read(shell->input, shell->language->prompt, &line, call->diagnostics)) {
        input_remember(shell->input, line);
        run_line(call, line);
    } else {
        shell->is_done = !*shell->interrupted;
    }
    if (fflush(call->console->out) != 0 || ferror(call->console->out)) {
        // A closed pipe, as after `| head`, is not reported.
        if (errno != EPIPE) {
            fprintf(call->console->err, "ttf: error: cannot write to standard output: %s\n", strerror(errno));
        }
        shell->has_failed = shell->is_done = true;
    }
    shell_flush(call);
    shell->has_failed &= !shell->is_interactive || ferror(call->console->out);
    shell->is_done |= (shell->has_failed && call->console->script) || (*shell->interrupted && !shell->is_interactive) ||
                      keyboard_is_terminated();
}

static void read_and_run_lines(Shell *shell, const Console *console, void *state) {
    if (shell->language->banner && (shell->is_interactive || shell->language->always_prompts)) {
        fputs(shell->language->banner, console->out);
        fflush(console->out);
    }
    Arena *arena = arena_new();
    while (!shell->is_done) {
        Diagnostics diagnostics = {.arena = arena, .guard = console->guard};
        read_and_run_line(
            &(Call){.shell = shell, .console = console, .state = state, .arena = arena, .diagnostics = &diagnostics});
        arena_clear(arena);
    }
    arena_free(arena);
}

ExitStatus shell_run(const Language *language, const Console *console, void *state) {
    Shell shell = {.language = language, .is_interactive = console_is_interactive(console)};
    shell.interrupted = keyboard_open();
    if (!shell.interrupted) {
        fprintf(console->err, "ttf: error: cannot listen for Ctrl-C: %s\n", strerror(errno));
        return EXIT_UNUSABLE;
    }
    Diagnostics diagnostics = {.arena = arena_new(), .guard = console->guard};
    guard_note_input(console->guard, !console->script && console->in == stdin ? "/dev/stdin" : NULL);
    shell.arena = diagnostics.arena;
    shell.input = input_open(language, console, state, diagnostics.arena, &diagnostics);
    fputs(diagnostics_render(diagnostics.arena, &diagnostics), console->err);
    if (shell.input) {
        read_and_run_lines(&shell, console, state);
    }
    arena_free(diagnostics.arena);
    keyboard_close();
    if (!shell.input || shell.has_failed) {
        return shell.was_stopped ? EXIT_UNKNOWN : EXIT_UNUSABLE;
    }
    return (*shell.interrupted && !shell.is_interactive) || keyboard_is_terminated() ? EXIT_UNKNOWN : EXIT_DECIDED;
}
