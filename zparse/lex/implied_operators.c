// Books declare `\_ \join \_ : ...` and leave it at that. Such a word becomes an infix operator, with a warning:
// a relation or a function, as its declared set shows.
#include "zparse/limits.h"
#include "zparse/parse/form.h"

// The precedence of + and \cup.
enum { IMPLIED_PRECEDENCE = 30 };

static bool is_infix_name(const Token *token) {
    return token[0].kind == TOKEN_OPERAND && token[1].kind == TOKEN_WORD && token[2].kind == TOKEN_OPERAND &&
           (token[3].kind == TOKEN_COLON || token[3].kind == TOKEN_COMMA);
}

// Function or relation, judged by the first arrow outside brackets, or by a \power if there is no arrow. OPERATOR_NONE
// where the set shows neither.
static OperatorRole declared_role(const Document *document, const Box *box, const Token *colon) {
    int depth = 0;
    for (const Token *token = colon + 1; token->kind != TOKEN_END && token < colon + LIMIT_NESTING; token++) {
        depth += token_opens(token->kind) - token_closes(token->kind);
        if (depth > 0) {
            continue;
        }
        if (token->kind == TOKEN_WHERE || token->kind == TOKEN_COLON) {
            break;
        }
        const Fixity *arrow = token->kind == TOKEN_WORD ? scope_fixity(document->scope, token->text, box->section,
                                                                       box->position, document->scratch)
                                                        : NULL;
        if (arrow && arrow->in_prelude && arrow->kind == OPERATOR_GENERIC && arrow->has_left) {
            return string_equal(token->text, "\\rel") ? OPERATOR_RELATION : OPERATOR_FUNCTION;
        }
    }
    return colon[1].kind == TOKEN_POWER ? OPERATOR_RELATION : OPERATOR_NONE;
}

static void imply_operator(Document *document, const Box *box, const Token *word) {
    const Token *colon = word;
    while (colon->kind != TOKEN_COLON && colon->kind != TOKEN_END && colon < word + LIMIT_NESTING) {
        colon++;
    }
    const OperatorRole role = colon->kind == TOKEN_COLON ? declared_role(document, box, colon) : OPERATOR_NONE;
    if (role == OPERATOR_NONE) {
        return;
    }
    const bool is_function = role == OPERATOR_FUNCTION;
    report_warning(document->diagnostics, word->span, "%s has no operator declaration, and is read as an infix %s",
                   word->text, is_function ? "function that binds like +" : "relation");
    report_note(document->diagnostics, (Span){0}, "to say so, put this on a line before it: %%%%%s %s%s",
                is_function ? "inop" : "inrel", word->text, is_function ? " 3" : "");
    scope_add_fixity(document->scope, word->text,
                     (Fixity){.kind = role,
                              .is_first = true,
                              .is_last = true,
                              .has_left = true,
                              .has_right = true,
                              .precedence = is_function ? IMPLIED_PRECEDENCE : 0,
                              .span = word->span,
                              .position = box->position,
                              .section = box->section});
}

static bool is_unknown_word(const GlobalScope *scope, const char *word, const Box *box, Arena *scratch) {
    return !map_get_name(&scope->fixities, word) && !map_get_name(&scope->lexicon.synonyms, word) &&
           !scope_fixity(scope, word, box->section, box->position, scratch);
}

void imply_operators(Document *document) {
    FOR_EACH (box, &document->boxes) {
        for (const Token *token = (*box)->tokens.items; (*box)->kind == BOX_AXIOMS && token->kind != TOKEN_END;
             token++) {
            if (is_infix_name(token) && is_unknown_word(document->scope, token[1].text, *box, document->scratch)) {
                imply_operator(document, *box, token + 1);
            }
        }
    }
}
