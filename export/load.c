// A file's first character tells its format, so a suite may also come through a pipe.
#include "export/load.h"

#include "support/guard.h"

#include <errno.h>
#include <string.h>

enum { MOST_MEBIBYTES = 1024, MEBIBYTE = 1 << 20 };

const Format *format_of_text(const char *text) {
    text += string_starts_with(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    text += strspn(text, " \t\r\n");
    for (const Format *format = formats; format->name; format++) {
        if (format->read && string_starts_with(text, format->opening)) {
            return format;
        }
    }
    return NULL;
}

// NULL, or what went wrong. It stops early in what is evidently no suite.
static const char *read_all(FILE *file, Text *bytes, Arena *arena) {
    char buffer[1 << 16];
    do {
        text_put_bytes(bytes, buffer, fread(buffer, 1, sizeof buffer, file));
        if (ferror(file)) {
            return strerror(errno);
        }
        if (!format_of_text(text_string(bytes))) {
            return "it is neither JSON nor XML; `ttf gen -o suite.json` saves a suite";
        }
        if (bytes->length > (size_t)MOST_MEBIBYTES * MEBIBYTE) {
            return string_format(arena, "it is larger than the limit of %d MiB", MOST_MEBIBYTES);
        }
    } while (!feof(file));
    return NULL;
}

Suite *suite_load_with_text(const char *path, Text *bytes, Diagnostics *diagnostics) {
    guard_note_input(diagnostics->guard, path);
    FILE *file = fopen(path, "rbe");
    const char *error = file ? read_all(file, bytes, diagnostics->arena) : strerror(errno);
    if (file) {
        fclose(file);
    }
    const Format *format = error ? NULL : format_of_text(text_string(bytes));
    if (!format) {
        report_error(diagnostics, (Span){0}, "cannot read the suite %s: %s", path, error);
    }
    return format ? format->read(path, bytes, diagnostics) : NULL;
}

Suite *suite_load(const char *path, Diagnostics *diagnostics) {
    Text bytes = {.arena = arena_new()};
    Suite *suite = suite_load_with_text(path, &bytes, diagnostics);
    arena_free(bytes.arena);
    return suite;
}
