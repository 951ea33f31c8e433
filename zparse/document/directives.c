// The lines that start with %% and declare syntax: fuzz's %%inop and its kin, and ISO's %%Zword and its kin.
// %%type and %%tame only affect fuzz's messages.
#include "zparse/document/directives.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// fuzz's precedences run from 1 to 6, where ISO's run from 10 to 60.
enum { PRECEDENCE_STEP = 10, GENERIC_PRECEDENCE = 5 };

typedef struct {
    const char *name;
    OperatorRole kind;
    bool has_left;
    bool has_right;
} OperatorClass;

static const OperatorClass classes[] = {
    {"inop", OPERATOR_FUNCTION, true, true},     {"postop", OPERATOR_FUNCTION, true, false},
    {"preop", OPERATOR_FUNCTION, false, true},   {"inrel", OPERATOR_RELATION, true, true},
    {"prerel", OPERATOR_RELATION, false, true},  {"ingen", OPERATOR_GENERIC, true, true},
    {"pregen", OPERATOR_GENERIC, false, true},   {"infun", OPERATOR_FUNCTION, true, true},
    {"postfun", OPERATOR_FUNCTION, true, false},
};

static const OperatorClass *find_class(const char *name) {
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (string_equal(classes[i].name, name)) {
            return &classes[i];
        }
    }
    return NULL;
}

static Tokens lex_line(const Document *document, Span span) {
    return lex(&(Lexer){document->scope, document->scope->arena, document->scratch, {0}}, span);
}

static void declare_words(Document *document, const Tokens *words, const OperatorClass *class, int level) {
    const bool is_generic = class->kind == OPERATOR_GENERIC;
    FOR_EACH (word, words) {
        if (word->kind == TOKEN_WORD) {
            scope_add_fixity(document->scope, word->text,
                             (Fixity){.kind = class->kind,
                                      .is_first = true,
                                      .is_last = true,
                                      .has_left = class->has_left,
                                      .has_right = class->has_right,
                                      .groups_right = is_generic,
                                      .precedence = is_generic ? GENERIC_PRECEDENCE : level * PRECEDENCE_STEP,
                                      .span = word->span,
                                      .position = document->boxes.count,
                                      .in_prelude = document->in_prelude,
                                      .section = document->section});
        }
    }
}

static void declare_operators(Document *document, Span line, const OperatorClass *class) {
    const Tokens words = lex_line(document, line);
    int level = 0;
    FOR_EACH (word, &words) {
        level = word->kind == TOKEN_NUMBER && !word->text[1] ? word->text[0] - '0' : level;
    }
    if (level == 0 && class->kind == OPERATOR_FUNCTION && class->has_left && class->has_right) {
        report_error(document->diagnostics, line,
                     "an infix function needs a precedence from 1 to 6, as in %%%%inop \\join 3");
    }
    declare_words(document, &words, class, level);
}

static void ignore_words(Document *document, Span line) {
    const Tokens words = lex_line(document, line);
    FOR_EACH (word, &words) {
        map_put_name(document->scope->arena, &document->scope->ignored, word->text, word->text);
    }
}

// %%Zword \command word, or %%Zchar \command U+1234: two spellings of one name.
static void declare_spelling(Document *document, Span line, bool is_character) {
    GlobalScope *scope = document->scope;
    const Tokens words = lex_line(document, line);
    if (words.count < 3 || words.items[0].kind != TOKEN_WORD) {
        return;
    }
    const char *command = words.items[0].text;
    const char *other = words.items[1].text;
    if (is_character) {
        const char *digits = line.source->text + words.items[1].span.offset + 1;
        const unsigned long code = *digits == '+' || *digits == '-' ? strtoul(digits + 1, NULL, 16) : 0;
        if (code < 0x80 || code > 0x10FFFF) {
            return;
        }
        Text character = {.arena = scope->arena};
        utf8_put(&character, (uint32_t)code);
        const Symbol *symbol = map_get_name(&scope->lexicon.symbols, character.bytes);
        other = symbol ? symbol->canonical : character.bytes;
    } else if (words.count > 3) {
        return;
    }
    const char *known = map_get_name(&scope->lexicon.synonyms, other);
    if (known || other[0] == '\\' || map_get_name(&scope->lexicon.symbols, other)) {
        map_put_name(scope->arena, &scope->lexicon.synonyms, command, known ? known : other);
    } else {
        map_put_name(scope->arena, &scope->lexicon.synonyms, other, command);
        map_put_name(scope->arena, &scope->lexicon.synonyms, command, command);
    }
}

static bool starts_directive(const char *line) {
    static const char *const others[] = {"ignore",   "unchecked", "type",  "tame",    "Zword",    "Zinword",
                                         "Zpreword", "Zpostword", "Zchar", "Zinchar", "Zprechar", "Zpostchar"};
    for (size_t i = 0; i < COUNT_OF(classes) + COUNT_OF(others); i++) {
        const char *name = i < COUNT_OF(classes) ? classes[i].name : others[i - COUNT_OF(classes)];
        if (string_starts_with(line, name) && !isalpha((unsigned char)line[strlen(name)])) {
            return true;
        }
    }
    return false;
}

// Directives, banners and sentences also start with %%.
bool is_hidden_z(const char *line) {
    if (starts_directive(line) || line[0] == '%') {
        return false;
    }
    line += strspn(line, " \t");
    size_t words = 0;
    for (const char *at = line; isalpha((unsigned char)*at); words++) {
        while (isalpha((unsigned char)*at) || (*at & 0x80) != 0) {
            at++;
        }
        at += *at == ' ';
    }
    const bool has_symbol = strcspn(line, "\\:=<>;|@()~\n") < strcspn(line, "\n");
    return words < (has_symbol ? 4U : 2U) && strspn(line, "-=*%#") < 3;
}

bool document_directive(Document *document, Span line) {
    const char *text = span_start(line);
    if (!starts_directive(text)) {
        return false;
    }
    uint32_t length = 0;
    while (isalpha((unsigned char)text[length])) {
        length++;
    }
    const char *name = arena_substring(document->scratch, text, length);
    const Span rest = {line.source, line.offset + length, line.length - length};
    if (find_class(name)) {
        declare_operators(document, rest, find_class(name));
    } else if (string_equal(name, "ignore")) {
        ignore_words(document, rest);
    } else if (string_equal(name, "unchecked")) {
        document->skips_next = true;
    } else if (name[0] == 'Z') {
        declare_spelling(document, rest, string_ends_with(name, "char"));
    }
    return true;
}

void document_directives(Document *document, Span span) {
    const char *text = span.source->text;
    for (size_t at = span.offset, length = 0; at < span.offset + span.length; at += length + 1) {
        length = strcspn(text + at, "\n");
        length = at + length < span.offset + span.length ? length : span.offset + span.length - at;
        if (length > 2 && string_starts_with(text + at, "%%") && !string_starts_with(text + at, "%%unchecked")) {
            document_directive(document, (Span){span.source, (uint32_t)at + 2, (uint32_t)length - 2});
        }
    }
}

void document_syntax_definition(Document *document, Span word, const char *class) {
    const size_t length = strcspn(class, "123456");
    const OperatorClass *found = find_class(arena_substring(document->scratch, class, length));
    if (found) {
        const Tokens words = lex_line(document, word);
        declare_words(document, &words, found, class[length] ? class[length] - '0' : 0);
    } else if (string_equal(class, "ignore")) {
        ignore_words(document, word);
    }
}
