// Replaces a terminal's control characters, and what Jansson or an XML parser would refuse.
#include "export/legible.h"

#include <unictype.h>
#include <unistr.h>

// The bytes of the legible character at the start of `text`, or 0 if there is none.
static size_t legible_length(const char *text) {
    if (*text >= ' ' && *text <= '~') {
        return 1;
    }
    ucs4_t code = 0;
    const int length = u8_strmbtouc(&code, (const uint8_t *)text);
    return length > 0 && !uc_is_general_category(code, UC_CONTROL) && code != 0xFFFE && code != 0xFFFF ? (size_t)length
                                                                                                       : 0;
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
