// Paths are compared and made relative after their links are resolved.
#include "repl/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "repl/workspace.h"
#include "support/file.h"

// NULL if there is no such file.
static const char *resolved(const char *path, Arena *arena) {
    char buffer[PATH_MAX];
    return path && realpath(path, buffer) ? arena_string(arena, buffer) : NULL;
}

static const char *folder_of(const char *path, Arena *arena) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_substring(arena, path, (size_t)(slash + 1 - path)) : "./";
}

// The way from a folder to a file. It is absolute if they share only the root.
static const char *path_from(const char *folder, const char *file, Arena *arena) {
    const char *from = resolved(folder, arena);
    const char *to = resolved(folder_of(file, arena), arena);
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
    const char *beside = string_format(arena, "%s%s", folder_of(shell_script(call), arena), path);
    return access(beside, F_OK) == 0 ? path_from(".", beside, arena) : path;
}

const char *path_from_script(const char *script, const char *input, Arena *arena) {
    const char *path = path_from(folder_of(script, arena), input, arena);
    return *path == '-' || *path == '~' ? string_format(arena, "./%s", path) : path;
}

static bool is_input(const Call *call, const char *path) {
    const Project *project = workspace_of(call)->project;
    const char *target = resolved(path, call->arena);
    if (!project || !target) {
        return false;
    }
    Strings inputs = {0};
    VEC_PUSH(call->arena, &inputs, project->setup.partitions);
    VEC_PUSH(call->arena, &inputs, shell_script(call));
    VEC_APPEND(call->arena, &inputs, &project->setup.files);
    const Source *last = NULL;
    FOR_EACH (paragraph, &project->setup.specification->paragraphs) {
        if (!(*paragraph)->in_prelude && (*paragraph)->span.source != last) {
            last = (*paragraph)->span.source;
            VEC_PUSH(call->arena, &inputs, last ? last->path : NULL);
        }
    }
    FOR_EACH (input, &inputs) {
        const char *other = resolved(*input, call->arena);
        if (other && string_equal(other, target)) {
            return true;
        }
    }
    return false;
}

bool write_output(Call *call, const char *path, void (*write)(Call *call, FILE *out, const void *context),
                  const void *context) {
    if (!path) {
        shell_flush(call);
        write(call, call->console->out, context);
        return true;
    }
    Output output = {0};
    const char *error = is_input(call, path) ? string_format(call->arena, "%s is an input, and was left as it is", path)
                                             : output_open(&output, path, call->arena);
    if (!error) {
        write(call, output.stream, context);
        error = output_close(&output);
    }
    if (error) {
        report_error(call->diagnostics, (Span){0}, "%s", error);
    }
    return !error;
}
