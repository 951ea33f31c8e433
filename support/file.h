// Files that are read whole, and outputs that are written whole or not at all.
//
// A regular file is written beside its target and renamed over it, if the guard allows, so a failure leaves the old one
// as it was. Standard output, other descriptors, devices and pipes are written directly. The functions for outputs
// return NULL, or what went wrong.
#pragma once

#include <stdio.h>

#include "support/diagnostics.h"
#include "support/guard.h"
#include "support/leftovers.h"
#include "support/path.h"

// Stops just past `most` bytes, so an endless stream ends too. Returns 0 or an errno.
int file_read(const char *path, size_t most, Text *bytes);

// What is written, which decides whether it ends in a mark (support/mark.h).
typedef enum {
    CONTENT_DATA, // never, since it has no comments
    CONTENT_TEXT, // only under a name that needs one
    CONTENT_LATEX,
    CONTENT_C,
    CONTENT_PYTHON, // and its file is executable
} Content;

typedef struct {
    FILE *stream;
    FILE *destination; // `stream` itself, unless that collects the text for its mark
    char *collected;
    size_t collected_length;
    Content content;
    Arena *arena;
    const char *path;      // as given, or NULL for standard output
    const char *target;    // what `path` leads to, if that is to be replaced
    const char *temporary; // likewise
    Leftover *leftover;    // for `temporary`
    bool is_unread;        // the close failed because a pipe's reader has gone, as `head` does
} Output;

// Whether `path` could be written, for failing before long work. It changes nothing.
const char *output_check(const char *path, const Diagnostics *diagnostics);

// After a successful open, write to `output->stream` and then close, without moving `output`. Errors of writing are
// reported by the close. The diagnostics give the arena and the guard.
const char *output_open(Output *output, const char *path, Content content, const Diagnostics *diagnostics);
const char *output_close(Output *output);

// Whether writing to `path` would replace a regular file.
bool output_replaces(const char *path, Arena *arena);
