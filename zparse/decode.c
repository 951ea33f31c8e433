// The encoding is told from the byte-order mark or from where the zero bytes fall. Each character is then copied as
// UTF-8, with one kind of line end and without the characters that take no room.
#include "zparse/decode.h"

#include <errno.h>
#include <string.h>

#include "support/file.h"
#include "zparse/limits.h"

enum { MOST_BYTES = LIMIT_FILE_MEBIBYTES << 20, SAMPLE_BYTES = 4096, REPLACEMENT = 0xFFFD };

typedef struct {
    const unsigned char *bytes;
    size_t length;
    size_t at;
    size_t width; // of a code unit
    bool is_big_endian;
} Decoder;

static size_t utf8_length(unsigned char lead) {
    return lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

uint32_t utf8_read(const char *text, size_t *length) {
    const unsigned char lead = (unsigned char)text[0];
    *length = utf8_length(lead);
    uint32_t code = *length == 1 ? lead : lead & (0x7FU >> *length);
    for (size_t i = 1; i < *length; i++) {
        code = code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    return code;
}

void utf8_put(Text *out, uint32_t code) {
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text_put_char(out, (char)(leads[rest] | code >> (6 * rest)));
    while (rest-- > 0) {
        text_put_char(out, (char)(0x80 | (code >> (6 * rest) & 0x3F)));
    }
}

static bool is_scalar(uint32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

// Of the characters that Windows adds to Latin-1, only the apostrophe, bullet and dash can stand in Z.
static uint32_t from_windows(unsigned char byte) {
    return byte == 0x92 ? 0x2019 : byte == 0x95 ? 0x2022 : byte == 0x96 ? 0x2013 : byte < 0xA0 ? REPLACEMENT : byte;
}

static uint32_t next_narrow(Decoder *d) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *start = d->bytes + d->at++;
    if (*start < 0x80) {
        return *start;
    }
    size_t length = utf8_length(*start);
    bool is_whole = length > 1 && *start < 0xF8 && d->at + length - 1 <= d->length;
    for (size_t i = 1; is_whole && i < length; i++) {
        is_whole = utf8_continues((char)start[i]);
    }
    const uint32_t code = is_whole ? utf8_read((const char *)start, &length) : 0;
    if (!is_whole || code < least[length] || !is_scalar(code)) {
        return from_windows(*start);
    }
    d->at += length - 1;
    return code;
}

static uint32_t next_unit(Decoder *d) {
    if (d->at + d->width > d->length) {
        d->at = d->length;
        return REPLACEMENT;
    }
    uint32_t unit = 0;
    for (size_t i = 0; i < d->width; i++) {
        unit = unit << 8 | d->bytes[d->at + (d->is_big_endian ? i : d->width - 1 - i)];
    }
    d->at += d->width;
    return unit;
}

static uint32_t next_character(Decoder *d) {
    if (d->width == 1) {
        return next_narrow(d);
    }
    uint32_t code = next_unit(d);
    if (d->width == 2 && code >= 0xD800 && code < 0xDC00) {
        const uint32_t low = next_unit(d);
        code = low >= 0xDC00 && low <= 0xDFFF ? 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00) : REPLACEMENT;
    }
    return is_scalar(code) ? code : REPLACEMENT;
}

// Whether it starts with a byte-order mark when read so, or else is mostly ASCII.
static bool fits(Decoder trial) {
    size_t units = 0;
    size_t plain = 0;
    for (; trial.at < trial.length && trial.at < SAMPLE_BYTES; units++) {
        const uint32_t unit = next_unit(&trial);
        if (units == 0 && unit == 0xFEFF) {
            return true;
        }
        plain += unit >= '\t' && unit < 0x7F;
    }
    return plain * 2 > units;
}

static Decoder decoder_for(const char *bytes, size_t length) {
    Decoder d = {.bytes = (const unsigned char *)bytes, .length = length};
    for (d.width = 4; d.width > 1; d.width /= 2) {
        for (int order = 0; order < 2; order++) {
            d.is_big_endian = order == 1;
            if (fits(d)) {
                return d;
            }
        }
    }
    return d;
}

static void copy_plain_run(Decoder *d, Text *out) {
    const size_t start = d->at;
    while (d->at < d->length && ((d->bytes[d->at] >= ' ' && d->bytes[d->at] < 0x7F) || d->bytes[d->at] == '\n')) {
        d->at++;
    }
    text_put_bytes(out, (const char *)d->bytes + start, d->at - start);
}

static bool takes_no_room(uint32_t code) {
    return code == 0xFEFF || code == 0xAD || code == 0x1A || code == 0x2060 || (code >= 0x200B && code <= 0x200F);
}

static bool is_blank(uint32_t code) {
    return code == 0xA0 || code == '\f' || code == '\v' || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
           code == 0x205F || code == 0x3000;
}

// False if the bytes are not text. Zero bytes at the very end are padding.
static bool transcode(Decoder *d, Text *out) {
    size_t controls = 0;
    bool is_padded = false;
    for (uint32_t previous = 0; d->at < d->length;) {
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
            utf8_put(out, code);
        }
        previous = code;
        if (d->width == 1 && code != '\r' && code != 0) {
            copy_plain_run(d, out);
        }
    }
    return controls * 20 <= out->length && !(is_padded && out->length == 0);
}

const Source *decode_source(Arena *arena, const char *path, const char *bytes, size_t length,
                            Diagnostics *diagnostics) {
    if (length > MOST_BYTES) {
        report_error(diagnostics, (Span){0}, "%s is larger than the limit of %d MiB", path, LIMIT_FILE_MEBIBYTES);
        return NULL;
    }
    Decoder decoder = decoder_for(bytes, length);
    Text text = {.arena = arena};
    if (!transcode(&decoder, &text) || string_starts_with(text_string(&text), "%PDF-")) {
        report_error(diagnostics, (Span){0}, "%s is a binary file, not Z in LaTeX or Unicode markup", path);
        report_note(diagnostics, (Span){0}, "text has no zero bytes and few control characters, and is not PDF");
        return NULL;
    }
    return source_new(arena, arena_string(arena, path), text_string(&text));
}

const Source *decode_file(Arena *arena, const char *path, Span from, Diagnostics *diagnostics) {
    Text bytes = {.arena = arena_new()};
    const int error = file_read(path, MOST_BYTES, &bytes);
    guard_note_input(diagnostics->guard, path);
    const Source *source = NULL;
    if (error == EISDIR) {
        report_error(diagnostics, from, "%s is a directory; name the files in it", path);
    } else if (error != 0) {
        report_error(diagnostics, from, "cannot read %s: %s", path, strerror(error));
    } else {
        source = decode_source(arena, path, text_string(&bytes), bytes.length, diagnostics);
    }
    arena_free(bytes.arena);
    return source;
}
