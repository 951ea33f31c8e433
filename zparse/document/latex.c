// Each function looks ahead a bounded distance, or to the end of one group, and changes nothing unless all of it fits.
#include "zparse/document/latex.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PROSE = 400 };

size_t skip_group(const char *text, size_t at, size_t end) {
    for (size_t depth = 0; at < end; at++) {
        if (text[at] == '\\') {
            at++;
        } else if (text[at] == '%') {
            at += strcspn(text + at, "\n");
        } else if (text[at] == '{') {
            depth++;
        } else if (text[at] == '}' && --depth == 0) {
            return at + 1;
        }
    }
    return end;
}

size_t skip_command(const char *text, size_t at) {
    do {
        at++;
    } while ((text[at] >= 'a' && text[at] <= 'z') || (text[at] >= 'A' && text[at] <= 'Z'));
    return at;
}

// Passes the first of `words` that is at `*at`, and the blanks after it. The list ends with NULL.
static bool take_one(const char *text, size_t *at, const char *const *words) {
    for (; *words; words++) {
        if (string_starts_with(text + *at, *words)) {
            *at += strlen(*words);
            *at += strspn(text + *at, " \t\n~");
            return true;
        }
    }
    return false;
}

size_t skip_aside(const char *text, size_t at, size_t end, bool *is_condition) {
    static const char *const conditions[] = {"if ",       "iff ",    "when ",    "whenever ", "unless ",    "only if ",
                                             "provided ", "except ", "for all ", "for some ", "such that ", NULL};
    static const char *const gaps[] = {"\\quad", "\\qquad", "\\hfill", "&", NULL};
    static const char *const boxes[] = {"\\mbox{", "\\hbox{", "\\text{", "\\textrm{", "\\textit{", "\\emph{", NULL};
    static const char *const line_ends[] = {"\\\\", "\\also", "\\where", "\\end{", NULL};
    size_t start = at;
    if (!take_one(text, &start, gaps) || !take_one(text, &start, boxes)) {
        return at;
    }
    const size_t length = strcspn(text + start, "\\{}$=<>");
    const size_t after = start + length + 1;
    if (after > end || length > LONGEST_PROSE || text[after - 1] != '}') {
        return at;
    }
    const bool is_prose = strchr("([", text[start]) || strcspn(text + start, " }") + 1 < length;
    size_t next = after + strspn(text + after, " \t\n");
    if (!is_prose || (next < end && !take_one(text, &next, line_ends))) {
        return at;
    }
    *is_condition = take_one(text, &start, conditions);
    return after;
}

size_t read_quotation(const char *text, size_t at, size_t end, Text *name) {
    static const char *const quotes[][2] = {{"``", "''"}, {"``", "\""}, {"`", "'"}, {"\"", "\""}, {"“", "”"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        const size_t start = at + strlen(quotes[i][0]);
        if (!string_starts_with(text + at, quotes[i][0]) || !isalpha((unsigned char)text[start])) {
            continue;
        }
        size_t stop = start;
        while (stop < end && stop < start + LONGEST_PROSE &&
               (isalnum((unsigned char)text[stop]) || strchr(" ~\\_-.,!?", text[stop]))) {
            stop++;
        }
        if (stop + strlen(quotes[i][1]) > end || !string_starts_with(text + stop, quotes[i][1])) {
            continue;
        }
        for (size_t j = start; j < stop; j++) {
            if (isalnum((unsigned char)text[j])) {
                text_put(name, j > start && !isalnum((unsigned char)text[j - 1]) ? "_" : "");
                text_put_char(name, text[j]);
            }
        }
        return stop + strlen(quotes[i][1]);
    }
    return at;
}
