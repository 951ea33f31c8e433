// Completion for bash and zsh: commands, each command's options, and the values that come from a table.
#include <string.h>

#include "packaging/describe.h"
#include "solvers/program.h"
#include "tactics/tactic.h"

// The options that may stand before any command are those of the prompt.
static unsigned prompt_groups(void) {
    unsigned groups = 0;
    for (size_t i = 0; command_at(i); i++) {
        groups |= command_at(i)->groups & OPTIONS_PROMPT ? command_at(i)->groups : 0;
    }
    return groups;
}

static bool takes_path(const Option *option) {
    return option->argument && (strstr(option->argument, "FILE") || strstr(option->argument, "FOLDER"));
}

// With spaces between them. Empty if the option's values cannot be listed.
static const char *values_of(const Option *option, Arena *arena) {
    Strings values = {0};
    if (string_equal(option->name, "--format")) {
        for (const Format *format = formats; format->name; format++) {
            VEC_PUSH(arena, &values, format->name);
        }
    } else if (string_equal(option->name, "--solver")) {
        for (size_t i = 0; protocol_at(i); i++) {
            VEC_PUSH(arena, &values, protocol_at(i)->name);
        }
        VEC_PUSH(arena, &values, "enum");
    } else if (string_equal(option->name, "--strategy")) {
        VEC_PUSH(arena, &values, "auto dnf");
        for (size_t i = 0; tactic_at(i); i++) {
            VEC_PUSH(arena, &values, tactic_at(i)->name);
        }
    }
    return string_join(arena, &values, " ");
}

static void write_bash_options(FILE *out, const char *command, unsigned groups) {
    fprintf(out, "    %s) words='", command);
    for (size_t i = 0; option_at(i); i++) {
        if (option_at(i)->group & groups) {
            fprintf(out, " %s", option_at(i)->name);
        }
    }
    fputs("' ;;\n", out);
}

// Where it offers nothing, bash completes a file name.
void write_bash_completion(FILE *out, Arena *arena) {
    fputs("_ttf() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    COMPREPLY=()\n", out);
    fputs("    case ${COMP_WORDS[1]} in\n", out);
    for (size_t i = 0; command_at(i); i++) {
        write_bash_options(out, command_at(i)->name, command_at(i)->groups);
    }
    write_bash_options(out, "*", prompt_groups());
    fputs("    esac\n    [[ $word == -* ]] || words=\n    if ((COMP_CWORD == 1)); then\n        words+=' --version",
          out);
    for (size_t i = 0; command_at(i); i++) {
        fprintf(out, " %s", command_at(i)->name);
    }
    fputs("'\n    fi\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n", out);
    for (size_t i = 0; option_at(i); i++) {
        const char *values = values_of(option_at(i), arena);
        if (*values) {
            fprintf(out, "    %s) words='%s' ;;\n", option_at(i)->name, values);
        }
    }
    fputs("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
          "complete -o default -F _ttf ttf\n",
          out);
}

// For use between single quotes, within a specification of _arguments or _describe.
static const char *zsh_escaped(const char *text, Arena *arena) {
    Text escaped = {.arena = arena};
    for (const char *at = text; *at; at++) {
        text_put(&escaped, strchr("[]:\\", *at) ? "\\" : "");
        text_put(&escaped, *at == '\'' ? "'\\''" : (char[]){*at, 0});
    }
    return text_string(&escaped);
}

static void write_zsh_option(FILE *out, const Option *option, const char *spelling, Arena *arena) {
    fprintf(out, " \\\n        '*%s[%s]", spelling, zsh_escaped(option->help, arena));
    if (option->argument) {
        const char *values = values_of(option, arena);
        fprintf(out, ":%s:%s", zsh_escaped(option->argument, arena),
                takes_path(option) ? "_files" : string_format(arena, "(%s)", values));
    }
    fputc('\'', out);
}

static void write_zsh_options(FILE *out, const char *command, unsigned groups, Arena *arena) {
    fprintf(out, "%s)\n    _arguments -S '*:file:_files'", command);
    for (size_t i = 0; option_at(i); i++) {
        const Option *option = option_at(i);
        if (option->group & groups) {
            write_zsh_option(out, option, option->name, arena);
        }
        if (option->group & groups && option->letter) {
            write_zsh_option(out, option, (char[]){'-', option->letter, 0}, arena);
        }
    }
    fputs("\n    ;;\n", out);
}

void write_zsh_completion(FILE *out, Arena *arena) {
    fputs("#compdef ttf\n\nlocal -a ttf_commands=(\n", out);
    for (size_t i = 0; command_at(i); i++) {
        fprintf(out, "    '%s:%s'\n", command_at(i)->name, zsh_escaped(command_at(i)->summary, arena));
    }
    fputs(")\nif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n    _describe command ttf_commands\n    return\nfi\n\n"
          "case $words[2] in\n",
          out);
    for (size_t i = 0; command_at(i); i++) {
        write_zsh_options(out, command_at(i)->name, command_at(i)->groups, arena);
    }
    write_zsh_options(out, "*", prompt_groups(), arena);
    fputs("esac\n", out);
}
