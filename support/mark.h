// The last line of a file that ttf wrote in a language that people also write: a comment with a checksum of the rest.
#pragma once

#include "support/text.h"

typedef enum { MARK_ABSENT, MARK_STALE, MARK_FITS } MarkState;

// Whether the ending of `path` is that of such a language.
bool mark_is_needed(const char *path);

// What to write after `text`, in a language whose comments start with `comment`.
const char *mark_for(const char *text, const char *comment, Arena *arena);

MarkState mark_state(const Text *bytes);
