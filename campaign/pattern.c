// Compiled patterns, which end with their arena.
#include "campaign/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Pattern {
    const char *text;
    pcre2_code *code;
    pcre2_match_data *match;
};

static void release(void *resource) {
    Pattern *pattern = resource;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
}

const Pattern *pattern_new(const char *text, const char *label, Arena *arena, Diagnostics *diagnostics) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_UCP | PCRE2_ANCHORED | PCRE2_ENDANCHORED, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(error, message, sizeof message);
        report_error(diagnostics, (Span){0}, "%s '%s' is no regular expression: %s", label, text,
                     (const char *)message);
        if (*text == '*') {
            report_note(diagnostics, (Span){0}, "write .* for any characters");
        }
        return NULL;
    }
    Pattern *pattern = NEW(arena, Pattern);
    *pattern = (Pattern){text, code, pcre2_match_data_create_from_pattern(code, NULL)};
    arena_on_free(arena, release, pattern);
    return pattern;
}

bool pattern_matches(const Pattern *pattern, const char *name) {
    return string_equal(pattern->text, name) ||
           pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, pattern->match, NULL) >= 0;
}
