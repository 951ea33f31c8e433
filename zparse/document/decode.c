// Reads a file up to the limit on its size, and refuses what is not text.
#include "zparse/document/decode.h"

#include <errno.h>
#include <string.h>

#include "support/file.h"
#include "zparse/document/encoding.h"
#include "zparse/limits.h"

enum { MOST_BYTES = LIMIT_FILE_MEBIBYTES << 20 };

const Source *decode_source(Arena *arena, const char *path, const char *bytes, size_t length,
                            Diagnostics *diagnostics) {
    if (length > MOST_BYTES) {
        report_error(diagnostics, (Span){0}, "%s is larger than the limit of %d MiB", path, LIMIT_FILE_MEBIBYTES);
        return NULL;
    }
    const char *text = encoding_read(arena, bytes, length);
    if (!text || string_starts_with(text, "%PDF-")) {
        report_error(diagnostics, (Span){0}, "%s is a binary file, not Z in LaTeX or Unicode markup", path);
        report_note(diagnostics, (Span){0}, "text has no zero bytes and few control characters, and is not PDF");
        return NULL;
    }
    return source_new(arena, arena_string(arena, path), text);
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
