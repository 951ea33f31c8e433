// The lexer's place in the text of a box, and the spelling of the token that it is gathering.
#pragma once

#include <string.h>

#include "zparse/lex/lexer.h"

typedef struct {
    const Lexer *lexer;
    const Source *source;
    const char *text;
    size_t at;
    size_t end;
    Tokens tokens;
    Text word;            // its arena holds all that lasts only while lexing
    Indices groups;       // for each open brace, whether it opens a superscript
    size_t closed_groups; // of the outermost
    size_t macro_depth;
    size_t expanded;  // bytes that macros have given
    size_t allowance; // the most that they may
    size_t lines;
    bool has_border;
    bool starts_line;
    bool is_hidden;
} Cursor;

static inline char peek(const Cursor *c, size_t ahead) {
    return (char)(c->at + ahead < c->end ? c->text[c->at + ahead] : 0);
}

static inline bool looking_at(const Cursor *c, const char *text) {
    return peek(c, 0) == text[0] && c->at + strlen(text) <= c->end && string_starts_with(c->text + c->at, text);
}

static inline bool take(Cursor *c, const char *text) {
    const bool found = looking_at(c, text);
    c->at += found ? strlen(text) : 0;
    return found;
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline uint32_t peek_code(const Cursor *c, size_t *length) {
    *length = 0;
    return c->at < c->end ? utf8_read(c->text + c->at, length) : 0;
}

// Letters of other alphabets, apart from λ, μ and θ.
static inline bool is_wide_letter(uint32_t code) {
    return (code >= 0xC0 && code < 0x2000 && code != 0xD7 && code != 0xF7 && code != 0x3BB && code != 0x3BC &&
            code != 0x3B8) ||
           (code >= 0x3040 && code < 0xD800);
}

static inline void copy(Cursor *c, size_t length) {
    text_put_bytes(&c->word, c->text + c->at, length);
    c->at += length;
}

static inline size_t command_length(const Cursor *c) {
    size_t length = 1;
    while (is_letter(peek(c, length))) {
        length++;
    }
    return length;
}

// In lex_names.c. Each moves past what it adds to `word`.

// _1, _{12} or ₁, as _1. False if none follows.
bool copy_subscript(Cursor *c);

// One of ' ? and !, however it is written. False if none follows.
bool copy_stroke(Cursor *c);

// All the strokes and subscripts that follow.
void copy_decorations(Cursor *c);

// The letters, digits and underscores of a word.
void copy_letters(Cursor *c);

// \Delta S is one name, and so is ΦUpdate.
void join_greek_prefix(Cursor *c, bool is_command);
