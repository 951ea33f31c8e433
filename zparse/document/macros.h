// The document's own LaTeX macros, which stand for their bodies where they are not names.
#pragma once

#include "zparse/document/document.h"

typedef struct Macro {
    const char *name;
    size_t parameters;
    const char *optional; // the first argument where none is given in [ ]; NULL if it is not optional
    const char *body;
} Macro;

// Notes the macro that \newcommand, \def, \let or one of their kin defines. `text` starts at that command.
// Where macros are being expanded, this definition holds from here on.
void macro_define(Document *document, Span text);

// The same for each line of a package that starts with a definition.
void macros_define_all(Document *document, const Source *package);

// After a reading: puts in `chosen`, by name, the macros that are neither Z's nor declared. It lives in the scope's
// arena, and is left empty if no box uses one.
void macros_choose(const Document *document, Map *chosen);

// Appends the body to `out`, with the arguments that start at `at`. Returns the offset after them.
size_t macro_expand(const Macro *macro, const char *text, size_t at, size_t end, Text *out);
