// A source lists where its lines start, so the line of a span is found by binary search.
#include "support/source.h"

#include <string.h>

#include "support/text.h"

const Source *source_new(Arena *arena, const char *path, const char *text) {
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .text = text, .length = strlen(text)};
    VEC_PUSH(arena, &source->lines, 0);
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        VEC_PUSH(arena, &source->lines, (size_t)(end + 1 - text));
    }
    return source;
}

size_t span_line(Span span) {
    size_t low = 0;
    size_t high = span.source ? span.source->lines.count : 0;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (span.source->lines.items[middle] <= span.offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t span_column(Span span) {
    if (!span.source) {
        return 0;
    }
    const size_t start = span.source->lines.items[span_line(span) - 1];
    return 1 + utf8_count(span.source->text + start, span.offset - start);
}

Span span_join(Span first, Span last) {
    if (first.source == last.source && last.offset >= first.offset) {
        first.length = last.offset + last.length - first.offset;
    }
    return first;
}

const char *span_comment_before(Span span, Arena *arena) {
    const size_t line = span_line(span);
    const char *text = line > 1 ? span.source->text + span.source->lines.items[line - 2] : NULL;
    return text && text[0] == '%' && text[1] == ' ' ? arena_substring(arena, text + 2, strcspn(text + 2, "\n")) : NULL;
}
