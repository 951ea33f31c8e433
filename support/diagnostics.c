// A message is formatted when it is reported. Its place and excerpt are worked out only when it is rendered.
#include "support/diagnostics.h"

#include <string.h>
#include <unictype.h>

enum { CONTEXT_BYTES = 100 };

PRINTF_LIKE(4, 0)
static void report(Diagnostics *diagnostics, Severity severity, Span span, const char *format, va_list arguments) {
    const char *message = string_vformat(diagnostics->arena, format, arguments);
    VEC_PUSH(diagnostics->arena, &diagnostics->entries, (Diagnostic){severity, span, message});
    diagnostics->errors += severity == SEVERITY_ERROR;
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
}

void report_finding(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_FINDING, span, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_NOTE, span, format, arguments);
    va_end(arguments);
}

void diagnostics_truncate(Diagnostics *diagnostics, size_t count) {
    while (diagnostics->entries.count > count) {
        diagnostics->errors -= VEC_LAST(&diagnostics->entries).severity == SEVERITY_ERROR;
        diagnostics->entries.count--;
    }
}

static void put_visible(Text *out, const char *bytes, size_t length) {
    for (size_t at = 0, size = 0; at < length; at += size) {
        if (uc_is_general_category(utf8_read(bytes + at, &size), UC_CONTROL)) {
            text_put_char(out, ' ');
        } else {
            text_put_bytes(out, bytes + at, size);
        }
    }
}

// Returns the columns that they take.
static size_t put_measured(Text *out, const char *start, const char *end) {
    const size_t before = out->length;
    put_visible(out, start, (size_t)(end - start));
    return utf8_width(text_string(out) + before, out->length - before);
}

static void put_excerpt(Text *out, Span span) {
    const size_t line = span_line(span);
    const char *place = span_start(span);
    const char *start = span.source->text + span.source->lines.items[line - 1];
    const char *end = place + strcspn(place, "\n");
    if (place - start > CONTEXT_BYTES) {
        for (start = place - CONTEXT_BYTES; utf8_continues(*start); start++) {
        }
    }
    if (end - place > CONTEXT_BYTES) {
        for (end = place + CONTEXT_BYTES; utf8_continues(*end); end++) {
        }
    }
    const size_t before = out->length;
    text_printf(out, "%5zu ", line);
    const int margin = (int)(out->length - before);
    text_put(out, "| ");
    const char *after = span.length < (size_t)(end - place) ? place + span.length : end;
    while (after < end && utf8_continues(*after)) {
        after++;
    }
    const size_t indent = put_measured(out, start, place);
    const size_t marked = put_measured(out, place, after);
    put_visible(out, after, (size_t)(end - after));
    text_printf(out, "\n%*s| %*s^", margin, "", (int)indent, "");
    for (size_t column = 1; column < marked; column++) {
        text_put_char(out, '~');
    }
    text_put_char(out, '\n');
}

void diagnostic_render(Text *out, const Diagnostic *diagnostic) {
    static const char *const labels[] = {"note", "warning", "finding", "error"};
    const Span span = diagnostic->span;
    if (span.source) {
        put_visible(out, span.source->path, strlen(span.source->path));
        text_printf(out, ":%zu:%zu: ", span_line(span), span_column(span));
    } else if (diagnostic->severity != SEVERITY_NOTE) {
        text_put(out, "ttf: ");
    }
    text_printf(out, "%s: ", labels[diagnostic->severity]);
    put_visible(out, diagnostic->message, strlen(diagnostic->message));
    text_put_char(out, '\n');
    if (span.source) {
        put_excerpt(out, span);
    }
}

const char *diagnostics_render(Arena *arena, const Diagnostics *diagnostics) {
    Text out = {.arena = arena};
    FOR_EACH (diagnostic, &diagnostics->entries) {
        diagnostic_render(&out, diagnostic);
    }
    return text_string(&out);
}
