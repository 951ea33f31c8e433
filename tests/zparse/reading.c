#include "tests/zparse/reading.h"

#include <string.h>

const Specification *read_valid(Arena *arena, const char *document, Dialect dialect) {
    Diagnostics diagnostics = {.arena = arena};
    const Specification *specification =
        specification_read(arena, "t.tex", document, strlen(document), dialect, &diagnostics);
    if (!specification) {
        fail_msg("%s\n%s", document, diagnostics_render(arena, &diagnostics));
    }
    return specification;
}

const char *read_messages(Arena *arena, const char *document, size_t errors) {
    Diagnostics diagnostics = {.arena = arena};
    const Specification *specification =
        specification_read(arena, "t.tex", document, strlen(document), DIALECT_AUTO, &diagnostics);
    const char *messages = diagnostics_render(arena, &diagnostics);
    if (diagnostics.errors != errors || !specification != (errors > 0)) {
        fail_msg("expected %zu errors in:\n%.300s\n%s", errors, document, messages);
    }
    return messages;
}

const char *global_type(Arena *arena, const Specification *specification, const char *name) {
    const Global *global = specification_find(specification, name);
    if (!global) {
        return "undeclared";
    }
    Text text = {.arena = arena};
    type_print(&text, global->type, MARKUP_LATEX);
    return text_string(&text);
}

static void put_shape(Text *out, const Node *node);

static void put_text(Text *out, const SchemaText *text) {
    text_put(out, " [");
    FOR_EACH (declaration, &text->declarations) {
        text_printf(out, "%s%s%s", declaration > text->declarations.items ? "; " : "",
                    declaration->name ? declaration->name : "", declaration->name ? ": " : "");
        put_shape(out, declaration->expression);
    }
    if (text->predicate) {
        text_put(out, " | ");
        put_shape(out, text->predicate);
    }
    text_put(out, "]");
}

static void put_shape(Text *out, const Node *node) {
    static const char *const labels[] = {
        [NODE_TUPLE] = "tuple",
        [NODE_PRODUCT] = "product",
        [NODE_POWER] = "power",
        [NODE_SET] = "set",
        [NODE_SEQUENCE] = "sequence",
        [NODE_BAG] = "bag",
        [NODE_BINDING] = "binding",
        [NODE_APPLY] = "apply",
        [NODE_COMPREHENSION] = "comprehension",
        [NODE_LAMBDA] = "lambda",
        [NODE_MU] = "mu",
        [NODE_LET] = "let",
        [NODE_IF] = "if",
        [NODE_TRUE] = "true",
        [NODE_FALSE] = "false",
        [NODE_EQUAL] = "=",
        [NODE_MEMBER] = "in",
        [NODE_HOLDS] = "holds",
        [NODE_NOT] = "not",
        [NODE_AND] = "and",
        [NODE_OR] = "or",
        [NODE_IMPLIES] = "implies",
        [NODE_IFF] = "iff",
        [NODE_FORALL] = "forall",
        [NODE_EXISTS] = "exists",
        [NODE_EXISTS_ONE] = "one",
        [NODE_SCHEMA] = "schema",
        [NODE_RENAME] = "rename",
        [NODE_HIDE] = "hide",
        [NODE_PROJECT] = "project",
        [NODE_PRE] = "pre",
        [NODE_COMPOSE] = "compose",
        [NODE_PIPE] = "pipe",
        [NODE_DELTA] = "delta",
        [NODE_XI] = "xi",
    };
    const char *label = labels[node->kind] ? labels[node->kind] : node->name;
    if (node->items.count == 0 && !node->text) {
        text_put(out, label);
        return;
    }
    text_printf(out, "(%s", label);
    if (node->text) {
        put_text(out, node->text);
    }
    FOR_EACH (item, &node->items) {
        text_put_char(out, ' ');
        put_shape(out, *item);
    }
    text_put_char(out, ')');
}

const char *node_shape(Arena *arena, const Node *node) {
    Text text = {.arena = arena};
    put_shape(&text, node);
    return text_string(&text);
}

void assert_types(Arena *arena, const Example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *type = global_type(arena, read_valid(arena, examples[i].text, DIALECT_AUTO), "it");
        if (!string_equal(type, examples[i].expected)) {
            fail_msg("%s\nhas type %s, not %s", examples[i].text, type, examples[i].expected);
        }
    }
}

void assert_errors(Arena *arena, const Example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_contains(read_messages(arena, examples[i].text, 1), examples[i].expected);
    }
}
