#include "tests/zeval/grammar.h"

#include <stdlib.h>

#include "support/hash.h"

static const char *row_of(const Grammar *grammar, char letter) {
    for (size_t i = 0; i < grammar->count; i++) {
        if (grammar->rows[i][0] == letter) {
            return grammar->rows[i];
        }
    }
    return NULL;
}

static bool is_separator(const char *at) {
    return *at == '#' && at[-1] != '\\';
}

void grammar_write(Grammar *grammar, Text *out, char letter, size_t depth) {
    const char *row = row_of(grammar, letter);
    Strings phrases = {0};
    for (const char *at = row; at && *at; at++) {
        if (is_separator(at)) {
            VEC_PUSH(out->arena, &phrases, at + 1);
        }
    }
    if (!phrases.count) {
        text_put_char(out, letter);
        return;
    }
    grammar->seed = hash_mix(grammar->seed, 1);
    for (const char *at = phrases.items[(grammar->seed >> 8) % (depth ? phrases.count : 3)]; *at && !is_separator(at);
         at++) {
        grammar_write(grammar, out, *at, depth - 1);
    }
}

size_t random_rounds(size_t usual) {
    const char *asked = getenv("TTF_TEST_ROUNDS");
    return asked ? strtoul(asked, NULL, 10) : usual;
}
