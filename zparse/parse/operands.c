// What binds more tightly than any infix operator: names, brackets of every kind, suffixes and application.
#include "zparse/parse/parser.h"

bool starts_operand(const Token *token) {
    if (token->kind == TOKEN_WORD) {
        return !token->fixity || (token->fixity->is_first && !token->fixity->has_left);
    }
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_TRUE || token->kind == TOKEN_FALSE ||
           token->kind == TOKEN_THETA || token->kind == TOKEN_POWER || token->kind == TOKEN_NEGATE ||
           token->kind == TOKEN_OPERAND || (token_opens(token->kind) && token->kind != TOKEN_OPEN_DATA);
}

static ParsedForm *close_bracket(Parser *p, ParsedForm *form, const Token *opener) {
    static const char *const closers[] = {")", "]", "\\}", "\\rangle", "\\rbag", "\\rblot"};
    const size_t index = opener->kind - TOKEN_OPEN_PAREN;
    if (!parser_take(p, TOKEN_CLOSE_PAREN + index)) {
        parser_expected(p, string_format(p->scratch, "%s to close the %s on line %zu", closers[index], opener->text,
                                         span_line(opener->span)));
    }
    return form_end(p, form);
}

static void parse_more_items(Parser *p, ParsedForm *form) {
    while (parser_take(p, TOKEN_COMMA)) {
        form_add(p, form, parse_formula(p));
    }
}

// Display ::= \langle Formulas \rangle | \lbag Formulas \rbag
static ParsedForm *parse_display(Parser *p, int kind) {
    const Token *opener = parser_next(p);
    ParsedForm *form = form_new(p, kind, opener->span);
    if (!token_closes(p->token->kind)) {
        form_add(p, form, parse_formula(p));
        parse_more_items(p, form);
    }
    return close_bracket(p, form, opener);
}

// Parentheses ::= ( Lines ) | ( Formula, ..., Formula )
static ParsedForm *parse_parentheses(Parser *p) {
    const Token *opener = parser_next(p);
    ParsedForm *first = parse_formula(p);
    if (p->token->kind != TOKEN_COMMA) {
        ParsedForm *inner = parse_lines(p, first);
        inner->is_bracketed = true;
        inner->span = opener->span;
        return close_bracket(p, inner, opener);
    }
    ParsedForm *tuple = form_new(p, NODE_TUPLE, opener->span);
    form_add(p, tuple, first);
    parse_more_items(p, tuple);
    return close_bracket(p, tuple, opener);
}

static bool at_schema_text(const Token *token) {
    return token->kind == TOKEN_BAR || token->kind == TOKEN_SPOT || at_declaration(token);
}

// Set ::= \{ Formulas \} | \{ SchemaText [@ Formula] \}
static ParsedForm *parse_set(Parser *p) {
    const Token *opener = parser_next(p);
    ParsedForm *form = form_new(p, NODE_SET, opener->span);
    if (p->token->kind == TOKEN_CLOSE_SET) {
        return close_bracket(p, form, opener);
    }
    ParsedForm *first = at_schema_text(p->token) ? NULL : parse_formula(p);
    if (first && (p->token->kind == TOKEN_COMMA || p->token->kind == TOKEN_CLOSE_SET)) {
        form_add(p, form, first);
        parse_more_items(p, form);
        return close_bracket(p, form, opener);
    }
    if (first && first->kind == FORM_RELATIONS && at_schema_text(p->token)) {
        parser_fail(p, first->span, "a bound variable is declared with a colon, as in x : S | x > 0");
    }
    form->kind = NODE_COMPREHENSION;
    form_set_text(p, form, parse_schema_text(p, first));
    if (parser_take(p, TOKEN_SPOT)) {
        form_add(p, form, parse_formula(p));
    }
    return close_bracket(p, form, opener);
}

// Binding ::= \lblot Name == Formula, ... \rblot
static ParsedForm *parse_binding(Parser *p) {
    const Token *opener = parser_next(p);
    ParsedForm *form = form_new(p, NODE_BINDING, opener->span);
    for (bool more = p->token->kind != TOKEN_CLOSE_BINDING; more;
         more = parser_take(p, TOKEN_COMMA) || parser_take_separators(p)) {
        VEC_PUSH(p->scratch, &form->names, parse_name(p));
        if (!parser_take(p, TOKEN_COLON)) { // Z/EVES writes a colon
            parser_expect(p, TOKEN_DEFINE, "== and the component's value");
        }
        form_add(p, form, parse_formula(p));
    }
    return close_bracket(p, form, opener);
}

