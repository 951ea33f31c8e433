// The first word is completed from the table, and later ones by their command's row.
#include "repl/completion.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/file.h"
#include "support/map.h"

void complete_files(WordCompletion *completion) {
    completion->wants_files = true;
}

void complete_commands(WordCompletion *completion) {
    const Language *language = completion->language;
    for (size_t i = 0; i < language->count && completion->words.count <= 1; i++) {
        if (language->commands[i].summary) {
            VEC_PUSH(completion->arena, &completion->candidates, language->commands[i].name);
        }
    }
}

static void add_files(WordCompletion *completion, const char *typed) {
    Arena *arena = completion->arena;
    const char *start = path_base_name(typed);
    const char *folder = arena_substring(arena, typed, (size_t)(start - typed));
    struct dirent **entries = NULL;
    const int count = scandir(*folder ? path_expanded(folder, arena) : ".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (string_starts_with(name, start) && (*name != '.' || *start == '.')) {
            const char *path = string_format(arena, "%s%s", folder, name);
            struct stat status;
            const bool is_folder = stat(path_expanded(path, arena), &status) == 0 && S_ISDIR(status.st_mode);
            VEC_PUSH(arena, &completion->candidates, is_folder ? string_format(arena, "%s/", path) : path);
        }
        free(entries[i]);
    }
    free((void *)entries);
}

// Gives the last word, which may be empty, and adds the others to `words`.
static Continuations split_line(const char *line, Strings *words, Arena *arena) {
    for (;;) {
        line += strspn(line, " \t");
        const bool is_quoted = *line == '"';
        line += is_quoted;
        const size_t length = strcspn(line, is_quoted ? "\"" : " \t");
        if (!line[length]) {
            return (Continuations){.typed = line, .is_quoted = is_quoted};
        }
        VEC_PUSH(arena, words, arena_substring(arena, line, length));
        line += length + 1;
    }
}

Continuations continuations_of(const Language *language, void *state, const char *line, Arena *arena) {
    WordCompletion completion = {.language = language, .state = state, .arena = arena};
    Continuations result = split_line(line, &completion.words, arena);
    const ShellCommand *command = completion.words.count ? language_find(language, completion.words.items[0]) : NULL;
    if (!completion.words.count) {
        complete_commands(&completion);
    } else if (command && command->complete) {
        command->complete(&completion);
    }
    if (completion.wants_files) {
        add_files(&completion, result.typed);
    }
    Map seen = {0};
    FOR_EACH (candidate, &completion.candidates) {
        if (string_starts_with(*candidate, result.typed) && !map_get_name(&seen, *candidate)) {
            map_put_name(arena, &seen, *candidate, candidate);
            VEC_PUSH(arena, &result.words, *candidate);
        }
    }
    return result;
}

const char *path_expanded(const char *path, Arena *arena) {
    const char *home = getenv("HOME");
    return home && string_starts_with(path, "~/") ? string_format(arena, "%s%s", home, path + 1) : path;
}
