// Any bytes must give either a well-formed tree or an error, both as a document and as a phrase.
#include <assert.h>
#include <string.h>

#include "support/map.h"
#include "tests/fuzz/target.h"
#include "zparse/document/decode.h"
#include "zparse/specification.h"

static void inspect_node(Arena *arena, Map *seen, const Node *node);

static void inspect_text(Arena *arena, Map *seen, const SchemaText *text) {
    assert(text->signature->kind == TYPE_BINDING && !text->signature->has_unknown);
    FOR_EACH (declaration, &text->declarations) {
        inspect_node(arena, seen, declaration->expression);
        assert(declaration->expression->type);
    }
    if (text->predicate) {
        inspect_node(arena, seen, text->predicate);
        assert(!text->predicate->type);
    }
}

static void inspect_node(Arena *arena, Map *seen, const Node *node) {
    assert(node && node->kind <= NODE_XI && node->span.source);
    if (!map_add(arena, seen, node)) {
        return;
    }
    assert((size_t)node->span.offset + node->span.length <= node->span.source->length);
    assert(node->type ? !node->type->has_unknown : node->kind >= NODE_LET && node->kind <= NODE_EXISTS_ONE);
    assert(node->kind != NODE_BINDING || node->items.count == node->type->count);
    for (size_t i = 0; node->kind == NODE_GLOBAL && i < node->global->paragraph->parameters.count; i++) {
        assert(!node->instance[i]->has_unknown);
    }
    if (node->text) {
        inspect_text(arena, seen, node->text);
    }
    FOR_EACH (item, &node->items) {
        inspect_node(arena, seen, *item);
    }
}

static void inspect_paragraph(Arena *arena, Map *seen, const Paragraph *paragraph) {
    FOR_EACH (global, &paragraph->globals) {
        assert((*global)->type && !(*global)->type->has_unknown);
        Text name = {.arena = arena};
        markup_put(&name, (*global)->name, MARKUP_LATEX);
        markup_put(&name, (*global)->name, MARKUP_UNICODE);
        if ((*global)->domain) {
            inspect_node(arena, seen, (*global)->domain);
        }
    }
    if (paragraph->kind == PARAGRAPH_AXIOMS) {
        inspect_text(arena, seen, paragraph->text);
    } else if (paragraph->kind != PARAGRAPH_GIVEN && paragraph->kind != PARAGRAPH_FREE) {
        inspect_node(arena, seen, paragraph->body);
    }
}

// The last line of the document, in the scope of the rest.
static void read_phrase(Arena *arena, const Specification *specification, const Source *source) {
    const size_t start = VEC_LAST(&source->lines);
    Diagnostics diagnostics = {.arena = arena};
    const Phrase phrase = {{source, (uint32_t)start, (uint32_t)(source->length - start)}, .allows_elements = true};
    const Node *node = specification_phrase(specification, phrase, arena, &diagnostics);
    assert(!node == (diagnostics.errors > 0));
    if (node) {
        inspect_node(arena, &(Map){0}, node);
    }
    diagnostics_render(arena, &diagnostics);
}

// Such a document could make the reader open files outside the empty directory that the fuzzer runs in.
static bool may_name_a_path(const char *text) {
    return strchr(text, '/') && (strstr(text, "\\input") || strstr(text, "\\include") || strstr(text, "\\subfile") ||
                                 strstr(text, "\\usepackage") || strstr(text, "parents"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = decode_source(arena, "input", (const char *)data, size, &diagnostics);
    if (source && !may_name_a_path(source->text)) {
        const Dialect dialect = size % 8 == 0 ? DIALECT_ISO : size % 8 == 1 ? DIALECT_SPIVEY : DIALECT_AUTO;
        const Specification *specification =
            specification_read(arena, "input", source->text, source->length, dialect, &diagnostics);
        assert(!specification == (diagnostics.errors > 0));
        diagnostics_render(arena, &diagnostics);
        if (specification) {
            Map seen = {0};
            FOR_EACH (paragraph, &specification->paragraphs) {
                if (!(*paragraph)->in_prelude) {
                    inspect_paragraph(arena, &seen, *paragraph);
                }
            }
            read_phrase(arena, specification, source);
        }
    }
    arena_free(arena);
    return 0;
}
