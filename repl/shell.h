// Reads lines from a terminal, a pipe or a script, and runs each through a table of commands.
//
// The first word of a line names the command, and blank lines are skipped. A terminal gets line editing, history and
// completion. There Ctrl-C drops the line or stops the running command; elsewhere it also ends the input.
#pragma once

#include "repl/console.h"
#include "support/exit_status.h"

typedef struct Shell Shell;
typedef struct Language Language;

// One line, being run.
typedef struct {
    Shell *shell;
    const Console *console;
    void *state;              // as given to shell_run
    Arena *arena;             // ends with the command
    Diagnostics *diagnostics; // written after the command; one error makes the command a failure
    Span name;                // the line's source lasts until shell_run returns
    Span arguments;           // without the white space around them
    Deadline deadline;        // passes at Ctrl-C, or at the console's time limit
} Call;

// A word that is being typed. The shell keeps the candidates that start with it.
typedef struct {
    const Language *language;
    void *state;
    Arena *arena;
    Strings words; // the whole ones before it, the command first
    Strings candidates;
    bool wants_files;
} WordCompletion;

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary; // NULL for a command that lists and completion leave out
    const char *example;
    void (*complete)(WordCompletion *completion); // may be NULL
    void (*run)(Call *call);
    const char *details; // may be NULL
    const char *heading; // of the group of commands that starts here; may be NULL
} ShellCommand;

struct Language {
    const ShellCommand *commands;
    size_t count;
    const char *prompt;
    const char *banner;  // may be NULL
    const char *history; // the name of a file in the user's state folder, or NULL to keep none
    char comment;        // starts a line that is skipped; 0 for none

    bool always_prompts;      // writes the banner and the prompt also when the input is no terminal
    bool refuses_extra_words; // after a command whose row has no arguments
    bool errors_go_out;       // diagnostics go to `out`

    // Runs a line whose first word is no command. NULL gives an error with "did you mean".
    void (*run_unknown)(Call *call);

    // Repairs the state after a command was abandoned (support/stop.h). NULL if every command leaves it whole.
    void (*recover)(Call *call);
};

// Runs commands until the input ends, one of them calls shell_quit, or one in a script fails. The result is
// EXIT_UNUSABLE if the input or output failed or, away from a terminal, a command did; EXIT_UNKNOWN if a signal ended
// the input, or only their deadlines made commands fail; and otherwise EXIT_DECIDED.
ExitStatus shell_run(const Language *language, const Console *console, void *state);

// Whether a person is typing the commands.
bool console_is_interactive(const Console *console);

const Language *shell_language(const Call *call);
void shell_quit(Call *call);

// Whether `word` is --force, which then holds for this command. That must be one which reads no file.
bool shell_takes_force(Call *call, const char *word);

// Reports that `name` is no command, with "did you mean".
void shell_report_unknown(Call *call, Span name);

// Reads the next line of input as the answer to a question. NULL at the end of the input, or at Ctrl-C.
const char *shell_ask(Call *call, const char *prompt);

// Ends the progress bar and writes the diagnostics so far. Call it between long work and its output.
void shell_flush(Call *call);

// The command that runs the lines of a file, up to the first that fails.
void shell_source(Call *call);

// The file that the running command comes from, or NULL.
const char *shell_script(const Call *call);

// The row with this name, or NULL.
const ShellCommand *language_find(const Language *language, const char *name);

// The `help` command of any table: all commands, or one with its example.
void shell_help(Call *call);

// For a command whose arguments are all files, and for `help`.
void complete_files(WordCompletion *completion);
void complete_commands(WordCompletion *completion);

// `path`, with the user's home folder for a leading ~/.
const char *path_expanded(const char *path, Arena *arena);
