// From the text of one box or phrase to tokens. Either markup's symbols are read anywhere.
#pragma once

#include "zparse/scope.h"

typedef struct {
    TokenKind kind;
    bool starts_line;
    bool is_hidden; // on a line that starts with %%
    Span span;
    const char *text;     // canonical
    const Fixity *fixity; // of a word that is part of an operator; set by the layout
} Token;
typedef VEC(Token) Tokens;

typedef struct {
    bool bare_braces;       // { } are a set's, as in Unicode markup, and not LaTeX's grouping
    bool hard_lines;        // the end of a line counts as \\, as in Unicode markup
    bool hidden_lines;      // a line that starts with %% is Z, not a comment
    bool lacks_comments;    // % starts none, since this is no LaTeX document
    bool has_header;        // the first group in braces is a line of its own
    size_t parameter_group; // which group in braces, from 1, is read as [ ]; 0 for none
} LexerMode;

typedef struct {
    const GlobalScope *scope;
    Arena *arena;   // for the tokens' texts
    Arena *scratch; // for the tokens
    LexerMode mode;
} Lexer;

// Reads `span` up to its end, or up to the \end, \begin or corner at which a box must stop.
// The last token is TOKEN_END, placed there.
Tokens lex(const Lexer *lexer, Span span);
