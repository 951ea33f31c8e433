// The table of commands.
#include "repl/repl.h"

static const ShellCommand commands[] = {
    {"help", "[COMMAND]", "list the commands, or explain one", "help quit", complete_commands, shell_help, NULL, NULL},
    {"quit", "", "leave", "quit", NULL, shell_quit, NULL, NULL},
};

ExitStatus repl_run(const Console *console) {
    const Language language = {
        .commands = commands, .count = COUNT_OF(commands), .prompt = "ttf> ", .history = "history", .comment = '#'};
    return shell_run(&language, console, NULL);
}
