// Usage: describe man|bash|zsh FILE
#include <stdlib.h>

#include "packaging/describe.h"
#include "support/file.h"

static const struct {
    const char *name;
    void (*write)(FILE *out, Arena *arena);
} descriptions[] = {{"man", write_man_page}, {"bash", write_bash_completion}, {"zsh", write_zsh_completion}};

static const char *describe(const char *name, const char *path, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(descriptions); i++) {
        if (string_equal(name, descriptions[i].name)) {
            Output output;
            const char *error = output_open(&output, path, CONTENT_DATA, &(Diagnostics){.arena = arena});
            if (error) {
                return error;
            }
            descriptions[i].write(output.stream, arena);
            return output_close(&output);
        }
    }
    return "there is no such description";
}

int main(int count, char **words) {
    Arena *arena = arena_new();
    const char *error = count == 3 ? describe(words[1], words[2], arena) : "usage: describe man|bash|zsh FILE";
    if (error) {
        fprintf(stderr, "describe: %s\n", error);
    }
    arena_free(arena);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
