// The stages in order: find the boxes of every file, declare the operators, parse, and check.
#include "zparse/specification.h"

#include <string.h>

#include "zparse/checker.h"
#include "zparse/decode.h"
#include "zparse/limits.h"
#include "zparse/recursion.h"

extern const char zparse_toolkit_tex[];

static Document document_open(Arena *arena, Dialect dialect, Diagnostics *diagnostics) {
    Scope *scope = NEW(arena, Scope);
    *scope = (Scope){.arena = arena, .lexicon = lexicon_new(arena)};
    Document document = {scope, arena_new(), diagnostics, .in_prelude = true};
    document_add_source(&document, source_new(arena, "toolkit", zparse_toolkit_tex));
    document.in_prelude = false;
    document.dialect = dialect;
    return document;
}

// A box that does not parse may have declared any of its words.
static void excuse_words(Reading *reading, const Box *box) {
    FOR_EACH (token, &box->tokens) {
        map_put_name(reading->document->scratch, &reading->excused, token->text, token->text);
    }
}

static Drafts read_paragraphs(Document *document) {
    Reading reading = {.document = document};
    Drafts drafts = {0};
    document_close(document);
    declare_syntax(document);
    FOR_EACH (box, &document->boxes) {
        if ((*box)->is_broken || document->diagnostics->errors > LIMIT_ERRORS || !parse_box(document, *box, &drafts)) {
            excuse_words(&reading, *box);
        }
    }
    check_drafts(&reading, &drafts);
    return drafts;
}

// Keeps the first errors, with their notes.
static void limit_errors(Diagnostics *diagnostics) {
    size_t errors = 0;
    for (size_t i = 0; i < diagnostics->entries.count; i++) {
        errors += diagnostics->entries.items[i].severity == SEVERITY_ERROR;
        if (errors > LIMIT_ERRORS) {
            diagnostics_truncate(diagnostics, i);
            report_note(diagnostics, (Span){0}, "stopped after %d errors", LIMIT_ERRORS);
            return;
        }
    }
}

// The document's diagnostics are its own until here, so earlier errors of the caller's do not count against it.
static const Specification *finish(Document *document, const char *path, Diagnostics *diagnostics) {
    Arena *arena = document->scope->arena;
    Diagnostics *own = document->diagnostics;
    Specification *specification = NEW(arena, Specification);
    specification->scope = document->scope;
    const Drafts drafts = read_paragraphs(document);
    FOR_EACH (draft, &drafts) {
        VEC_PUSH(arena, &specification->paragraphs, (*draft)->paragraph);
    }
    if (own->errors == 0 && VEC_LAST(&document->boxes)->in_prelude && document->scope->sections.count == 0) {
        report_error(own, (Span){0}, "there is no Z in %s", path);
        report_note(own, (Span){0}, "Z stands in zed, schema, axdef and gendef environments, or in Unicode boxes");
    }
    if (own->errors == 0) {
        mark_recursive_types(specification, document->scratch);
    }
    arena_free(document->scratch);
    limit_errors(own);
    VEC_APPEND(diagnostics->arena, &diagnostics->entries, &own->entries);
    diagnostics->errors += own->errors;
    return own->errors == 0 ? specification : NULL;
}

const Specification *specification_load(Arena *arena, const Strings *paths, Dialect dialect, Diagnostics *diagnostics) {
    Diagnostics own = {.arena = diagnostics->arena};
    Document document = document_open(arena, dialect, &own);
    FOR_EACH (path, paths) {
        document_add_file(&document, *path, (Span){0});
    }
    return finish(&document, string_join(arena, paths, ", "), diagnostics);
}

const Specification *specification_read(Arena *arena, const char *path, const char *bytes, size_t length,
                                        Dialect dialect, Diagnostics *diagnostics) {
    Diagnostics own = {.arena = diagnostics->arena};
    Document document = document_open(arena, dialect, &own);
    const Source *source = decode_source(arena, path, bytes, length, &own);
    if (source) {
        document_add_source(&document, source);
    }
    return finish(&document, path, diagnostics);
}

const Global *specification_find(const Specification *specification, const char *name) {
    const Entry *entry = scope_find(specification->scope, name, NULL);
    return entry ? &entry->global : NULL;
}

const Global *specification_toolkit(const Specification *specification, const char *name) {
    const Entry *entry = map_get_name(&specification->scope->toolkit, name);
    return entry ? &entry->global : NULL;
}

OperatorRole specification_operator(const Specification *specification, const char *name) {
    if (!string_starts_with(name, "_ ") && !strstr(name, " _")) {
        return OPERATOR_NONE;
    }
    if (string_equal(name, "\\negate _")) {
        return OPERATOR_FUNCTION;
    }
    Arena *scratch = arena_new();
    const char *word = name + (string_starts_with(name, "_ ") ? 2 : 0);
    const Fixity *fixity =
        scope_fixity(specification->scope, arena_substring(scratch, word, strcspn(word, " ")), NULL, SIZE_MAX, scratch);
    arena_free(scratch);
    return fixity ? fixity->kind : OPERATOR_NONE;
}

static Node *check_phrase(Checker *c, const Form *form) {
    const Phrase *phrase = c->phrase;
    const bool is_constant = (form->kind == NODE_TRUE || form->kind == NODE_FALSE) && phrase->type;
    if (phrase->kind == PHRASE_PREDICATE || (phrase->kind == PHRASE_ANY && !is_constant && form_is_predicate(form))) {
        return check_predicate(c, form);
    }
    Node *node = check_expression(c, form);
    if (phrase->type && !unify(c, node->type, phrase->type)) {
        check_error(c, node->span, "%s has type %s, but %s is needed", shown_node(c, node), shown_type(c, node->type),
                    shown_type(c, phrase->type));
        check_abandon(c);
    }
    return node;
}

const Node *specification_phrase(const Specification *specification, Phrase phrase, Arena *arena,
                                 Diagnostics *diagnostics) {
    const char *text = phrase.span.source->text + phrase.span.offset;
    const bool is_latex = memchr(text, '\\', phrase.span.length);
    Diagnostics own = {.arena = diagnostics->arena};
    Arena *scratch = arena_new();
    const Lexer lexer = {
        specification->scope, arena, scratch, {.bare_braces = !memmem(text, phrase.span.length, "\\{", 2)}};
    bool is_ascii = true;
    for (size_t i = 0; i < phrase.span.length; i++) {
        is_ascii &= (text[i] & 0x80) == 0;
    }
    const Box box = {.kind = BOX_THEOREM,
                     .span = phrase.span,
                     .tokens = lex(&lexer, phrase.span),
                     .position = SIZE_MAX,
                     .markup = is_latex || is_ascii ? MARKUP_LATEX : MARKUP_UNICODE};
    const Form *form = parse_phrase(specification->scope, &box, phrase.signature, arena, &own);
    const Frame frame = {.signature = phrase.signature};
    Checker c = {
        specification->scope, &box, arena, scratch, &own, .phrase = &phrase, .frame = phrase.signature ? &frame : NULL,
        .place = phrase.span};
    const Node *node = form ? check_fully(&c, check_phrase, form) : NULL;
    arena_free(scratch);
    VEC_APPEND(diagnostics->arena, &diagnostics->entries, &own.entries);
    diagnostics->errors += own.errors;
    return node;
}
