// Paths are compared and made relative after their links are resolved.
#include "repl/paths.h"

#include <string.h>
#include <unistd.h>

// The way from a folder to a file. It is absolute if they share only the root.
static const char *path_from(const char *folder, const char *file, Arena *arena) {
    const char *from = path_resolved(folder, arena);
    const char *to = path_resolved(path_folder(file, arena), arena);
    if (!from || !to) {
        return file;
    }
    from = string_format(arena, "%s/", from[1] ? from : "");
    to = string_format(arena, "%s/%s", to[1] ? to : "", path_base_name(file));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    if (shared == 1) {
        return to;
    }
    Text path = {.arena = arena};
    for (const char *up = strchr(from + shared, '/'); up; up = strchr(up + 1, '/')) {
        text_put(&path, "../");
    }
    text_put(&path, to + shared);
    return text_string(&path);
}

const char *path_of_input(const Call *call, const char *name, Arena *arena) {
    const char *path = arena_string(arena, path_expanded(name, arena));
    if (!shell_script(call) || *path == '/') {
        return path;
    }
    const char *beside = string_format(arena, "%s%s", path_folder(shell_script(call), arena), path);
    return access(beside, F_OK) == 0 ? path_from(".", beside, arena) : path;
}

const char *path_from_script(const char *script, const char *input, Arena *arena) {
    const char *path = path_from(path_folder(script, arena), input, arena);
    return *path == '-' || *path == '~' ? string_format(arena, "./%s", path) : path;
}

bool write_output(Call *call, const char *path, Content content,
                  void (*write)(Call *call, FILE *out, const void *context), const void *context) {
    if (!path) {
        shell_flush(call);
        write(call, call->console->out, context);
        return true;
    }
    Output output;
    const char *error = output_open(&output, path, content, call->diagnostics);
    if (!error) {
        write(call, output.stream, context);
        error = output_close(&output);
    }
    if (error) {
        report_error(call->diagnostics, (Span){0}, "%s", error);
    }
    return !error;
}
