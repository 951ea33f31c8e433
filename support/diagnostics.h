// Errors and warnings, collected by the libraries and printed by the front ends:
//
//     bank.tex:41:14: error: the two sides of \in do not fit
//        41 | amount? \in \dom balance
//           |         ^~~
//     note: amount? has type \num, but \dom balance is a set of ACCOUNT
#pragma once

#include "support/source.h"
#include "support/text.h"

// A finding is a fault in what a usable specification says, such as an operation that can never run.
typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_FINDING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Span span; // may be no place
    const char *message;
} Diagnostic;

// `Diagnostics diagnostics = {.arena = arena};` A note adds to the entry before it.
typedef struct {
    Arena *arena;
    VEC(Diagnostic) entries;
    size_t errors;
    struct Guard *guard; // is told of each file that is read, and asked before one is replaced; may be NULL
} Diagnostics;

PRINTF_LIKE(3, 4) void report_error(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_finding(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_note(Diagnostics *diagnostics, Span span, const char *format, ...);

// Forgets all but the first `count` entries, as after a trial that failed.
void diagnostics_truncate(Diagnostics *diagnostics, size_t count);

// Control characters from the user's text are shown as spaces, and a long line only around the place.
void diagnostic_render(Text *out, const Diagnostic *diagnostic);
const char *diagnostics_render(Arena *arena, const Diagnostics *diagnostics);
