// From bytes, as an editor saved them, to a Source.
#pragma once

#include "support/diagnostics.h"

// Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and any line ends. A byte that is not UTF-8 is
// taken as Windows-1252, which includes Latin-1. NULL, with an error, if the bytes are too many or are not text.
const Source *decode_source(Arena *arena, const char *path, const char *bytes, size_t length, Diagnostics *diagnostics);

// The same for a file. `from` is the place that asks for it, if any.
const Source *decode_file(Arena *arena, const char *path, Span from, Diagnostics *diagnostics);

// The code point at `text`, which is valid UTF-8.
uint32_t utf8_read(const char *text, size_t *length);
void utf8_put(Text *out, uint32_t code);
