// Line editing, history and completion on a terminal, through libedit. The keyboard must be open.
#pragma once

#include "repl/shell.h"

typedef struct Editor Editor;

// It ends with `arena`, and belongs to the calling thread. NULL if the console has no terminal that can edit.
Editor *editor_open(const Language *language, const Console *console, void *state, Arena *arena);

// The next line, which lasts until the next call. NULL at Ctrl-C or the end of the input.
const char *editor_read(Editor *editor, const char *prompt);

// Adds a line to the history, and saves that.
void editor_remember(Editor *editor, const char *line);
