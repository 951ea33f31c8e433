// Makes the user's text safe to write in any format.
#pragma once

#include "support/text.h"

// `text` with U+FFFD for each control character, each byte that is not UTF-8, and each character that XML forbids.
// It is `text` itself if there is none.
const char *legible(Arena *arena, const char *text);
