// What a run may not replace: a file that it has read and, unless it is forced, a file that may hold the user's work.
//
// `Guard guard = {.arena = arena};` Readers find it in their Diagnostics, and every output asks it (support/file.h).
// Any thread may call guard_refusal, but only one may note or forget inputs.
#pragma once

#include "support/map.h"

typedef struct Guard {
    Arena *arena;
    bool is_forced;
    Map inputs; // the resolved path of each, by that path and by the identity that its file had
} Guard;

// Keeps the file at `path` from being replaced under any of its names. Either may be NULL, and there may be no such
// file.
void guard_note_input(Guard *guard, const char *path);

// Undoes guard_note_input, for a file that the command is meant to update.
void guard_forget_input(Guard *guard, const char *path);

// Why the regular file at `path` may not be replaced, or NULL if it may or if there is none. `guard` may be NULL.
const char *guard_refusal(const Guard *guard, const char *path, Arena *arena);