// Schema ::= [ SchemaText ]
static ParsedForm *parse_schema(Parser *p, const Token *opener, ParsedForm *first) {
    ParsedForm *form = form_new(p, NODE_SCHEMA, opener->span);
    form_set_text(p, form, parse_schema_text(p, first));
    return close_bracket(p, form, opener);
}

static ParsedForm *parse_reference(Parser *p) {
    const Token *word = p->token;
    const Name name = parse_name(p);
    ParsedForm *form = form_new(p, FORM_NAME, name.span);
    form->name = name.text;
    if (word->text[0] == '\\' && p->token == word + 1 && p->token->kind == TOKEN_WORD &&
        p->scope->compounds.count > 0) {
        const char *stem =
            string_format(p->scratch, "%s %.*s", word->text, (int)name_stem_length(p->token->text), p->token->text);
        if (map_get_name(&p->scope->compounds, stem)) {
            form->name = string_format(p->arena, "%s %s", word->text, parser_next(p)->text);
        }
    }
    return form_end(p, form);
}

static ParsedForm *parse_literal(Parser *p, int kind) {
    ParsedForm *form = form_new(p, kind, p->token->span);
    form->name = parser_next(p)->text;
    return form;
}

static ParsedForm *parse_theta(Parser *p);

static ParsedForm *parse_primary(Parser *p) {
    const Token *token = p->token;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return parse_literal(p, NODE_NUMBER);
    case TOKEN_TRUE:
        return parse_literal(p, NODE_TRUE);
    case TOKEN_FALSE:
        return parse_literal(p, NODE_FALSE);
    case TOKEN_OPEN_PAREN:
        return parse_parentheses(p);
    case TOKEN_OPEN_SET:
        return parse_set(p);
    case TOKEN_OPEN_SEQUENCE:
        return parse_display(p, NODE_SEQUENCE);
    case TOKEN_OPEN_BAG:
        return parse_display(p, NODE_BAG);
    case TOKEN_OPEN_BINDING:
        return parse_binding(p);
    case TOKEN_OPEN_SQUARE:
        return parse_schema(p, parser_next(p), NULL);
    case TOKEN_THETA:
        return parse_theta(p);
    default:
        break;
    }
    const Token *end = skip_name(token);
    if (end == token + 1 && token->fixity && token->fixity->is_first && !token->fixity->has_left &&
        !token->fixity->is_last) {
        return parse_operator(p, NULL);
    }
    if (!end || (end == token + 1 && !starts_operand(token) && token->text[0] != '-')) {
        parser_expected(p, "an expression or a predicate");
    }
    return parse_reference(p);
}

static ParsedForm *wrap(Parser *p, int kind, ParsedForm *operand) {
    ParsedForm *form = form_new(p, kind, operand->span);
    form_add(p, form, operand);
    return form;
}

static ParsedForm *juxtapose(Parser *p, ParsedForm *function, ParsedForm *argument, const Token *start) {
    ParsedForm *form = wrap(p, NODE_APPLY, function);
    form_add(p, form, argument);
    form->broken_line = start->starts_line ? start->span : (Span){0};
    return form_end(p, form);
}

static bool at_renaming(const Token *token) {
    const Token *end = token->kind == TOKEN_OPEN_SQUARE ? skip_name(token + 1) : NULL;
    return end && end->kind == TOKEN_SLASH;
}

// Renaming ::= Operand [ Name / Name, ... ]
static ParsedForm *parse_renaming(Parser *p, ParsedForm *operand) {
    const Token *opener = parser_next(p);
    ParsedForm *form = wrap(p, NODE_RENAME, operand);
    do {
        VEC_PUSH(p->scratch, &form->names, parse_name(p));
        parser_expect(p, TOKEN_SLASH, "/ and the old name");
        VEC_PUSH(p->scratch, &form->names, parse_name(p));
    } while (parser_take(p, TOKEN_COMMA));
    return close_bracket(p, form, opener);
}

static bool at_replacement(const Token *token) {
    return token->kind == TOKEN_OPEN_SQUARE && token[1].kind == TOKEN_WORD && token[2].kind == TOKEN_COLON &&
           token[3].kind == TOKEN_EQUALS;
}

// Replacement ::= Operand [ Name := Formula, ... ], of Z/EVES. It becomes a binder of `kind` over those definitions.
static ParsedForm *parse_replacement(Parser *p, int kind, ParsedForm *operand) {
    const Token *opener = parser_next(p);
    FormText *text = NEW(p->scratch, FormText);
    do {
        FormDeclaration definition = {.kind = DECLARATION_DEFINITION, .span = p->token->span};
        VEC_PUSH(p->scratch, &definition.names, parse_name(p));
        parser_expect(p, TOKEN_COLON, ":= and a value");
        parser_expect(p, TOKEN_EQUALS, ":= and a value");
        definition.expression = parse_formula(p);
        definition.span = parser_span(p, definition.span);
        text->depth = text->depth < definition.expression->depth ? definition.expression->depth : text->depth;
        VEC_PUSH(p->scratch, &text->declarations, definition);
    } while (parser_take(p, TOKEN_COMMA));
    ParsedForm *form = wrap(p, kind, operand);
    form_set_text(p, form, text);
    return close_bracket(p, form, opener);
}

