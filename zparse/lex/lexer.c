// A token is a word, a command, a run of signs or one Unicode character, with the subscripts and strokes that touch it.
// The lexicon gives its kind and its canonical spelling. Spacing, fonts and grouping braces are dropped here.
#include "zparse/lex/lexer.h"

#include <string.h>

#include "zparse/document/directives.h"
#include "zparse/document/latex.h"
#include "zparse/document/macros.h"
#include "zparse/limits.h"
#include "zparse/parse/cursor.h"

enum { LONGEST_REMARK = 4000 };

static void skip_blanks(Cursor *c) {
    while (peek(c, 0) == ' ' || peek(c, 0) == '\t') {
        c->at++;
    }
}

static void emit(Cursor *c, TokenKind kind, const char *text, size_t start) {
    const Span span = {c->source, (uint32_t)start, (uint32_t)(c->at - start)};
    if (kind == TOKEN_WORD && strlen(text) > LIMIT_NAME_BYTES) {
        kind = TOKEN_INVALID;
        text = string_format(c->lexer->arena, "this name is longer than the limit of %d bytes", LIMIT_NAME_BYTES);
    }
    VEC_PUSH(c->word.arena, &c->tokens, (Token){kind, c->starts_line, c->is_hidden, span, text, NULL});
    c->starts_line = false;
}

static const char *word_copy(const Cursor *c) {
    return arena_string(c->lexer->arena, text_string(&c->word));
}

static const Symbol *word_symbol(const Cursor *c) {
    return map_get_name(&c->lexer->scope->lexicon.symbols, text_string(&c->word));
}

static void skip_argument(Cursor *c) {
    take(c, "*");
    skip_blanks(c);
    if (peek(c, 0) == '{') {
        const size_t bound = c->end - c->at < LONGEST_REMARK ? c->end : c->at + LONGEST_REMARK;
        const size_t end = skip_group(c->text, c->at, bound);
        c->at = c->text[end - 1] == '}' ? end : c->at;
    }
}

// \\[2pt]
static void skip_line_spacing(Cursor *c) {
    if (peek(c, 0) == '[' && (is_digit(peek(c, 1)) || peek(c, 1) == '.' || peek(c, 1) == '-')) {
        c->at += strcspn(c->text + c->at, "]\n");
        c->at = c->at < c->end ? c->at + 1 : c->end;
    }
}

// Emits the symbol whose spelling is in `word`.
static void finish_symbol(Cursor *c, size_t start) {
    const bool is_greek_character = is_wide_letter(utf8_read(c->text + start, &(size_t){0}));
    const Symbol *symbol = word_symbol(c);
    if (symbol) {
        text_truncate(&c->word, 0);
        text_put(&c->word, symbol->canonical);
    }
    const TokenKind kind = symbol ? symbol->kind : TOKEN_WORD;
    if (kind == TOKEN_WORD) {
        join_greek_prefix(c, !is_greek_character);
        if (string_equal(c->word.bytes, "\\cat") && take(c, "/")) {
            text_truncate(&c->word, 0);
            text_put(&c->word, "\\dcat");
        }
        copy_decorations(c);
        emit(c, kind, word_copy(c), start);
    } else if (kind == TOKEN_REMARK || string_starts_with(c->text + start, "\\t{")) {
        skip_argument(c);
    } else if (kind == TOKEN_SPACE) {
        c->at += c->at == start + 2 && c->text[start + 1] == 't' && is_digit(peek(c, 0));
    } else if ((kind == TOKEN_POWER || kind == TOKEN_EXISTS) && copy_subscript(c)) {
        symbol = word_symbol(c);
        emit(c, symbol ? symbol->kind : TOKEN_WORD, word_copy(c), start);
    } else {
        if (kind == TOKEN_CONJECTURE) {
            skip_blanks(c);
            take(c, "?");
        } else if (kind == TOKEN_LINE) {
            skip_line_spacing(c);
        }
        emit(c, kind, symbol->canonical, start);
    }
}

static void lex_word(Cursor *c) {
    const size_t start = c->at;
    copy_letters(c);
    copy_decorations(c);
    const Symbol *symbol = word_symbol(c);
    emit(c, symbol ? symbol->kind : TOKEN_WORD, symbol ? symbol->canonical : word_copy(c), start);
}

