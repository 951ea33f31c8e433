// Gathers the canonical spelling of a name from the many ways to write its letters, subscripts and strokes.
#include "zparse/limits.h"
#include "zparse/parse/cursor.h"

enum { SUBSCRIPT_ZERO = 0x2080 };

// The letters and digits of a subscript, up to `closer`, without the commands that set their font.
static void copy_script(Cursor *c, const char *closer) {
    text_put_char(&c->word, '_');
    for (size_t depth = 0; peek(c, 0) && peek(c, 0) != '\n' && (depth > 0 || !take(c, closer));) {
        const char next = peek(c, 0);
        if (next == '\\') {
            const size_t length = command_length(c);
            const Symbol *symbol = map_get_name(&c->lexer->scope->lexicon.symbols,
                                                arena_substring(c->word.arena, c->text + c->at, length));
            c->at += peek(c, length) == '{' || (symbol && symbol->kind == TOKEN_SPACE) ? length : 1;
        } else if (strchr("{} ~\t", next)) {
            depth += (size_t)(next == '{') - (size_t)(next == '}' && depth > 0);
            c->at++;
        } else {
            copy(c, 1);
        }
    }
}

bool copy_subscript(Cursor *c) {
    size_t length = 0;
    const uint32_t code = peek_code(c, &length);
    if (code >= SUBSCRIPT_ZERO && code <= SUBSCRIPT_ZERO + 9) {
        text_printf(&c->word, "_%u", code - SUBSCRIPT_ZERO);
        c->at += length;
    } else if (take(c, "_{")) {
        copy_script(c, "}");
    } else if (take(c, "↘")) {
        copy_script(c, "↖");
    } else if (code == '_' && (is_digit(peek(c, 1)) || is_letter(peek(c, 1)))) {
        copy(c, 2);
    } else {
        return false;
    }
    return true;
}

bool copy_stroke(Cursor *c) {
    if (peek(c, 0) == '?' || peek(c, 0) == '!' || peek(c, 0) == '\'') {
        copy(c, 1);
    } else if (take(c, "′") || take(c, "’") || take(c, "´") || take(c, "^\\prime") || take(c, "^{\\prime}")) {
        text_put_char(&c->word, '\'');
    } else if (take(c, "″")) {
        text_put(&c->word, "''");
    } else {
        return false;
    }
    return true;
}

// \mathit{x}' is x'.
static void leave_font_group(Cursor *c) {
    if (peek(c, 0) == '}' && peek(c, 1) && strchr("'?!_", peek(c, 1)) && !c->lexer->mode.bare_braces &&
        c->groups.count > 0 && !VEC_LAST(&c->groups)) {
        c->groups.count--;
        c->at++;
    }
}

// The subscript goes before the strokes that `word` ends with.
static bool insert_subscript(Cursor *c) {
    const size_t end = c->word.length;
    size_t stem = end;
    while (stem > 0 && end - stem <= LIMIT_NAME_BYTES && strchr("'?!", c->word.bytes[stem - 1])) {
        stem--;
    }
    if (!copy_subscript(c)) {
        return false;
    }
    if (stem < end) {
        char strokes[LIMIT_NAME_BYTES + 1];
        memcpy(strokes, c->word.bytes + stem, end - stem);
        memmove(c->word.bytes + stem, c->word.bytes + end, c->word.length - end);
        memcpy(c->word.bytes + c->word.length - (end - stem), strokes, end - stem);
    }
    return true;
}

// To LaTeX x ' is x', and x'_1 is x_1'. It takes a ~ to set a stroke apart.
void copy_decorations(Cursor *c) {
    do {
        const bool is_apart = peek(c, 0) == ' ' && (peek(c, 1) == '\'' || peek(c, 1) == '?' ||
                                                    (peek(c, 1) == '_' && (peek(c, 2) == '{' || is_digit(peek(c, 2)))));
        c->at += is_apart && !c->lexer->mode.hard_lines;
        leave_font_group(c);
    } while (copy_stroke(c) || insert_subscript(c));
}

// Fastest prints Op\_ SP\_ 4 for one name.
void copy_letters(Cursor *c) {
    for (;;) {
        size_t length = 0;
        while (is_letter(peek(c, length)) || is_digit(peek(c, length)) ||
               (peek(c, length) == '_' && peek(c, length + 1) != '{')) {
            length++;
        }
        copy(c, length);
        if (take(c, "\\_")) {
            text_put_char(&c->word, '_');
            c->at += peek(c, 0) == ' ' && (is_letter(peek(c, 1)) || is_digit(peek(c, 1)));
        } else if (is_wide_letter(peek_code(c, &length))) {
            copy(c, length);
        } else {
            return;
        }
    }
}

static bool at_letter(const Cursor *c) {
    size_t length = 0;
    return is_letter(peek(c, 0)) || is_wide_letter(peek_code(c, &length));
}

// A command that can only be one of the user's names.
static bool at_own_command(const Cursor *c) {
    const GlobalScope *scope = c->lexer->scope;
    const char *name = peek(c, 0) == '\\' && is_letter(peek(c, 1))
                           ? arena_substring(c->word.arena, c->text + c->at, command_length(c))
                           : NULL;
    return name && !string_equal(name, "\\end") && !map_get_name(&scope->lexicon.symbols, name) &&
           !map_get_name(&scope->lexicon.synonyms, name) && !map_get_name(&scope->fixities, name);
}

void join_greek_prefix(Cursor *c, bool is_command) {
    const bool is_convention = string_equal(c->word.bytes, "\\Delta") || string_equal(c->word.bytes, "\\Xi");
    const size_t before = c->at;
    while (is_convention && (take(c, " ") || take(c, "~") || take(c, "\t") || take(c, "{") || take(c, "\\,") ||
                             take(c, "\\ ") || (is_command && take(c, "\n")))) {
        if (c->text[c->at - 1] == '{') {
            VEC_PUSH(c->word.arena, &c->groups, false);
        }
    }
    if ((is_convention || !is_command) && at_letter(c)) {
        text_put_char(&c->word, ' ');
        copy_letters(c);
    } else if (is_convention && at_own_command(c)) {
        text_put_char(&c->word, ' ');
        copy(c, command_length(c));
    } else if (!memchr(c->text + before, '{', c->at - before)) {
        c->at = before;
    }
}