// Instantiation ::= Name [ Formulas ]. If the brackets turn out to hold a schema text, the name is applied to it.
static ParsedForm *parse_actuals(Parser *p, ParsedForm *operand, ParsedForm *name) {
    const Token *opener = parser_next(p);
    ParsedForm *first = parse_formula(p);
    if (p->token->kind != TOKEN_COMMA && p->token->kind != TOKEN_CLOSE_SQUARE) {
        return juxtapose(p, operand, parse_schema(p, opener, first), opener);
    }
    form_add(p, name, first);
    parse_more_items(p, name);
    operand->depth = name->depth + (operand != name);
    return close_bracket(p, operand, opener);
}

// A decoration, a renaming or actual parameters; NULL if none follows.
static ParsedForm *parse_schema_suffix(Parser *p, ParsedForm *operand) {
    const Token *token = p->token;
    if (token->kind == TOKEN_STROKE) {
        ParsedForm *form = wrap(p, NODE_DECORATE, operand);
        form->name = parser_next(p)->text;
        return form_end(p, form);
    }
    if (at_renaming(token)) {
        return parse_renaming(p, operand);
    }
    ParsedForm *name = operand->kind == NODE_DECORATE ? operand->items.items[0] : operand;
    if (token->kind == TOKEN_OPEN_SQUARE && name->kind == FORM_NAME && name->items.count == 0 &&
        !at_schema_text(token + 1) && token[1].kind != TOKEN_CLOSE_SQUARE) {
        return parse_actuals(p, operand, name);
    }
    return NULL;
}

static ParsedForm *parse_theta(Parser *p) {
    ParsedForm *form = form_new(p, FORM_THETA, parser_next(p)->span);
    if (p->token->kind == TOKEN_THETA) {
        parser_expected(p, "a schema");
    }
    ParsedForm *schema = parse_primary(p);
    for (ParsedForm *longer = NULL; (longer = parse_schema_suffix(p, schema));) {
        schema = longer;
    }
    form_add(p, form, schema);
    return form_end(p, form);
}

// Selection ::= Operand . Name | Operand . Number
static ParsedForm *parse_selection(Parser *p, ParsedForm *operand) {
    parser_next(p);
    if (operand->kind == NODE_NUMBER && p->token->kind == TOKEN_NUMBER) {
        parser_fail(p, span_join(operand->span, p->token->span),
                    "the only numbers are the integers; count in the smallest unit, such as cents");
    }
    ParsedForm *form = wrap(p, p->token->kind == TOKEN_NUMBER ? NODE_COMPONENT : NODE_SELECT, operand);
    form->name = form->kind == NODE_COMPONENT ? parser_next(p)->text : parse_name(p).text;
    form->is_suffixed = true;
    return form_end(p, form);
}

static ParsedForm *parse_suffix(Parser *p, ParsedForm *operand) {
    const Fixity *fixity = p->token->fixity;
    if (p->token->kind == TOKEN_DOT) {
        return parse_selection(p, operand);
    }
    // An infix operator of several words has a precedence, and a postfix one has none.
    if (fixity && fixity->kind != OPERATOR_RELATION && fixity->is_first && fixity->has_left &&
        (fixity->is_last ? !fixity->has_right : !string_ends_with(fixity->pattern, " _"))) {
        return parse_operator(p, operand);
    }
    if (at_replacement(p->token)) {
        return parse_replacement(p, operand->kind == FORM_THETA ? NODE_LET : NODE_EXISTS, operand);
    }
    return parse_schema_suffix(p, operand);
}

static ParsedForm *parse_operand(Parser *p) {
    ParsedForm *form = parse_primary(p);
    for (ParsedForm *longer = NULL; (longer = parse_suffix(p, form));) {
        form = longer;
    }
    return form;
}

// Application ::= Operand ... Operand
ParsedForm *parse_application(Parser *p) {
    ParsedForm *form = parse_operand(p);
    while (starts_operand(p->token) && p->token->kind != TOKEN_OPERAND) {
        const Token *start = p->token;
        const bool is_prefixed =
            start->kind == TOKEN_POWER || start->kind == TOKEN_NEGATE || (start->fixity && start->fixity->is_last);
        form = juxtapose(p, form, is_prefixed ? parse_prefixed(p) : parse_operand(p), start);
    }
    return form;
}
