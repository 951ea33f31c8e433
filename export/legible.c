// Replaces what a terminal would obey, and what Jansson or an XML parser would refuse.
#include "export/legible.h"

#include <stdint.h>

#include "support/text.h"

static bool is_legible(uint32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return !is_control && !is_surrogate && code != 0xFFFE && code != 0xFFFF && code <= 0x10FFFF;
}

// The bytes of the legible character at the start of `text`, or 0 if there is none.
static size_t legible_length(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char first = (unsigned char)*text;
    if (first < 0x80) {
        return is_legible(first);
    }
    if (first < 0xC0 || first >= 0xF8) {
        return 0;
    }
    const size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t code = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!utf8_continues(text[i])) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3F);
    }
    return code >= least[length] && is_legible(code) ? length : 0;
}

const char *legible(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    const char *kept = text;
    for (const char *at = text; *at;) {
        const size_t length = legible_length(at);
        if (length) {
            at += length;
        } else {
            text_put_bytes(&out, kept, (size_t)(at - kept));
            text_put(&out, "\uFFFD");
            kept = ++at;
        }
    }
    if (kept == text) {
        return text;
    }
    text_put(&out, kept);
    return text_string(&out);
}