static void lex_number(Cursor *c) {
    const size_t start = c->at;
    while (peek(c, 0) == '0' && is_digit(peek(c, 1))) {
        c->at++;
    }
    while (is_digit(peek(c, 0))) {
        copy(c, 1);
    }
    if (c->word.length > LIMIT_NUMERAL_DIGITS) {
        emit(c, TOKEN_INVALID,
             string_format(c->lexer->arena, "this numeral has more than the limit of %d digits", LIMIT_NUMERAL_DIGITS),
             start);
    } else {
        emit(c, TOKEN_NUMBER, word_copy(c), start);
    }
}

// \inrel{R}
static void lex_relation(Cursor *c, size_t start) {
    text_truncate(&c->word, 0);
    skip_blanks(c);
    const bool is_braced = take(c, "{");
    skip_blanks(c);
    if (peek(c, 0) == '\\') {
        copy(c, 1);
    }
    copy_letters(c);
    copy_decorations(c);
    skip_blanks(c);
    if (c->word.length == 0 || (is_braced && !take(c, "}"))) {
        emit(c, TOKEN_INVALID, "\\inrel takes the name of a relation, as in x \\inrel{R} y", start);
    } else {
        emit(c, TOKEN_RELATION, word_copy(c), start);
    }
}

static bool lex_built_symbol(Cursor *c) {
    const size_t start = c->at;
    size_t length = 0;
    const char *symbol = symbol_built(c->text + start, c->end - start, &length);
    if (symbol) {
        c->at += length;
        // In Unicode markup a lone backslash is set difference.
        text_put(&c->word, c->lexer->mode.hard_lines && string_equal(symbol, "\\quad") ? "\\setminus" : symbol);
        finish_symbol(c, start);
    }
    return symbol;
}

static bool lex_next(Cursor *c);

// The tokens of a macro's body all stand where the macro does.
static void lex_macro(Cursor *c, const Macro *macro, size_t start) {
    Text body = {.arena = c->word.arena};
    c->at = macro_expand(macro, c->text, c->at, c->end, &body);
    c->expanded += body.length + 1;
    c->allowance += c->macro_depth == 0 ? LIMIT_MACRO_GROWTH : 0;
    if (c->macro_depth == LIMIT_MACRO_DEPTH || c->expanded > c->allowance) {
        emit(c, TOKEN_INVALID, "the expansion of this macro passes the limit on its depth or length", start);
        return;
    }
    const Cursor outer = *c;
    c->text = text_string(&body);
    c->at = 0;
    c->end = body.length;
    c->macro_depth++;
    while (lex_next(c)) {
    }
    if (c->at < c->end) {
        emit(c, TOKEN_INVALID, "a macro that opens or closes an environment cannot stand in a box", 0);
    }
    c->macro_depth--;
    c->text = outer.text;
    c->at = outer.at;
    c->end = outer.end;
    for (size_t i = outer.tokens.count; i < c->tokens.count; i++) {
        c->tokens.items[i].span = (Span){c->source, (uint32_t)start, (uint32_t)(c->at - start)};
    }
}

static void lex_command(Cursor *c) {
    const size_t start = c->at;
    const size_t length = command_length(c);
    if (length == 1 && c->lexer->mode.hard_lines && peek(c, 1) != '_') {
        c->at++;
        emit(c, TOKEN_WORD, "\\setminus", start);
        return;
    }
    copy(c, length == 1 && peek(c, 1) > ' ' && peek(c, 1) < 0x7F ? 2 : length);
    if (string_equal(c->word.bytes, "\\inrel") || string_equal(c->word.bytes, "\\underline")) {
        lex_relation(c, start);
    } else if (map_get_name(&c->lexer->scope->macros, c->word.bytes)) {
        lex_macro(c, map_get_name(&c->lexer->scope->macros, c->word.bytes), start);
    } else {
        finish_symbol(c, start);
    }
}

// A run such as ++ or <= is one symbol, but x=-1 has two.
static void lex_signs(Cursor *c) {
    const size_t start = c->at;
    size_t length = 1;
    while (peek(c, length) && strchr("+-*=<>", peek(c, length))) {
        length++;
    }
    copy(c, length);
    if (length > 1 && c->text[c->at - 1] == '-' && !map_get_name(&c->lexer->scope->fixities, c->word.bytes)) {
        text_truncate(&c->word, length - 1);
        c->at--;
    }
    finish_symbol(c, start);
}

