// From bytes, as an editor saved them, to a Source.
#pragma once

#include "support/diagnostics.h"

// Reads any encoding of encoding.h. NULL, with an error, if the bytes are too many or are not text.
const Source *decode_source(Arena *arena, const char *path, const char *bytes, size_t length, Diagnostics *diagnostics);

// The same for a file. `from` is the place that asks for it, if any.
const Source *decode_file(Arena *arena, const char *path, Span from, Diagnostics *diagnostics);
