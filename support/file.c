// Output files are replaced by renaming a finished temporary file in the same folder. A descriptor is duplicated and
// never opened again by its name, which would truncate a log that it appends to.
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/mark.h"
#include "support/watch.h"

enum { NAME_ATTEMPTS = 100, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666, READ_BITS = 0444 };

static const char *const comments[] = {
    [CONTENT_TEXT] = "#", [CONTENT_LATEX] = "%", [CONTENT_C] = "//", [CONTENT_PYTHON] = "#"};

int file_read(const char *path, size_t most, Text *bytes) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return errno;
    }
    char buffer[1 << 14];
    while (bytes->length <= most && !feof(file) && !ferror(file)) {
        text_put_bytes(bytes, buffer, fread(buffer, 1, sizeof buffer, file));
    }
    const int error = ferror(file) ? errno : 0;
    fclose(file);
    return error;
}

static const char *failure(const Output *output, int error) {
    return string_format(output->arena, "cannot write to %s: %s", output->path ? output->path : "standard output",
                         strerror(error));
}

static int create_temporary(Output *output) {
    const char *folder = path_folder(output->target, output->arena);
    int descriptor = -1;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        output->temporary = string_format(output->arena, "%s.ttf-%d-%d", folder, getpid(), attempt);
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST) {
            break;
        }
    }
    return descriptor;
}

// Copies the permissions of `old`, which may be NULL. A script is made executable for whoever may read it.
static bool set_permissions(int descriptor, const struct stat *old, Content content) {
    struct stat fresh;
    if (fstat(descriptor, &fresh) != 0) {
        return false;
    }
    mode_t mode = (old ? old : &fresh)->st_mode & PERMISSION_BITS;
    mode |= content == CONTENT_PYTHON ? (mode & READ_BITS) >> 2 : 0;
    return mode == (fresh.st_mode & PERMISSION_BITS) || fchmod(descriptor, mode) == 0;
}

// Gives up an output that was opened, or partly so.
static void abandon(const Output *output) {
    if (output->path && output->destination) {
        fclose(output->destination);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    leftover_withdraw(output->leftover);
}

// Takes over `descriptor`.
static const char *attach(Output *output, int descriptor, bool is_usable) {
    output->destination = is_usable ? fdopen(descriptor, "w") : NULL;
    const char *error = output->destination ? NULL : failure(output, errno);
    if (error) {
        close(descriptor);
        abandon(output);
    }
    return error;
}

static void remove_file(const void *path) {
    unlink(path);
}

// `old` is the file to be replaced, or NULL. A symbolic link stays, and the file behind it is replaced.
static const char *open_replacement(Output *output, const struct stat *old, const Guard *guard) {
    const char *refusal = guard_refusal(guard, output->path, output->arena);
    if (refusal) {
        return refusal;
    }
    UNSTOPPABLE;
    output->target = path_target(output->path, output->arena);
    if (old && access(output->target, W_OK) != 0) {
        return failure(output, errno);
    }
    const int descriptor = create_temporary(output);
    if (descriptor < 0) {
        return failure(output, errno);
    }
    output->leftover = NEW(output->arena, Leftover);
    *output->leftover = (Leftover){LEFTOVER_FILE, remove_file, .resource = output->temporary};
    leftover_enter(output->leftover);
    return attach(output, descriptor, set_permissions(descriptor, old, output->content));
}

// A descriptor that closes on exec was not inherited. It is ttf's own, such as the pipe to a solver.
static bool is_writable(int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY && !(fcntl(descriptor, F_GETFD) & FD_CLOEXEC);
}

static const char *open_descriptor(Output *output, int descriptor) {
    if (!is_writable(descriptor)) {
        return failure(output, EBADF);
    }
    fflush(stdout);
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy < 0 ? failure(output, errno) : attach(output, copy, true);
}

static const char *open_destination(Output *output, const Guard *guard) {
    const char *path = output->path;
    if (!path) {
        output->destination = stdout;
        return NULL;
    }
    const int descriptor = path_descriptor(path, output->arena);
    if (descriptor >= 0) {
        return open_descriptor(output, descriptor);
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT && *path ? open_replacement(output, NULL, guard) : failure(output, errno);
    }
    if (S_ISREG(old.st_mode)) {
        return open_replacement(output, &old, guard);
    }
    output->destination = fopen(path, "we");
    return output->destination ? NULL : failure(output, errno);
}

// What goes to a stream is marked too, since it may well end up in a file.
static bool gets_mark(const Output *output) {
    if (output->content == CONTENT_TEXT) {
        return output->target && (mark_is_needed(output->path) || mark_is_needed(output->target));
    }
    return output->content != CONTENT_DATA && !isatty(fileno(output->destination));
}

const char *output_open(Output *output, const char *path, Content content, const Diagnostics *diagnostics) {
    *output = (Output){.content = content, .arena = diagnostics->arena, .path = path};
    const char *error = open_destination(output, diagnostics->guard);
    if (error) {
        return error;
    }
    output->stream =
        gets_mark(output) ? open_memstream(&output->collected, &output->collected_length) : output->destination;
    if (!output->stream) {
        error = failure(output, errno);
        abandon(output);
    }
    return error;
}

const char *output_check(const char *path, const Diagnostics *diagnostics) {
    Output output = {.arena = diagnostics->arena, .path = path};
    const int descriptor = path ? path_descriptor(path, output.arena) : STDOUT_FILENO;
    if (descriptor >= 0) {
        return is_writable(descriptor) ? NULL : failure(&output, EBADF);
    }
    // Opening a pipe would wait for its reader, and closing it would end that reader's input.
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode)) {
        return access(path, W_OK) == 0 ? NULL : failure(&output, errno);
    }
    const char *error = open_destination(&output, diagnostics->guard);
    if (!error) {
        abandon(&output);
    }
    return error;
}

// Passes the collected text on, with its mark. Returns 0 or an errno.
static int put_marked(Output *output) {
    const bool has_failed = ferror(output->stream);
    const int error = fclose(output->stream) != 0 || has_failed ? ENOMEM : 0;
    if (!error) {
        fputs(output->collected, output->destination);
        fputs(mark_for(output->collected, comments[output->content], output->arena), output->destination);
    }
    free(output->collected);
    return error;
}

const char *output_close(Output *output) {
    FILE *file = output->destination;
    int error = output->stream == file ? 0 : put_marked(output);
    // A stream that failed earlier may have nothing left to flush, and then errno is that of the failed write.
    if (fflush(file) != 0 || ferror(file)) {
        error = errno ? errno : EIO;
    }
    const Activity before = watch_note(ACTIVITY_WAITING);
    if (!error && output->temporary && fsync(fileno(file)) != 0) {
        error = errno;
    }
    watch_note(before);
    if (output->path && fclose(file) != 0 && !error) {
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

bool output_replaces(const char *path, Arena *arena) {
    struct stat old;
    return path && path_descriptor(path, arena) < 0 && stat(path, &old) == 0 && S_ISREG(old.st_mode);
}
