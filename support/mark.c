// A mark fits if it is the one that would be written after the lines above it, so any edit anywhere makes it stale.
#include "support/mark.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "support/hash.h"

static const char wording[] = " Written by ttf, which replaces this file only while it has the checksum ";

bool mark_is_needed(const char *path) {
    static const char *const endings[] = {".tex", ".c", ".h", ".py"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

const char *mark_for(const char *text, const char *comment, Arena *arena) {
    if (*text && !string_ends_with(text, "\n")) {
        return string_format(arena, "\n%s", mark_for(string_format(arena, "%s\n", text), comment, arena));
    }
    return string_format(arena, "%s%s%016" PRIx64 "\n", comment, wording, hash_string(text));
}

MarkState mark_state(const Text *bytes) {
    const char *text = text_string(bytes);
    if (!strstr(text, wording)) {
        return MARK_ABSENT;
    }
    const char *line = text + bytes->length - 1;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    const char *above = arena_substring(bytes->arena, text, (size_t)(line - text));
    const char *comment = arena_substring(bytes->arena, line, strspn(line, "%#/"));
    const bool fits = strlen(text) == bytes->length && string_equal(line, mark_for(above, comment, bytes->arena));
    return fits ? MARK_FITS : MARK_STALE;
}
