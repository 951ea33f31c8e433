// Pieces stay spans of the text that was typed, so that errors point into it.
#include "tactics/arguments.h"

#include <ctype.h>
#include <string.h>

#include "template/print.h"

static Span trimmed(Span span) {
    while (span.length > 0 && isspace((unsigned char)*span_start(span))) {
        span.offset++;
        span.length--;
    }
    while (span.length > 0 && isspace((unsigned char)span_start(span)[span.length - 1])) {
        span.length--;
    }
    return span;
}

// Takes `length` bytes, and drops `skipped` more.
static Span take(Span *rest, size_t length, size_t skipped) {
    const Span piece = {rest->source, rest->offset, (uint32_t)length};
    const uint32_t used = (uint32_t)(length + skipped);
    *rest = trimmed((Span){rest->source, rest->offset + used, rest->length - used});
    return trimmed(piece);
}

Span span_take_word(Span *rest) {
    *rest = trimmed(*rest);
    size_t length = 0;
    while (length < rest->length && !isspace((unsigned char)span_start(*rest)[length])) {
        length++;
    }
    return take(rest, length, 0);
}

Span span_take_until(Span *rest, const char *separator) {
    const char *found = memmem(span_start(*rest), rest->length, separator, strlen(separator));
    return found ? take(rest, (size_t)(found - span_start(*rest)), strlen(separator)) : take(rest, rest->length, 0);
}

// 1 where a set or sequence display opens, -1 where one closes, and otherwise 0.
static int bracket_at(const char *text) {
    static const char *const brackets[][2] = {{"\\langle", "\\rangle"}, {"⟨", "⟩"}, {"{", "}"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        if (string_starts_with(text, brackets[i][0]) || string_starts_with(text, brackets[i][1])) {
            return string_starts_with(text, brackets[i][0]) ? 1 : -1;
        }
    }
    return 0;
}

Span span_take_subject(Span *rest) {
    *rest = trimmed(*rest);
    const char *text = span_start(*rest);
    if (rest->length > 0 && text[0] == '"') {
        take(rest, 0, 1);
        return span_take_until(rest, "\"");
    }
    int depth = 0;
    for (size_t i = rest->length; i-- > 0;) {
        const int bracket = bracket_at(text + i);
        depth += bracket;
        if (bracket > 0 && depth == 0) {
            return take(rest, i - (i > 0 && text[i - 1] == '\\'), 0);
        }
    }
    return take(rest, rest->length, 0);
}

Span span_unquoted(Span span) {
    span = trimmed(span);
    const bool is_quoted = span.length >= 2 && span_start(span)[0] == '"' && span_start(span)[span.length - 1] == '"';
    return is_quoted ? trimmed((Span){span.source, span.offset + 1, span.length - 2}) : span;
}

bool span_is(Span span, const char *text) {
    return span.length == strlen(text) && memcmp(span_start(span), text, span.length) == 0;
}

const char *span_text(Span span, Arena *arena) {
    return arena_substring(arena, span_start(span), span.length);
}

const Term *argument_read(const Tree *tree, Phrase phrase, Diagnostics *diagnostics) {
    phrase.span = span_unquoted(phrase.span);
    if (phrase.span.length == 0) {
        report_error(diagnostics, phrase.span, "an argument is missing here");
        return NULL;
    }
    return theory_read(tree->theory, phrase, frame_variables(tree->frame), diagnostics);
}

const Term *argument_read_known(const Tree *tree, Phrase phrase, Diagnostics *diagnostics) {
    const Term *term = argument_read(tree, phrase, diagnostics);
    if (term && !frame_knows(tree->frame, term)) {
        report_error(diagnostics, phrase.span, "this is not known before %s runs", tree->operation->name);
        report_note(diagnostics, (Span){0}, "the tactic CE splits on outputs and the after-state");
        return NULL;
    }
    return term;
}

const char *argument_text(const Tree *tree, const Term *term, Arena *arena) {
    return term_string(arena, term, &(Notation){.theory = tree->theory, .markup = MARKUP_LATEX});
}
