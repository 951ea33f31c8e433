// From the bytes that an editor saved to plain UTF-8.
#pragma once

#include "support/text.h"

// Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark. A byte that is not UTF-8 is taken as Windows-1252,
// which includes Latin-1. The result is in Unicode's composed form, with one kind of line end and one kind of space.
// NULL if the bytes are not text.
const char *encoding_read(Arena *arena, const char *bytes, size_t length);
