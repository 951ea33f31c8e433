// Texts that were read, and places in them.
#pragma once

#include <stdint.h>

#include "support/vec.h"

// `text` is valid UTF-8 with \n line ends and no NUL but its last byte.
typedef struct {
    const char *path; // as the user gave it, or a label such as "--set"
    const char *text;
    size_t length;
    Indices lines; // the offset at which each line starts
} Source;

// A zeroed Span is no place.
typedef struct {
    const Source *source;
    uint32_t offset;
    uint32_t length;
} Span;

// Keeps both pointers.
const Source *source_new(Arena *arena, const char *path, const char *text);

static inline Span source_span(const Source *source) {
    return (Span){source, 0, (uint32_t)source->length};
}

// The first byte of a span that is a place. The text goes on past the span's end.
static inline const char *span_start(Span span) {
    return span.source->text + span.offset;
}

// From 1; a column counts characters. Both are 0 for no place.
size_t span_line(Span span);
size_t span_column(Span span);

// From the start of `first` to the end of `last`.
Span span_join(Span first, Span last);

// The LaTeX comment that fills the line before, without its mark, or NULL.
const char *span_comment_before(Span span, Arena *arena);
