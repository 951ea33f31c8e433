// Reads the lines of a script, a pipe or a terminal, each as a Span that errors can point to. The keyboard must be
// open.
#pragma once

#include "repl/shell.h"

typedef struct Input Input;

// It lives in `arena`, as do its lines. NULL if an error was reported.
Input *input_open(const Language *language, const Console *console, void *state, Arena *arena,
                  Diagnostics *diagnostics);

// False at Ctrl-C, at the end, or if the input failed, which is reported. A line that is not text is reported, and
// comes back empty.
bool input_read(Input *input, const char *prompt, Span *line, Diagnostics *diagnostics);

// Offers a line for the history.
void input_remember(Input *input, Span line);

// Whether `span` lies in one of the lines.
bool input_holds(const Input *input, Span span);
