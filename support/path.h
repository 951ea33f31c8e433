// What a path leads to.
#pragma once

#include <stdbool.h>

#include "support/arena.h"

// What follows the last slash, or all of a path that has none.
const char *path_base_name(const char *path);

// What comes before the base name, or "./".
const char *path_folder(const char *path, Arena *arena);

// Absolute, and without links or dots. NULL if there is no such file.
const char *path_resolved(const char *path, Arena *arena);

// A key that is the same for all paths to one file. It cannot be mistaken for an absolute path. NULL if there is no
// such file.
const char *path_identity(const char *path, Arena *arena);

// Where symbolic links lead, even if there is no file yet. They are not followed past the name of a descriptor.
const char *path_target(const char *path, Arena *arena);

// The descriptor that a path such as /dev/stdout or /dev/fd/3 names, or -1.
int path_descriptor(const char *path, Arena *arena);

// Whether the two lead to one regular file, or to one place for a new one. Either may be NULL.
bool path_is_same(const char *a, const char *b, Arena *arena);
