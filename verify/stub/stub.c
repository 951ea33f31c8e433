// An adapter is a fixed skeleton, which reads and writes values by tables, around what follows from the specification.
#include "verify/stub/stub.h"

#include <string.h>

const Language *const languages[] = {&c_language, &python_language, NULL};

// Names hold no control characters. Two question marks in a row could start a trigraph of C.
const char *stub_literal(Arena *arena, const char *text) {
    Text literal = {.arena = arena};
    text_put_char(&literal, '"');
    for (const char *at = text; *at; at++) {
        if (*at == '"' || *at == '\\' || (at[0] == '?' && at[1] == '?')) {
            text_printf(&literal, "\\%03o", *at);
        } else {
            text_put_char(&literal, *at);
        }
    }
    text_put_char(&literal, '"');
    return text_string(&literal);
}

const char *stub_text(const Language *language, Campaign *campaign, Arena *arena) {
    static const char *const markers[] = {"@types\n", "@operations\n", "@tables\n"};
    const Model model = model_of(campaign, language->spelling, arena);
    Text text = {.arena = arena};
    const char *rest = language->skeleton;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const char *marker = strstr(rest, markers[i]);
        text_put_bytes(&text, rest, (size_t)(marker - rest));
        language->put_parts[i](&text, &model);
        rest = marker + strlen(markers[i]);
    }
    text_put(&text, rest);
    return text_string(&text);
}
