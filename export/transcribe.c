// Each step takes one command, subscript or character.
#include "export/transcribe.h"

#include <ctype.h>
#include <string.h>

#include "zparse/lex/lexicon.h"

// The printer's spaces inside brackets are for LaTeX alone.
static const char *const respellings[][2] = {
    {"\\{ ", "{"},      {" \\}", "}"},      {"\\langle \\rangle", "⟨⟩"},
    {"\\langle ", "⟨"}, {" \\rangle", "⟩"}, {"\\_", "_"},
    {"~", " "},         {"'", "′"},         {"@", "•"},
    {"_0", "₀"},        {"_1", "₁"},        {"_2", "₂"},
    {"_3", "₃"},        {"_4", "₄"},        {"_5", "₅"},
    {"_6", "₆"},        {"_7", "₇"},        {"_8", "₈"},
    {"_9", "₉"},
};

// Each of these gives the number of bytes that it took, which is 0 if it does not apply.
static size_t take_respelling(Text *out, const char *at) {
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        if (*at == *respellings[i][0] && string_starts_with(at, respellings[i][0])) {
            text_put(out, respellings[i][1]);
            return strlen(respellings[i][0]);
        }
    }
    return 0;
}

static size_t take_command(Text *out, const char *at) {
    if (*at != '\\' || !at[1]) {
        return 0;
    }
    size_t length = 2;
    while (isalpha((unsigned char)at[1]) && isalpha((unsigned char)at[length])) {
        length++;
    }
    const Symbol *symbol = symbol_named(at, length);
    if (symbol && symbol->unicode) {
        text_put(out, symbol->unicode);
    } else {
        text_put_bytes(out, at, length);
    }
    return length;
}

static size_t take_subscript(Text *out, const char *at) {
    const char *end = string_starts_with(at, "_{") ? strchr(at, '}') : NULL;
    if (end) {
        text_printf(out, "↘%.*s↖", (int)(end - at - 2), at + 2);
    }
    return end ? (size_t)(end + 1 - at) : 0;
}

const char *transcribe(const char *latex, Arena *arena) {
    Text out = {.arena = arena};
    for (const char *at = latex; *at;) {
        size_t taken = isalnum((unsigned char)*at) ? 0 : take_respelling(&out, at);
        taken = taken ? taken : take_command(&out, at);
        taken = taken ? taken : take_subscript(&out, at);
        text_put_bytes(&out, at, !taken);
        at += taken ? taken : 1;
    }
    return text_string(&out);
}
