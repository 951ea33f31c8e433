// Tells generated files from edited ones. A LaTeX, C or Python file that ttf writes ends in a *mark*: a comment with a
// checksum of the rest.
#pragma once

#include "support/text.h"

typedef enum { MARK_ABSENT, MARK_STALE, MARK_FITS } MarkState;

// Whether the ending of `path` is that of a language that people also write by hand.
bool mark_is_needed(const char *path);

// What to write after `text`, in a language whose comments start with `comment`.
const char *mark_for(const char *text, const char *comment, Arena *arena);

MarkState mark_state(const Text *bytes);
