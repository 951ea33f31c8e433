// What an SMT solver prints: S-expressions, which may span lines and arrive in pieces.
#pragma once

#include "support/integer.h"
#include "support/text.h"

typedef struct Reply Reply;

struct Reply {
    const char *atom; // without the quotes of a string or the bars of a symbol; NULL for a list
    VEC(Reply) items;
};

typedef enum { READ_DONE, READ_INCOMPLETE, READ_MALFORMED } ReadStatus;

// Reads the first S-expression of `bytes`, and sets `used` to its end. Lists may nest 64 deep.
ReadStatus reply_read(const char *bytes, size_t length, Arena *arena, Reply *reply, size_t *used);

bool reply_is(const Reply *reply, const char *atom);

// The value of a numeral, a negated one, true (1) or false (0), through `as` and `let`.
bool reply_integer(const Reply *reply, Arena *arena, Integer *value);
