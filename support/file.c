// Output files, replaced by renaming a finished temporary file in the same folder.
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/text.h"
#include "support/watch.h"

enum { NAME_ATTEMPTS = 100, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

static const char *failure(const Output *output, int error) {
    return string_format(output->arena, "cannot write to %s: %s", output->path ? output->path : "standard output",
                         strerror(error));
}

// A symbolic link stays, and the file behind it is replaced.
static const char *follow_links(const char *path, Arena *arena) {
    char *resolved = realpath(path, NULL);
    const char *target = resolved ? arena_string(arena, resolved) : path;
    free(resolved);
    return target;
}

static int create_temporary(Output *output) {
    const char *slash = strrchr(output->target, '/');
    const int folder = slash ? (int)(slash + 1 - output->target) : 0;
    int descriptor = -1;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        output->temporary = string_format(output->arena, "%.*s.ttf-%d-%d", folder, output->target, getpid(), attempt);
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST) {
            break;
        }
    }
    return descriptor;
}

static void remove_file(const void *path) {
    unlink(path);
}

// `old` is the file to be replaced, or NULL.
static const char *open_replacement(Output *output, const struct stat *old) {
    UNSTOPPABLE;
    output->target = follow_links(output->path, output->arena);
    if (old && access(output->target, W_OK) != 0) {
        return failure(output, errno);
    }
    const int descriptor = create_temporary(output);
    if (descriptor < 0) {
        return failure(output, errno);
    }
    if (!old || fchmod(descriptor, old->st_mode & PERMISSION_BITS) == 0) {
        output->stream = fdopen(descriptor, "w");
    }
    if (!output->stream) {
        const int error = errno;
        close(descriptor);
        unlink(output->temporary);
        return failure(output, error);
    }
    output->leftover = NEW(output->arena, Leftover);
    *output->leftover = (Leftover){LEFTOVER_FILE, remove_file, .resource = output->temporary};
    leftover_enter(output->leftover);
    return NULL;
}

const char *output_open(Output *output, const char *path, Arena *arena) {
    *output = (Output){.arena = arena, .path = path};
    if (!path) {
        output->stream = stdout;
        return NULL;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT && *path ? open_replacement(output, NULL) : failure(output, errno);
    }
    if (S_ISREG(old.st_mode)) {
        return open_replacement(output, &old);
    }
    output->stream = fopen(path, "we");
    return output->stream ? NULL : failure(output, errno);
}

const char *output_check(const char *path, Arena *arena) {
    Output output = {.arena = arena, .path = path};
    if (!path) {
        const int flags = fcntl(STDOUT_FILENO, F_GETFL);
        return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY ? NULL : failure(&output, EBADF);
    }
    // Opening a pipe would wait for its reader, and closing it would end that reader's input.
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode)) {
        return access(path, W_OK) == 0 ? NULL : failure(&output, errno);
    }
    const char *error = output_open(&output, path, arena);
    if (!error) {
        fclose(output.stream);
    }
    if (!error && output.temporary) {
        unlink(output.temporary);
        leftover_withdraw(output.leftover);
    }
    return error;
}

const char *output_close(Output *output) {
    // A stream that failed earlier may have nothing left to flush, and then errno is that of the failed write.
    int error = 0;
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        error = errno ? errno : EIO;
    }
    const Activity before = watch_note(ACTIVITY_WAITING);
    if (!error && output->temporary && fsync(fileno(output->stream)) != 0) {
        error = errno;
    }
    watch_note(before);
    if (output->path && fclose(output->stream) != 0 && !error) {
        error = errno;
    }
    if (!error && output->temporary && rename(output->temporary, output->target) != 0) {
        error = errno;
    }
    if (error && output->temporary) {
        unlink(output->temporary);
    }
    leftover_withdraw(output->leftover);
    output->is_unread = error == EPIPE;
    return error ? failure(output, error) : NULL;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
