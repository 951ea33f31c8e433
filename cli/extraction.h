// A C function as Z, with the contracts and the requirement that the options name.
#pragma once

#include "cli/options.h"

typedef struct {
    const char *text;
    const Specification *specification; // read from that
    const char *operation;
    Strings words; // that the extractor was given
} Extraction;

// Extracts the options' function from `file`. The text is meant to be saved at `path`, or to go to standard output if
// that is NULL. False if an error was reported.
bool extraction_make(const Options *options, const char *file, const char *path, Extraction *extraction,
                     Diagnostics *diagnostics);

// How a text that is saved at `from`, or NULL for anywhere, can refer to the existing file `target`.
const char *path_seen_from(const char *from, const char *target, Arena *arena);
