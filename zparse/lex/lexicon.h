// The symbols of Z: which token each is, and how each markup spells it.
#pragma once

#include "support/map.h"

typedef enum {
    TOKEN_END,
    TOKEN_INVALID, // its text says what is wrong
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STROKE,  // decorations that stand apart from any word
    TOKEN_OPERAND, // the _ in an operator's name
    TOKEN_LIST,    // the same for a list of operands
    TOKEN_LINE,
    TOKEN_AMPERSAND,

    TOKEN_OPEN_PAREN,
    TOKEN_OPEN_SQUARE,
    TOKEN_OPEN_SET,
    TOKEN_OPEN_SEQUENCE,
    TOKEN_OPEN_BAG,
    TOKEN_OPEN_BINDING,
    TOKEN_OPEN_DATA,
    TOKEN_CLOSE_PAREN,
    TOKEN_CLOSE_SQUARE,
    TOKEN_CLOSE_SET,
    TOKEN_CLOSE_SEQUENCE,
    TOKEN_CLOSE_BAG,
    TOKEN_CLOSE_BINDING,
    TOKEN_CLOSE_DATA,

    // Those that begin a formula.
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_NOT,
    TOKEN_FORALL,
    TOKEN_EXISTS,
    TOKEN_EXISTS_ONE,
    TOKEN_LAMBDA,
    TOKEN_MU,
    TOKEN_LET,
    TOKEN_IF,
    TOKEN_PRE,
    TOKEN_THETA,
    TOKEN_POWER,
    TOKEN_NEGATE,

    // Those that stand between two things.
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_COLON,
    TOKEN_BAR,
    TOKEN_SPOT,
    TOKEN_DOT,
    TOKEN_SLASH,
    TOKEN_WHERE,
    TOKEN_DEFINE,
    TOKEN_DEFINE_SCHEMA,
    TOKEN_DEFINE_FREE,
    TOKEN_THEN,
    TOKEN_ELSE,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_IMPLIES,
    TOKEN_IFF,
    TOKEN_EQUALS,
    TOKEN_IN,
    TOKEN_RELATION, // \inrel{R}: its text is the name
    TOKEN_CROSS,
    TOKEN_HIDE,
    TOKEN_PROJECT,
    TOKEN_COMPOSE,
    TOKEN_PIPE,

    TOKEN_CONJECTURE,

    // Typesetting, which the lexer drops.
    TOKEN_SPACE,
    TOKEN_REMARK, // with its argument
} TokenKind;

typedef struct {
    const char *canonical;
    TokenKind kind;
    const char *unicode;  // NULL where it is the canonical spelling
    const char *variants; // other spellings that always mean it, separated by spaces
    const char *synonyms; // those that mean it unless the user declares them
} Symbol;

typedef struct {
    Map symbols;  // Symbol by spelling
    Map synonyms; // canonical name by spelling
} Lexicon;

Lexicon lexicon_new(Arena *arena);

// NULL for a name that is not built in.
const Symbol *symbol_named(const char *canonical, size_t length);

// The symbol that LaTeX builds from several commands at the start of `text`, and their `length`. NULL if there is none.
const char *symbol_built(const char *text, size_t available, size_t *length);

static inline bool token_opens(TokenKind kind) {
    return kind >= TOKEN_OPEN_PAREN && kind <= TOKEN_OPEN_DATA;
}

static inline bool token_closes(TokenKind kind) {
    return kind >= TOKEN_CLOSE_PAREN && kind <= TOKEN_CLOSE_DATA;
}

static inline bool token_is_prefix(TokenKind kind) {
    return kind >= TOKEN_NOT && kind <= TOKEN_NEGATE;
}

static inline bool token_is_infix(TokenKind kind) {
    return kind >= TOKEN_COMMA && kind <= TOKEN_PIPE;
}
