// ttf(1), in roff.
#include "packaging/describe.h"

static const char opening[] = ".TH TTF 1 \"\" \"ttf " TTF_VERSION "\" \"User Commands\"\n"
                              ".nr HY 0\n.nh\n.ad l\n"
                              ".SH NAME\nttf \\- generate test cases from a Z specification\n"
                              ".SH SYNOPSIS\n.B ttf\n.I COMMAND\n.RI [ OPTION ...]\n.IR FILE ...\n.br\n"
                              ".B ttf\n.RB [ \\-\\-fastest ]\n.RI [ OPTION ...]\n.br\n.B ttf \\-\\-version\n"
                              ".SH DESCRIPTION\n.B ttf\nsplits each operation of a Z specification into test classes,\n"
                              "and finds a test case in each class or proves that it has none.\n"
                              "Several files are read in order, as one specification.\n"
                              "Without a command it starts a prompt, where\n.B help\nlists what can be typed.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone, and everything is decided.\n"
    ".TP\n.B 1\nA finding: a test failed, a conjecture is refuted, versions differ, or an operation can never run.\n"
    ".TP\n.B 2\nThe input, the options or the environment cannot be used.\n"
    ".TP\n.B 3\nNo finding, but something is unknown. The results are still written.\n"
    ".SH ENVIRONMENT\n.TP\n.B PATH\nWhere the solvers z3 and cvc5 are looked for.\n"
    ".TP\n.B NO_COLOR\nIf set, text on a terminal has no colour.\n"
    ".SH FILES\nUnder the prefix of the installation, such as /usr:\n"
    ".TP\n.I share/doc/ttf/\nThe manual, starting at README.md.\n"
    ".TP\n.I share/ttf/casestudies/\nSpecifications to try.\n"
    ".TP\n.I share/ttf/suite.xsd\nThe schema of the XML output.\n"
    ".TP\n.I share/ttf/standard.partitions\nThe built-in partitions, as a start for a table of your own.\n";

// As whole lines, with nothing that roff would take for a request or turn into a typographer's sign.
static void write_lines(FILE *out, const char *text) {
    bool starts_line = true;
    for (const char *at = text; *at; at++) {
        const char *escape = *at == '\\'                 ? "\\e"
                             : *at == '-'                ? "\\-"
                             : *at == '\''               ? "\\(aq"
                             : *at == '`'                ? "\\(ga"
                             : *at == '.' && starts_line ? "\\&."
                                                         : NULL;
        fputs(escape ? escape : (char[]){*at, 0}, out);
        starts_line = *at == '\n';
    }
    fputs(starts_line ? "" : "\n", out);
}

static void write_command(FILE *out, const Command *command, Arena *arena) {
    fputs(".TP\n.B\n", out);
    write_lines(out, string_format(arena, "ttf %s %s", command->name, command->operands));
    write_lines(out, command->description);
    fputs(".IP\n.EX\n", out);
    write_lines(out, command->examples);
    fputs(".EE\n", out);
}

static void write_option(FILE *out, const Option *option, Arena *arena) {
    Strings takers = {0};
    for (size_t i = 0; command_at(i); i++) {
        if (command_at(i)->groups & option->group) {
            VEC_PUSH(arena, &takers, command_at(i)->name);
        }
    }
    const char *letter = option->letter ? string_format(arena, "-%c, ", option->letter) : "";
    fputs(".TP\n.B\n", out);
    write_lines(out, string_format(arena, "%s%s %s", letter, option->name, option->argument ? option->argument : ""));
    write_lines(out, string_format(arena, "%s [%s]", option->help, string_join(arena, &takers, ", ")));
}

void write_man_page(FILE *out, Arena *arena) {
    fputs(opening, out);
    fputs(".SH COMMANDS\n", out);
    for (size_t i = 0; command_at(i); i++) {
        write_command(out, command_at(i), arena);
    }
    fputs(".SH OPTIONS\nThe commands that take an option follow it in brackets.\n", out);
    for (size_t i = 0; option_at(i); i++) {
        write_option(out, option_at(i), arena);
    }
    fputs(closing, out);
}
