// ICU recognises and converts the encodings, and libunistring reads and normalises UTF-8.
#include "zparse/document/encoding.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <uninorm.h>
#include <unistr.h>

// One stray zero byte in narrow text gives UTF-16 a confidence of 20.
enum { SAMPLE_BYTES = 128, MERE_CHANCE = 20 };

typedef struct {
    const char *at;
    const char *end;
    const char *wide; // the name of an encoding of 16 or 32 bits, or NULL
    UConverter *converter;
} TextDecoder;

static const char *wide_encoding(Arena *arena, const char *bytes, size_t length) {
    UErrorCode error = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, bytes, (int32_t)(length < SAMPLE_BYTES ? length : SAMPLE_BYTES), &error);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &error);
    const char *wide = NULL;
    for (int32_t i = 0; !wide && i < count && ucsdet_getConfidence(matches[i], &error) > MERE_CHANCE; i++) {
        const char *name = ucsdet_getName(matches[i], &error);
        if (string_starts_with(name, "UTF-16") || string_starts_with(name, "UTF-32")) {
            wide = arena_string(arena, name);
        }
    }
    ucsdet_close(detector);
    return wide;
}

static uint32_t next_character(TextDecoder *d) {
    ucs4_t code = 0;
    const int length = d->wide ? 0 : u8_mbtoucr(&code, (const uint8_t *)d->at, (size_t)(d->end - d->at));
    if (length > 0) {
        d->at += length;
        return code;
    }
    UErrorCode error = U_ZERO_ERROR;
    if (!d->converter) {
        d->converter = ucnv_open(d->wide ? d->wide : "windows-1252", &error);
        assert(d->converter);
    }
    return (uint32_t)ucnv_getNextUChar(d->converter, &d->at, d->end, &error);
}

static bool takes_no_room(uint32_t code) {
    return code == 0xFEFF || code == 0xAD || code == 0x1A || code == 0x2060 || (code >= 0x200B && code <= 0x200F);
}

static bool is_blank(uint32_t code) {
    return code == '\f' || code == '\v' || u_charType((UChar32)code) == U_SPACE_SEPARATOR;
}

static void copy_plain_run(TextDecoder *d, Text *out) {
    const char *start = d->at;
    while (d->at < d->end && ((*d->at >= ' ' && *d->at < 0x7F) || *d->at == '\n')) {
        d->at++;
    }
    text_put_bytes(out, start, (size_t)(d->at - start));
}

// False if the bytes are not text. Zero bytes at the very end are padding.
static bool transcode(TextDecoder *d, Text *out, bool *is_ascii) {
    size_t controls = 0;
    bool is_padded = false;
    for (uint32_t previous = 0; d->at < d->end;) {
        const uint32_t code = next_character(d);
        if (is_padded && code != 0) {
            return false;
        }
        is_padded = code == 0;
        if (code == '\r' || code == '\n' || code == 0x85 || code == 0x2028 || code == 0x2029) {
            text_put(out, previous == '\r' && code == '\n' ? "" : "\n");
        } else if (is_blank(code)) {
            text_put_char(out, ' ');
        } else if (code != 0 && !takes_no_room(code)) {
            controls += code < ' ' && code != '\t';
            *is_ascii = *is_ascii && code < 0x80;
            utf8_put(out, code);
        }
        previous = code;
        if (!d->wide && code != '\r' && code != 0) {
            copy_plain_run(d, out);
        }
    }
    return controls * 20 <= out->length && !(is_padded && out->length == 0);
}

// Some systems save ∉ as ∈ and a combining stroke.
static const char *composed(Arena *arena, const Text *text) {
    size_t length = 0;
    uint8_t *normal = u8_normalize(UNINORM_NFC, (const uint8_t *)text->bytes, text->length, NULL, &length);
    assert(normal);
    const char *copy = arena_substring(arena, (const char *)normal, length);
    free(normal);
    return copy;
}

const char *encoding_read(Arena *arena, const char *bytes, size_t length) {
    Text text = {.arena = arena_new()};
    TextDecoder decoder = {bytes, bytes + length, wide_encoding(text.arena, bytes, length), NULL};
    bool is_ascii = true;
    const char *result = NULL;
    if (transcode(&decoder, &text, &is_ascii)) {
        result = is_ascii ? arena_string(arena, text_string(&text)) : composed(arena, &text);
    }
    ucnv_close(decoder.converter);
    arena_free(text.arena);
    return result;
}
