// The parts of LaTeX's own syntax that take more than one token to recognise. Offsets are into `text`, below `end`.
#pragma once

#include "support/text.h"

// The offset after the group that opens at `at`, in braces, or `end` if it is never closed.
size_t skip_group(const char *text, size_t at, size_t end);

// The offset after the command whose backslash is at `at`.
size_t skip_command(const char *text, size_t at);

// The offset after the prose that is set apart at `at` to end a line, as in \quad \mbox{the new total}, or else `at`.
// Sets `is_condition` if that prose starts with a word such as "if", and so is part of the formula.
size_t skip_aside(const char *text, size_t at, size_t end, bool *is_condition);

// The offset after the quoted words at `at`, or else `at`. The name that they make goes to `name`: ``Not known'' makes
// Not_known.
size_t read_quotation(const char *text, size_t at, size_t end, Text *name);
