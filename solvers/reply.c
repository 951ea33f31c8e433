// A recursive reader. It first skims the bytes without building anything, so a reply that arrives in many pieces
// costs memory only once.
#include "solvers/reply.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

typedef struct {
    const char *next;
    const char *end;
    Arena *arena; // NULL while skimming
} ReplyReader;

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static void skip_blanks(ReplyReader *reader) {
    for (bool in_comment = false; reader->next < reader->end; reader->next++) {
        in_comment = *reader->next == ';' || (in_comment && *reader->next != '\n');
        if (!in_comment && !is_space(*reader->next)) {
            return;
        }
    }
}

static ReadStatus make_atom(const ReplyReader *reader, const char *start, const char *end, Reply *reply) {
    if (reader->arena) {
        reply->atom = arena_substring(reader->arena, start, (size_t)(end - start));
    }
    return READ_DONE;
}

// In a string, "" is a quote.
static ReadStatus read_quoted(ReplyReader *reader, Reply *reply) {
    const char quote = *reader->next++;
    const char *start = reader->next;
    for (; reader->next + 1 < reader->end; reader->next++) {
        if (*reader->next == '"' && quote == '"' && reader->next[1] == '"') {
            reader->next++;
        } else if (*reader->next == quote) {
            return make_atom(reader, start, reader->next++, reply);
        }
    }
    return READ_INCOMPLETE;
}

static ReadStatus read_word(ReplyReader *reader, Reply *reply) {
    const char *start = reader->next;
    for (; reader->next < reader->end; reader->next++) {
        const char c = *reader->next;
        if (is_space(c) || c == '(' || c == ')' || c == ';') {
            return make_atom(reader, start, reader->next, reply);
        }
        if (c < '!' || c > '~') {
            return READ_MALFORMED;
        }
    }
    return READ_INCOMPLETE;
}

static ReadStatus read_expression(ReplyReader *reader, size_t depth, Reply *reply);

static ReadStatus read_list(ReplyReader *reader, size_t depth, Reply *reply) {
    reader->next++;
    for (skip_blanks(reader); reader->next == reader->end || *reader->next != ')'; skip_blanks(reader)) {
        Reply item = {0};
        const ReadStatus status = read_expression(reader, depth + 1, &item);
        if (status != READ_DONE) {
            return status;
        }
        if (reader->arena) {
            VEC_PUSH(reader->arena, &reply->items, item);
        }
    }
    reader->next++;
    return READ_DONE;
}

static ReadStatus read_expression(ReplyReader *reader, size_t depth, Reply *reply) {
    skip_blanks(reader);
    if (reader->next == reader->end) {
        return READ_INCOMPLETE;
    }
    switch (*reader->next) {
    case '(':
        return depth < MAX_DEPTH ? read_list(reader, depth, reply) : READ_MALFORMED;
    case ')':
        return READ_MALFORMED;
    case '"':
    case '|':
        return read_quoted(reader, reply);
    default:
        return read_word(reader, reply);
    }
}

ReadStatus reply_read(const char *bytes, size_t length, Arena *arena, Reply *reply, size_t *used) {
    *reply = (Reply){0};
    ReplyReader reader = {bytes, bytes + length, NULL};
    const ReadStatus status = read_expression(&reader, 0, reply);
    if (status == READ_DONE) {
        reader = (ReplyReader){bytes, bytes + length, arena};
        read_expression(&reader, 0, reply);
        *used = (size_t)(reader.next - bytes);
    }
    return status;
}

bool reply_is(const Reply *reply, const char *atom) {
    return string_equal(reply->atom, atom);
}

// The bindings of the enclosing `let`s, innermost first.
typedef struct LetScope {
    const Reply *bindings;
    const struct LetScope *outer;
} LetScope;

static bool evaluate(const Reply *reply, const LetScope *scope, Arena *arena, Integer *value);

static bool evaluate_atom(const char *atom, const LetScope *scope, Arena *arena, Integer *value) {
    for (; scope; scope = scope->outer) {
        FOR_EACH (binding, &scope->bindings->items) {
            if (binding->items.count == 2 && reply_is(&binding->items.items[0], atom)) {
                return evaluate(&binding->items.items[1], scope->outer, arena, value);
            }
        }
    }
    if (string_equal(atom, "true") || string_equal(atom, "false")) {
        *value = integer_of(*atom == 't');
        return true;
    }
    return integer_parse(arena, atom, value);
}

static bool evaluate(const Reply *reply, const LetScope *scope, Arena *arena, Integer *value) {
    if (reply->atom) {
        return evaluate_atom(reply->atom, scope, arena, value);
    }
    const Reply *items = reply->items.items;
    if (reply->items.count == 2 && reply_is(&items[0], "-") && evaluate(&items[1], scope, arena, value)) {
        *value = integer_negate(arena, *value);
        return true;
    }
    if (reply->items.count == 3 && reply_is(&items[0], "let")) {
        return evaluate(&items[2], &(LetScope){&items[1], scope}, arena, value);
    }
    return reply->items.count == 3 && reply_is(&items[0], "as") && evaluate(&items[1], scope, arena, value);
}

bool reply_integer(const Reply *reply, Arena *arena, Integer *value) {
    return evaluate(reply, NULL, arena, value);
}
