// To other checkers a macro is a name, and so it is on the first reading. If that has errors, the macros that name
// nothing are chosen, and on the next reading the lexer puts their bodies in their place.
#include "zparse/document/macros.h"

#include <ctype.h>
#include <string.h>

#include "zparse/document/latex.h"
#include "zparse/parse/form.h"

enum { MOST_PARAMETERS = 9, LONGEST_PART = 4000 };

// The macros of oz.sty and amssymb that stand for more than one symbol.
static const Macro standard[] = {
    {"\\emptyseq", .body = "\\langle \\rangle"},
    {"\\emptybag", .body = "\\lbag \\rbag"},
    {"\\nexists", .body = "\\lnot \\exists"},
};

typedef struct {
    Arena *arena;
    const char *text;
    size_t at;
    size_t end;
} MacroReader;

static bool take(MacroReader *r, char mark) {
    const size_t at = r->at + strspn(r->text + r->at, " \t\n");
    const bool found = at < r->end && r->text[at] == mark;
    r->at = found ? at + 1 : r->at;
    return found;
}

// The inside of a group, or one command or character. NULL if there is none.
static const char *read_argument(MacroReader *r) {
    const size_t start = r->at + strspn(r->text + r->at, " \t\n");
    if (start >= r->end) {
        return NULL;
    }
    const size_t bound = r->end - start < LONGEST_PART ? r->end : start + LONGEST_PART;
    const bool is_group = r->text[start] == '{';
    size_t stop = is_group ? skip_group(r->text, start, bound) : start + 1;
    if (r->text[start] == '\\') {
        stop = skip_command(r->text, start);
        stop += stop == start + 1;
    }
    if (stop > bound || (is_group && r->text[stop - 1] != '}')) {
        return NULL;
    }
    r->at = stop;
    return arena_substring(r->arena, r->text + start + is_group, stop - start - (is_group ? 2 : 0));
}

// The inside of [ ], or NULL.
static const char *read_option(MacroReader *r) {
    MacroReader inside = *r;
    if (!take(&inside, '[')) {
        return NULL;
    }
    const size_t left = r->end - inside.at;
    const char *start = r->text + inside.at;
    const char *stop = memchr(start, ']', left < LONGEST_PART ? left : LONGEST_PART);
    r->at = stop ? (size_t)(stop - r->text) + 1 : r->at;
    return stop ? arena_substring(r->arena, start, (size_t)(stop - start)) : NULL;
}

// Definition ::= Command [*] Name ([count] [optional] | #1...#n | =) Body
void macro_define(Document *document, Span text) {
    MacroReader r = {document->scope->arena, text.source->text, skip_command(text.source->text, text.offset),
                     (size_t)text.offset + text.length};
    take(&r, '*');
    Macro macro = {.name = read_argument(&r)};
    const char *count = read_option(&r);
    macro.parameters = count && isdigit((unsigned char)count[0]) ? (size_t)(count[0] - '0') : 0;
    macro.optional = read_option(&r);
    while (macro.parameters < MOST_PARAMETERS && take(&r, '#') && take(&r, (char)('1' + macro.parameters))) {
        macro.parameters++;
    }
    take(&r, '=');
    macro.body = read_argument(&r);
    if (!macro.name || macro.name[0] != '\\' || !macro.body ||
        (string_starts_with(span_start(text), "\\providecommand") &&
         map_get_name(&document->macro_names, macro.name))) {
        return;
    }
    const Macro *kept = arena_copy(r.arena, &macro, 1, sizeof macro);
    VEC_PUSH(document->scratch, &document->macros, kept);
    map_put_name(document->scratch, &document->macro_names, macro.name, kept);
    if (map_get_name(&document->scope->macros, macro.name)) {
        map_put_name(r.arena, &document->scope->macros, macro.name, kept);
    }
}

void macros_define_all(Document *document, const Source *package) {
    static const char *const definers[] = {"\\newcommand", "\\renewcommand", "\\providecommand", "\\def", "\\let"};
    const char *text = package->text;
    for (size_t at = 0; at < package->length; at += strcspn(text + at, "\n")) {
        at += strspn(text + at, " \t\n");
        const size_t end = text[at] == '\\' ? skip_command(text, at) : at;
        for (size_t i = 0; i < COUNT_OF(definers); i++) {
            if (end - at == strlen(definers[i]) && string_starts_with(text + at, definers[i])) {
                macro_define(document, (Span){package, (uint32_t)at, (uint32_t)(package->length - at)});
            }
        }
    }
}

static bool has_meaning(const GlobalScope *scope, const char *name) {
    const Map *const maps[] = {&scope->lexicon.symbols, &scope->lexicon.synonyms, &scope->fixities,
                               &scope->ignored,         &scope->toolkit,          &scope->entries};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        if (map_get_name(maps[i], name)) {
            return true;
        }
    }
    return false;
}

void macros_choose(const Document *document, Map *chosen) {
    Arena *scratch = document->scratch;
    Map used = {0};
    Map declared = {0};
    FOR_EACH (box, &document->boxes) {
        FOR_EACH (token, &(*box)->tokens) {
            const char *command = token->kind == TOKEN_WORD ? strrchr(token->text, '\\') : NULL;
            if (command) {
                command = arena_substring(scratch, command, skip_command(command, 0));
                map_put_name(scratch, is_own_word(*box, token) ? &declared : &used, command, command);
            }
        }
    }
    Map free_macros = {0};
    for (size_t i = 0; i < COUNT_OF(standard) + document->macros.count; i++) {
        const Macro *macro = i < COUNT_OF(standard) ? &standard[i] : document->macros.items[i - COUNT_OF(standard)];
        if (!has_meaning(document->scope, macro->name) && !map_get_name(&declared, macro->name)) {
            map_put_name(document->scope->arena, &free_macros, macro->name, macro);
            *chosen = chosen->count > 0 || map_get_name(&used, macro->name) ? free_macros : *chosen;
        }
    }
}

size_t macro_expand(const Macro *macro, const char *text, size_t at, size_t end, Text *out) {
    MacroReader r = {out->arena, text, at, end};
    const char *arguments[MOST_PARAMETERS] = {0};
    for (size_t i = 0; i < macro->parameters; i++) {
        const bool is_optional = i == 0 && macro->optional;
        arguments[i] = is_optional ? read_option(&r) : read_argument(&r);
        arguments[i] = is_optional && !arguments[i] ? macro->optional : arguments[i];
    }
    for (const char *next = macro->body; *next; next++) {
        if (next[0] == '#' && next[1] >= '1' && next[1] <= '9' && arguments[next[1] - '1']) {
            text_put(out, next > macro->body && isalpha((unsigned char)next[-1]) ? " " : "");
            text_put(out, arguments[*++next - '1']);
        } else {
            const bool is_escape = next[0] == '\\' && next[1];
            text_put_bytes(out, next, 1U + is_escape);
            next += is_escape;
        }
    }
    // Strokes belong to the name that the body ends with.
    for (; r.at < end && strchr("'?!", text[r.at]); r.at++) {
        text_put_char(out, text[r.at]);
    }
    return r.at;
}
