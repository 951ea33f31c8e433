// A text that is full moves to a block twice its size, and leaves the old one in the arena.
#include "support/text.h"

#include <stdio.h>
#include <string.h>
#include <unistr.h>
#include <uniwidth.h>

enum { LONGEST_CHARACTER = 4 }; // in bytes

// Makes room for `extra` bytes and a NUL, and returns where they go.
static char *reserve(Text *text, size_t extra) {
    stop_point();
    if (!text->bytes || text->length + extra >= text->capacity) {
        const size_t capacity = 2 * text->length + extra + 32;
        char *larger = arena_alloc(text->arena, capacity, 1);
        text->capacity = capacity;
        text->bytes = text->bytes ? memcpy(larger, text->bytes, text->length) : larger;
    }
    return text->bytes + text->length;
}

void text_put_bytes(Text *text, const char *bytes, size_t length) {
    if (length) {
        memcpy(reserve(text, length), bytes, length);
        text->length += length;
        text->bytes[text->length] = '\0';
    }
}

void text_put(Text *text, const char *string) {
    text_put_bytes(text, string, strlen(string));
}

void text_put_char(Text *text, char c) {
    text_put_bytes(text, &c, 1);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = reserve(text, 0);
    const size_t room = text->capacity - text->length;
    const int length = vsnprintf(end, room, format, arguments);
    if (length > 0) {
        if ((size_t)length >= room) {
            vsnprintf(reserve(text, (size_t)length), (size_t)length + 1, format, again);
        }
        text->length += (size_t)length;
    }
    va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

const char *string_vformat(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vprintf(&text, format, arguments);
    return text_string(&text);
}

const char *string_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = string_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

const char *string_join(Arena *arena, const Strings *strings, const char *separator) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < strings->count; i++) {
        text_put(&text, i ? separator : "");
        text_put(&text, strings->items[i]);
    }
    return text_string(&text);
}

bool string_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    const size_t wanted = strlen(suffix);
    return length >= wanted && strcmp(string + length - wanted, suffix) == 0;
}

bool strings_hold(const Strings *strings, const char *string) {
    FOR_EACH (other, strings) {
        if (string_equal(*other, string)) {
            return true;
        }
    }
    return false;
}

size_t utf8_count(const char *bytes, size_t length) {
    return u8_mbsnlen((const uint8_t *)bytes, length);
}

size_t utf8_width(const char *bytes, size_t length) {
    return (size_t)u8_width((const uint8_t *)bytes, length, "UTF-8");
}

uint32_t utf8_read(const char *text, size_t *length) {
    ucs4_t code = 0;
    *length = (size_t)u8_mbtouc(&code, (const uint8_t *)text, strnlen(text, LONGEST_CHARACTER - 1) + 1);
    return code;
}

void utf8_put(Text *out, uint32_t code) {
    uint8_t bytes[LONGEST_CHARACTER];
    const int length = u8_uctomb(bytes, code, sizeof bytes);
    if (length > 0) {
        text_put_bytes(out, (const char *)bytes, (size_t)length);
    } else {
        text_put(out, "\uFFFD");
    }
}
