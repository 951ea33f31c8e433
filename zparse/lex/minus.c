// A minus at the start of a line. It starts a new predicate if the text before it is a whole predicate and its own line
// has a relation, as in
//
//     x' = x + d? \\ -128 \leq d?
//
// Otherwise it subtracts, and the line break is only layout.
#include <string.h>

#include "zparse/parse/parser.h"

bool token_is_minus(const Token *token) {
    return token->fixity && string_equal(token->text, "-");
}

static bool is_relation(const Token *token) {
    return token->kind == TOKEN_EQUALS || token->kind == TOKEN_IN || token->kind == TOKEN_RELATION ||
           (token->fixity && token->fixity->kind == OPERATOR_RELATION);
}

// Whether the expression that starts at `minus` is followed by a relation. \IF and \ELSE act as brackets.
static bool starts_relation(const Token *minus) {
    size_t depth = 0;
    for (const Token *token = minus + 1; token->kind != TOKEN_END; token++) {
        if (token_opens(token->kind) || token->kind == TOKEN_IF) {
            depth++;
        } else if (depth > 0) {
            depth -= token_closes(token->kind) || token->kind == TOKEN_ELSE;
        } else if (is_relation(token)) {
            return true;
        } else if (token->kind == TOKEN_LINE || token_closes(token->kind) ||
                   (token->starts_line && token_is_minus(token)) ||
                   (token_is_infix(token->kind) && token->kind != TOKEN_DOT)) {
            return false;
        }
    }
    return false;
}

static bool names_schema(const Parser *p, const ParsedForm *form) {
    if (form->kind != FORM_NAME) {
        return false;
    }
    const char *stem = arena_substring(p->scratch, form->name, name_stem_length(form->name));
    for (size_t i = 0; p->drafts && i < p->drafts->count; i++) {
        const Draft *draft = p->drafts->items[i];
        if (draft->kind == PARAGRAPH_DEFINITION && string_equal(draft->names.items[0].text, stem)) {
            return draft->is_schema || draft->body->kind == NODE_SCHEMA;
        }
    }
    const ScopeEntry *entry = scope_find(p->scope, stem, p->box->section);
    return (entry && entry->is_schema) || string_starts_with(stem, "\\Xi ") || string_starts_with(stem, "\\Delta ");
}

static size_t indentation(Span span) {
    const Source *source = span.source;
    return strspn(source->text + source->lines.items[span_line(span) - 1], " \t");
}

// A subtraction that goes on from the line above is indented, and its minus stands apart from the operand.
static bool looks_continued(const Parser *p, const Token *line) {
    const Span minus = line[1].span;
    if (line[2].span.offset <= minus.offset + minus.length) {
        return false;
    }
    if (p->box->markup == MARKUP_UNICODE) {
        return indentation(minus) > indentation(line[-1].span);
    }
    const size_t start = line->span.offset + line->span.length;
    return start < minus.offset && strcspn(minus.source->text + start, "\\&") < minus.offset - start;
}

static _Noreturn void refuse(Parser *p, const Token *minus, const char *way_out) {
    parser_fail(p, minus->span,
                "this minus may start a new predicate or subtract from the line above; to subtract, end that line "
                "with it, and otherwise %s",
                way_out);
}

void settle_minus(Parser *p, const ParsedForm *left) {
    const bool has_break = p->token->kind == TOKEN_LINE;
    const Token *minus = p->token + has_break;
    if (!token_is_minus(minus) || (!has_break && !minus->starts_line)) {
        return;
    }
    const bool separates =
        starts_relation(minus) && (p->in_relation || form_is_predicate(left) || names_schema(p, left));
    if (!separates) {
        p->token = minus;
    } else if (!has_break) {
        refuse(p, minus, "end it with \\\\");
    } else if (looks_continued(p, p->token)) {
        refuse(p, minus, "write the minus directly before its operand");
    }
}
