// An output that is written whole or not at all.
//
// A regular file is written beside its target and renamed over it, so a failure leaves the old one as it was.
// Standard output, devices and pipes are written directly. Each function returns NULL, or what went wrong.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "support/arena.h"
#include "support/leftovers.h"

typedef struct {
    FILE *stream;
    Arena *arena;
    const char *path;      // as given, or NULL for standard output
    const char *target;    // what `path` leads to, if that is to be replaced
    const char *temporary; // likewise
    Leftover *leftover;    // for `temporary`
    bool is_unread;        // the close failed because a pipe's reader has gone, as `head` does
} Output;

// Whether `path` could be written, for failing before long work. It changes nothing.
const char *output_check(const char *path, Arena *arena);

// After a successful open, write to `output->stream` and then close. Errors of writing are reported by the close.
const char *output_open(Output *output, const char *path, Arena *arena);
const char *output_close(Output *output);

// What follows the last slash, or all of a path that has none.
const char *path_base_name(const char *path);
