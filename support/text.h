// Strings that grow in an arena: `Text text = {.arena = arena};`
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "support/vec.h"

#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

typedef struct {
    Arena *arena;
    char *bytes; // NUL-terminated, or NULL while nothing was added
    size_t length;
    size_t capacity;
} Text;

void text_put(Text *text, const char *string);
void text_put_char(Text *text, char c);
void text_put_bytes(Text *text, const char *bytes, size_t length);
PRINTF_LIKE(2, 3) void text_printf(Text *text, const char *format, ...);
PRINTF_LIKE(2, 0) void text_vprintf(Text *text, const char *format, va_list arguments);
void text_truncate(Text *text, size_t length);

// Never NULL. Adding more may change it or leave it behind.
const char *text_string(const Text *text);

PRINTF_LIKE(2, 3) const char *string_format(Arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) const char *string_vformat(Arena *arena, const char *format, va_list arguments);
const char *string_join(Arena *arena, const Strings *strings, const char *separator);
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
bool strings_hold(const Strings *strings, const char *string);

// Whether a byte of UTF-8 is other than the first of its character.
static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

// The characters in `length` bytes.
size_t utf8_count(const char *bytes, size_t length);

// The columns that they take on a terminal.
size_t utf8_width(const char *bytes, size_t length);

// The character at the start of a string, and its bytes. It is U+FFFD where they are not UTF-8.
uint32_t utf8_read(const char *text, size_t *length);

// U+FFFD stands for a number that is no character.
void utf8_put(Text *out, uint32_t code);