static void lex_superscript(Cursor *c) {
    const size_t start = c->at++;
    skip_blanks(c);
    emit(c, TOKEN_WORD, "\\bsup", start);
    if (take(c, "{")) {
        VEC_PUSH(c->word.arena, &c->groups, true);
        return;
    }
    if (is_digit(peek(c, 0)) || is_letter(peek(c, 0))) {
        const TokenKind kind = is_digit(peek(c, 0)) ? TOKEN_NUMBER : TOKEN_WORD;
        copy(c, 1);
        emit(c, kind, word_copy(c), start);
    }
    emit(c, TOKEN_WORD, "\\esup", start);
}

static void lex_brace(Cursor *c) {
    const size_t start = c->at++;
    const bool opens = c->text[start] == '{';
    const bool ends_superscript = !opens && c->groups.count > 0 && VEC_LAST(&c->groups);
    if (opens) {
        VEC_PUSH(c->word.arena, &c->groups, false);
    } else if (c->groups.count > 0) {
        c->groups.count--;
    }
    if (ends_superscript) {
        emit(c, TOKEN_WORD, "\\esup", start);
    } else if (c->lexer->mode.bare_braces) {
        emit(c, opens ? TOKEN_OPEN_SET : TOKEN_CLOSE_SET, opens ? "\\{" : "\\}", start);
    } else if (c->groups.count == opens && c->closed_groups + 1 == c->lexer->mode.parameter_group) {
        emit(c, opens ? TOKEN_OPEN_SQUARE : TOKEN_CLOSE_SQUARE, opens ? "[" : "]", start);
    } else if (c->groups.count == 0 && c->closed_groups == 0 && c->lexer->mode.has_header) {
        emit(c, TOKEN_LINE, "\\\\", start);
    }
    c->closed_groups += c->groups.count == 0;
}

static void lex_comment(Cursor *c) {
    const bool at_line_start = c->at == 0 || c->text[c->at - 1] == '\n';
    if (c->lexer->mode.hidden_lines && at_line_start && peek(c, 1) == '%' && is_hidden_z(c->text + c->at + 2)) {
        c->is_hidden = true;
        c->at += 2;
        return;
    }
    const bool is_latex = !c->lexer->mode.hard_lines && !c->lexer->mode.lacks_comments;
    if (!is_latex && !(at_line_start && peek(c, 1) == '%') && c->macro_depth == 0) {
        c->at++;
        emit(c, TOKEN_INVALID, "% starts a comment only in a LaTeX box; the remainder is written a mod b", c->at - 1);
        return;
    }
    while (peek(c, 0) && peek(c, 0) != '\n') {
        c->at++;
    }
}

// A │ before any declaration is the box's left side, and so are those below it.
static void skip_border(Cursor *c) {
    skip_blanks(c);
    if (c->lines++ == 0) {
        c->has_border = looking_at(c, "│");
        FOR_EACH (token, &c->tokens) {
            c->has_border = c->has_border && token->kind != TOKEN_COLON;
        }
    }
    if (c->has_border) {
        take(c, "│");
    }
}

static void lex_line_end(Cursor *c) {
    if (c->lexer->mode.hard_lines) {
        emit(c, TOKEN_LINE, "\\\\", c->at);
    }
    c->at++;
    if (c->lexer->mode.hard_lines) {
        skip_border(c);
    }
    c->starts_line = true;
    c->is_hidden = false;
}

static void lex_other(Cursor *c) {
    static const char *const marks[] = {"::=", "..", ",,"};
    const size_t start = c->at;
    c->at = read_quotation(c->text, start, c->end, &c->word);
    if (c->at > start) {
        emit(c, TOKEN_WORD, word_copy(c), start);
        return;
    }
    if (copy_stroke(c) || (!(c->lexer->mode.hard_lines && peek(c, 0) == '_') && copy_subscript(c))) {
        copy_decorations(c);
        emit(c, TOKEN_STROKE, word_copy(c), start);
        return;
    }
    size_t length = 0;
    const uint32_t code = peek_code(c, &length);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        length = looking_at(c, marks[i]) ? strlen(marks[i]) : length;
    }
    copy(c, length);
    if (is_wide_letter(code) && !word_symbol(c)) {
        c->at = start;
        text_truncate(&c->word, 0);
        lex_word(c);
    } else if (code >= 0x2500 && code <= 0x2501) {
        return; // the rule that draws a box
    } else {
        finish_symbol(c, start);
    }
}

