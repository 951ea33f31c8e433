// The name of a descriptor is a link to the file behind it on some systems, so links are followed one at a time.
#include "support/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/text.h"

enum { MOST_LINKS = 40, MOST_DESCRIPTOR_DIGITS = 9, DECIMAL = 10 };

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(const char *path, Arena *arena) {
    const size_t length = (size_t)(path_base_name(path) - path);
    return length ? arena_substring(arena, path, length) : "./";
}

const char *path_resolved(const char *path, Arena *arena) {
    char buffer[PATH_MAX];
    return realpath(path, buffer) ? arena_string(arena, buffer) : NULL;
}

const char *path_identity(const char *path, Arena *arena) {
    struct stat file;
    return stat(path, &file) == 0 ? string_format(arena, "%zu:%zu", (size_t)file.st_dev, (size_t)file.st_ino) : NULL;
}

static bool are_one(const char *a, const char *b, Arena *arena) {
    const char *first = path_identity(a, arena);
    const char *second = path_identity(b, arena);
    return first && second && string_equal(first, second);
}

static int descriptor_named(const char *path, Arena *arena) {
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        if (string_equal(path, standard[i])) {
            return (int)i;
        }
    }
    const char *name = path_base_name(path);
    const size_t digits = strspn(name, "0123456789");
    if (!digits || name[digits] || digits > MOST_DESCRIPTOR_DIGITS) {
        return -1;
    }
    const char *folder = path_folder(path, arena);
    return string_equal(folder, "/dev/fd/") || are_one(folder, "/dev/fd/", arena) ? (int)strtol(name, NULL, DECIMAL)
                                                                                  : -1;
}

const char *path_target(const char *path, Arena *arena) {
    for (int links = 0; links < MOST_LINKS && descriptor_named(path, arena) < 0; links++) {
        char next[PATH_MAX];
        const ssize_t length = readlink(path, next, sizeof next);
        if (length <= 0) {
            break;
        }
        path = string_format(arena, "%s%.*s", *next == '/' ? "" : path_folder(path, arena), (int)length, next);
    }
    return path;
}

int path_descriptor(const char *path, Arena *arena) {
    return descriptor_named(path_target(path, arena), arena);
}

bool path_is_same(const char *a, const char *b, Arena *arena) {
    if (!a || !b) {
        return false;
    }
    struct stat file;
    if (stat(a, &file) == 0) {
        return S_ISREG(file.st_mode) && are_one(a, b, arena);
    }
    a = path_target(a, arena);
    b = path_target(b, arena);
    return string_equal(path_base_name(a), path_base_name(b)) &&
           are_one(path_folder(a, arena), path_folder(b, arena), arena);
}
