// Reading tokens, building forms within the nesting limit, and wording a syntax error.
#include "zparse/parse/parser.h"

#include <ctype.h>
#include <string.h>

#include "zparse/limits.h"

enum { EXCERPT_BYTES = 60 };

const char *span_excerpt(Arena *arena, Span span) {
    Text text = {.arena = arena};
    const char *start = span_start(span);
    for (const char *at = start; at < start + span.length; at++) {
        if (text.length >= EXCERPT_BYTES && !utf8_continues(*at)) {
            text_put(&text, "...");
            break;
        }
        if (!isspace((unsigned char)*at)) {
            text_put_char(&text, *at);
        } else if (at > start && !isspace((unsigned char)at[-1])) {
            text_put_char(&text, ' ');
        }
    }
    return text_string(&text);
}

const char *symbol_meant(const char *written) {
    static const char *const mistakes[][2] = {
        {"<=", "\\leq"},         {"=<", "\\leq"},      {">=", "\\geq"},        {"!=", "\\neq"},
        {"/=", "\\neq"},         {"<>", "\\neq"},      {"=>", "\\implies"},    {"==>", "\\implies"},
        {"<=>", "\\iff"},        {"->", "\\fun"},      {"-->", "\\fun"},       {"+->", "\\pfun"},
        {"<->", "\\rel"},        {"\\nin", "\\notin"}, {"\\not", "\\lnot"},    {"not", "\\lnot"},
        {"and", "\\land"},       {"\\and", "\\land"},  {"or", "\\lor"},        {"\\or", "\\lor"},
        {"in", "\\in"},          {"\\set", "\\{ \\}"}, {"\\cdot", "*"},        {"\\ldots", "\\upto"},
        {"\\dots", "\\upto"},    {"\\N", "\\nat"},     {"\\Z", "\\num"},       {"\\lt", "<"},
        {"\\gt", ">"},           {"++", "\\oplus"},    {"forall", "\\forall"}, {"exists", "\\exists"},
        {"\\exist", "\\exists"}, {"<<", "\\ldata"},    {">>", "\\rdata"},      {"\\nil", "\\langle \\rangle"},
        {"/", "\\div"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (string_equal(mistakes[i][0], written)) {
            return mistakes[i][1];
        }
    }
    return NULL;
}

bool follows_bare_brace(Span span) {
    const char *text = span.source->text;
    size_t at = span.offset;
    while (at > 0 && strchr(" \t\n~}", text[at - 1])) {
        at--;
    }
    // A brace that touches a command or a script holds its argument.
    return at > 1 && text[at - 1] == '{' && strchr(" \t\n~=(", text[at - 2]);
}

void parser_fail(Parser *p, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(p->scratch, format, arguments);
    va_end(arguments);
    report_error(p->diagnostics, span, "%s", message);
    longjmp(p->escape, 1);
}

// In `x : A` / `y : B` with no \\, the colon is the first thing out of place. Finds the y.
static const Token *unseparated_line(const Parser *p) {
    if (p->token->kind != TOKEN_COLON && p->token->kind != TOKEN_COMMA && p->token->kind != TOKEN_DEFINE) {
        return p->token->starts_line && !token_is_infix(p->token->kind) && !token_closes(p->token->kind) &&
                       p->token->kind != TOKEN_END && p->token > p->first && !token_is_infix(p->token[-1].kind)
                   ? p->token
                   : NULL;
    }
    const Token *name = p->token - (p->token > p->first);
    return name > p->first && name->starts_line && name[-1].kind != TOKEN_LINE && !token_is_infix(name[-1].kind) ? name
                                                                                                                 : NULL;
}

void parser_expected(Parser *p, const char *what) {
    const Token *token = p->token;
    if (token->kind == TOKEN_INVALID) {
        parser_fail(p, token->span, "%s", token->text);
    }
    const char *found = token->kind == TOKEN_END    ? "the end"
                        : token->kind == TOKEN_LINE ? "the end of the line"
                                                    : span_excerpt(p->scratch, token->span);
    report_error(p->diagnostics, token->span, "expected %s, but found %s", what, found);
    const Token *line = unseparated_line(p);
    if (line && p->box->markup == MARKUP_LATEX) {
        report_note(p->diagnostics, (Span){0}, "is a \\\\ missing at the end of line %zu?", span_line(line[-1].span));
    } else if (p->box->markup == MARKUP_LATEX && token > p->first &&
               follows_bare_brace(token[token->kind == TOKEN_COMMA ? -1 : 0].span)) {
        report_note(p->diagnostics, (Span){0}, "the braces of a set are written \\{ and \\}");
    } else if (token->kind == TOKEN_DEFINE || (token->kind == TOKEN_COLON && token[1].kind == TOKEN_EQUALS)) {
        report_note(p->diagnostics, (Span){0}, "in a predicate, equality is written =");
    } else if (symbol_meant(token->text)) {
        report_note(p->diagnostics, (Span){0}, "did you mean %s?", symbol_meant(token->text));
    }
    longjmp(p->escape, 1);
}

const Token *parser_next(Parser *p) {
    const Token *token = p->token;
    p->token += token->kind != TOKEN_END;
    return token;
}

bool parser_take(Parser *p, TokenKind kind) {
    return p->token->kind == kind && parser_next(p);
}

const Token *parser_expect(Parser *p, TokenKind kind, const char *what) {
    if (p->token->kind != kind) {
        parser_expected(p, what);
    }
    return parser_next(p);
}

bool parser_take_separators(Parser *p) {
    const Token *start = p->token;
    while (parser_take(p, TOKEN_LINE) || parser_take(p, TOKEN_SEMICOLON)) {
    }
    return p->token > start;
}

Span parser_span(const Parser *p, Span start) {
    return p->token > p->first ? span_join(start, p->token[-1].span) : start;
}

ParsedForm *form_new(Parser *p, int kind, Span span) {
    ParsedForm *form = NEW(p->scratch, ParsedForm);
    form->kind = kind;
    form->span = span;
    return form;
}

static void deepen(Parser *p, ParsedForm *form, size_t below) {
    form->depth = below < form->depth ? form->depth : below + 1;
    if (form->depth > LIMIT_NESTING) {
        parser_fail(p, p->token->span, "this formula is nested deeper than the limit of %d", LIMIT_NESTING);
    }
}

void form_add(Parser *p, ParsedForm *form, ParsedForm *item) {
    VEC_PUSH(p->scratch, &form->items, item);
    deepen(p, form, item->depth);
}

void form_set_text(Parser *p, ParsedForm *form, FormText *text) {
    form->text = text;
    deepen(p, form, text->depth);
}

ParsedForm *form_end(const Parser *p, ParsedForm *form) {
    form->span = parser_span(p, form->span);
    return form;
}

bool form_is_predicate(const ParsedForm *form) {
    switch (form->kind) {
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_MEMBER:
    case FORM_RELATIONS:
        return true;
    case NODE_IF:
        return form_is_predicate(form->items.items[1]) || form_is_predicate(form->items.items[2]);
    default:
        if (form->kind == NODE_LET || (form->kind >= NODE_NOT && form->kind <= NODE_EXISTS_ONE)) {
            FOR_EACH (item, &form->items) {
                if (form_is_predicate(*item)) {
                    return true;
                }
            }
        }
        return false;
    }
}
