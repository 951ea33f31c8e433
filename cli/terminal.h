// What the program does differently for a person at a terminal, and how it catches Ctrl-C.
#pragma once

#include "export/format.h"
#include "support/exit_status.h"
#include "support/file.h"

// Colour and the terminal's own width if `stream` is one, unless NO_COLOR is set. Otherwise the same for everyone.
Look terminal_look(FILE *stream, Markup markup);

// Whether `stream` is a terminal that can redraw a line.
bool terminal_is_live(FILE *stream);

// Writes the diagnostics to standard error and forgets them.
void terminal_flush(Diagnostics *diagnostics);

// Reports `error`, which is from opening or closing `output` and may be NULL, unless it is only a closed pipe. True if
// there was none.
bool terminal_wrote(const Output *output, const char *error, Diagnostics *diagnostics);

// Writes `text` to `path`, or to standard output if that is NULL. False if that failed.
bool terminal_save(const char *path, const char *text, Content content, Diagnostics *diagnostics);

// The exit status after text that went straight to standard output.
ExitStatus terminal_delivered(Diagnostics *diagnostics);

// From now on Ctrl-C, a request to quit or terminate, or a hangup sets the flag. A second Ctrl-C ends the program.
const atomic_bool *terminal_catch_interrupts(void);
