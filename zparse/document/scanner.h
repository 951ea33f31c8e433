// The place that a pass over one file has reached, shared by the scanning of prose and of boxes.
#pragma once

#include <string.h>

#include "zparse/document/document.h"

typedef struct {
    Document *document;
    const Source *source;
    const char *text;
    size_t at;
    Dialect dialect;
    size_t hidden_until;   // the end of the latest %% line
    size_t disabled_until; // the end of the text that LaTeX skips: in \iffalse or comment, or after \end{document}
    size_t macro_until;    // the end of a macro body that is scanned as prose
    bool has_corner;       // a └ may still come
    Span unknown;          // the \begin of the environment that is open, if it is one that nothing is known of
    Map warned;
} Scanner;

static inline Span span_between(const Scanner *s, size_t start, size_t end) {
    return (Span){s->source, (uint32_t)start, (uint32_t)(end - start)};
}

static inline bool scan_take(Scanner *s, const char *text) {
    const bool found = string_starts_with(s->text + s->at, text);
    s->at += found ? strlen(text) : 0;
    return found;
}

static inline bool starts_line(const Scanner *s, size_t at) {
    while (at > 0 && (s->text[at - 1] == ' ' || s->text[at - 1] == '\t')) {
        at--;
    }
    return at == 0 || s->text[at - 1] == '\n';
}

// The short argument between `brackets` that follows on this line, or NULL.
const char *scan_argument(Scanner *s, const char *brackets);

// Each warning is given once in a file.
void scan_warn(Scanner *s, Span span, const char *message);

// In scan_boxes.c: what follows the \begin or \end at `start`, and a character that may be a box's corner.
void scan_begin(Scanner *s, size_t start);
void scan_end(Scanner *s, size_t start);
void scan_corner(Scanner *s);