// Skips the \begin or \end of an environment that only arranges lines. False at any other.
static bool skip_arrangement(Cursor *c) {
    static const char *const names[] = {"{array}", "{aligned}", "{split}", "{tabular}", "{block}", "{gathered}"};
    const size_t start = c->at;
    const bool begins = take(c, "\\begin");
    take(c, "\\end");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (take(c, names[i])) {
            if (begins && (i == 0 || i == 3)) {
                (void)(take(c, "[t]") || take(c, "[b]") || take(c, "[c]"));
                skip_argument(c);
            }
            return true;
        }
    }
    c->at = start;
    return false;
}

static bool at_environment(const Cursor *c) {
    return (looking_at(c, "\\end") && !is_letter(peek(c, 4))) || (looking_at(c, "\\begin") && !is_letter(peek(c, 6)));
}

// In a typed phrase, a ~ that ends an operand and is followed by no other is not meant as a space.
static bool is_inverse_tilde(const Cursor *c) {
    if (!c->lexer->mode.lacks_comments || c->at == 0 || strchr(" ~{", c->text[c->at - 1])) {
        return false;
    }
    Cursor rest = *c;
    rest.at++;
    skip_blanks(&rest);
    return !peek(&rest, 0) || strchr(")=", peek(&rest, 0)) || looking_at(&rest, "⦇") || looking_at(&rest, "⨾");
}

static void lex_aside(Cursor *c) {
    const size_t start = c->at;
    bool is_condition = false;
    c->at = skip_aside(c->text, start, c->end, &is_condition);
    if (is_condition) {
        emit(c, TOKEN_INVALID, "this condition is prose, so it cannot be read; write it in Z, or as a % comment",
             start);
    }
}

// False where the box stops.
static bool lex_next(Cursor *c) {
    const TokenKind last = c->tokens.count > 0 ? VEC_LAST(&c->tokens).kind : TOKEN_LINE;
    const bool ends_operand = last == TOKEN_WORD || last == TOKEN_NUMBER || token_closes(last);
    if (ends_operand && (peek(c, 0) == '\\' || peek(c, 0) == '&')) {
        lex_aside(c);
    }
    const char next = peek(c, 0);
    text_truncate(&c->word, 0);
    if (next == '~' && (c->lexer->mode.hard_lines || is_inverse_tilde(c))) {
        emit(c, TOKEN_INVALID, "~ is only a space, in LaTeX; the inverse of R is written R∼ or R \\inv", c->at++);
    } else if (next == ' ' || next == '\t' || next == '~' || (next == '$' && !c->lexer->mode.hard_lines)) {
        c->at++;
    } else if (next == '\n') {
        lex_line_end(c);
    } else if (is_letter(next)) {
        lex_word(c);
    } else if (is_digit(next)) {
        lex_number(c);
    } else if (next == '%') {
        lex_comment(c);
    } else if (next == '{' || next == '}') {
        lex_brace(c);
    } else if (at_environment(c)) {
        return skip_arrangement(c);
    } else if (!next || looking_at(c, "└") || looking_at(c, "╰") || looking_at(c, "┌") || looking_at(c, "╷")) {
        return false;
    } else if (lex_built_symbol(c)) {
        return true;
    } else if (next == '\\') {
        lex_command(c);
    } else if (next == '^') {
        lex_superscript(c);
    } else if (strchr("+-*=<>", next) || looking_at(c, "/=") || looking_at(c, "!=")) {
        lex_signs(c);
    } else {
        lex_other(c);
    }
    return true;
}

Tokens lex(const Lexer *lexer, Span span) {
    Cursor c = {.lexer = lexer,
                .source = span.source,
                .text = span.source->text,
                .at = span.offset,
                .end = (size_t)span.offset + span.length,
                .word = {.arena = arena_new()}};
    while (lex_next(&c)) {
    }
    emit(&c, TOKEN_END, "", c.at);
    const size_t count = c.tokens.count;
    const Tokens tokens = {arena_copy(lexer->scratch, c.tokens.items, count, sizeof(Token)), count, count};
    arena_free(c.word.arena);
    return tokens;
}
