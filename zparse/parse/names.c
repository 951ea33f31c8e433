// Names, declarations and schema texts.
#include <string.h>

#include "zparse/parse/parser.h"

static bool is_operand(const Token *token) {
    return token->kind == TOKEN_OPERAND || token->kind == TOKEN_LIST;
}

// true and false are also the constants of many a free type.
static bool is_word(const Token *token) {
    return token->kind == TOKEN_WORD || token->kind == TOKEN_NEGATE || token->kind == TOKEN_TRUE ||
           token->kind == TOKEN_FALSE;
}

static const Token *skip_bare_name(const Token *token) {
    const Token *end = token;
    while ((is_word(end) || is_operand(end)) && (end == token || is_operand(end) != is_operand(end - 1))) {
        end++;
    }
    return end > token + is_operand(token) ? end : NULL;
}

const Token *skip_name(const Token *token) {
    if (token->kind != TOKEN_OPEN_PAREN) {
        return skip_bare_name(token);
    }
    const Token *end = skip_bare_name(token + 1);
    return end && end->kind == TOKEN_CLOSE_PAREN ? end + 1 : NULL;
}

const char *operator_name(const Parser *p, const char *pattern) {
    const size_t length = strlen(pattern);
    if (!string_ends_with(pattern, " _") || name_undecorated(pattern, length - 2) == length - 2) {
        return pattern;
    }
    char *words = arena_substring(p->scratch, pattern, length - 2);
    const char *last = strrchr(words, ' ') ? strrchr(words, ' ') + 1 : words;
    size_t stem = length - 2;
    while (!map_get_name(&p->scope->fixities, last) && name_undecorated(words, stem) < stem) {
        stem = name_undecorated(words, stem);
        words[stem] = '\0';
    }
    return string_format(p->arena, "%s _%.*s", words, (int)(length - 2 - stem), pattern + stem);
}

// Name ::= Word | Pattern | ( Name )
Name parse_name(Parser *p) {
    const Token *start = p->token;
    const Token *end = skip_name(start);
    if (!end) {
        parser_expected(p, "a name");
    }
    p->token = end;
    if (end == start + 1) {
        return (Name){start->text, start->span};
    }
    Text name = {.arena = p->arena};
    for (const Token *token = start; token < end; token++) {
        if (is_word(token) || is_operand(token)) {
            text_printf(&name, "%s%s", name.length > 0 ? " " : "", is_operand(token) ? "_" : token->text);
        }
    }
    return (Name){operator_name(p, text_string(&name)), parser_span(p, start->span)};
}

// Names ::= Name, ..., Name
Names parse_names(Parser *p) {
    Names names = {0};
    do {
        VEC_PUSH(p->scratch, &names, parse_name(p));
    } while (parser_take(p, TOKEN_COMMA));
    return names;
}

static const Token *skip_names(const Token *token) {
    const Token *end = skip_name(token);
    while (end && end->kind == TOKEN_COMMA) {
        end = skip_name(end + 1);
    }
    return end;
}

bool at_declaration(const Token *token) {
    const Token *end = skip_names(token);
    return end && (end->kind == TOKEN_COLON || (end->kind == TOKEN_DEFINE && end == skip_name(token)));
}

// [ Names ]
bool at_name_list(const Token *token) {
    const Token *end = token->kind == TOKEN_OPEN_SQUARE ? skip_names(token + 1) : NULL;
    return end && end->kind == TOKEN_CLOSE_SQUARE;
}

static void include_depth(FormText *text, const ParsedForm *form) {
    text->depth = form->depth > text->depth ? form->depth : text->depth;
}

// Declaration ::= Names : Formula | Name == Formula | Formula
static void parse_declaration(Parser *p, FormText *text, ParsedForm *inclusion) {
    FormDeclaration declaration = {.kind = DECLARATION_INCLUSION, .span = inclusion ? inclusion->span : p->token->span};
    if (!inclusion && at_declaration(p->token)) {
        declaration.names = parse_names(p);
        declaration.kind = parser_next(p)->kind == TOKEN_COLON ? DECLARATION_VARIABLE : DECLARATION_DEFINITION;
    }
    declaration.expression = inclusion ? inclusion : parse_formula(p);
    declaration.span = parser_span(p, declaration.span);
    VEC_PUSH(p->scratch, &text->declarations, declaration);
    include_depth(text, declaration.expression);
}

static bool ends_declarations(TokenKind kind) {
    return kind == TOKEN_BAR || kind == TOKEN_SPOT || kind == TOKEN_WHERE || kind == TOKEN_END || token_closes(kind);
}

FormText *parse_declarations(Parser *p, ParsedForm *first) {
    FormText *text = NEW(p->scratch, FormText);
    if (first) {
        parse_declaration(p, text, first);
    }
    for (bool more = parser_take_separators(p) || !first; more && !ends_declarations(p->token->kind);
         more = parser_take_separators(p)) {
        parse_declaration(p, text, NULL);
        if (p->token->kind == TOKEN_COMMA) {
            parser_fail(p, p->token->span, "declarations are separated by ; or by lines, not by a comma");
        }
    }
    return text;
}

void parse_text_predicate(Parser *p, FormText *text) {
    text->predicate = parse_lines(p, parse_formula(p));
    include_depth(text, text->predicate);
}

// SchemaText ::= Declaration; ...; Declaration [| Lines]
FormText *parse_schema_text(Parser *p, ParsedForm *first) {
    FormText *text = parse_declarations(p, first);
    if (parser_take(p, TOKEN_BAR)) {
        parse_text_predicate(p, text);
    }
    return text;
}
