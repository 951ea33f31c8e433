#include "tests/tactics/trees.h"

#include "template/build.h"

Theory *sample_theory(Arena *arena) {
    return test_theory(arena, "\\begin{zed} [KEY] \\\\ COLOUR ::= red | green | blue \\\\"
                              "  SHAPE ::= dot | line \\ldata \\nat \\rdata \\end{zed}"
                              "\\begin{axdef} top : \\nat \\end{axdef}");
}

Span sample_span(Arena *arena, const char *text) {
    const Source *source = source_new(arena, "typed", arena_string(arena, text));
    return source_span(source);
}

Tree *sample_tree(Theory *theory, const char *declarations, const char *predicate) {
    Arena *arena = theory_arena(theory);
    Diagnostics diagnostics = {.arena = arena};
    const Phrase phrase = {.span = sample_span(arena, string_format(arena, "[ %s | %s ]", declarations, predicate))};
    const Schema *schema = theory_read_schema(theory, phrase, "Op", &diagnostics);
    assert_string_equal(diagnostics_render(arena, &diagnostics), "");
    return tree_new(theory, schema);
}

Tree *sample_dnf(Arena *arena, const char *declarations, const char *predicate) {
    Tree *tree = sample_tree(sample_theory(arena), declarations, predicate);
    tree_add_dnf(tree, DEFAULT_MAX_CLASSES, (Deadline){0});
    return tree;
}

void assert_classes_show(const Tree *tree, const Classes *classes, const char *const *expected) {
    Arena *arena = theory_arena(tree->theory);
    Strings shown = {0};
    Strings wanted = {0};
    FOR_EACH (class, classes) {
        const Term *predicate = row_term(theory_terms(tree->theory), &(*class)->predicate);
        VEC_PUSH(arena, &shown, test_string(tree->theory, predicate));
    }
    for (; *expected; expected++) {
        const Term *predicate = test_term(tree->theory, frame_variables(tree->frame), *expected);
        VEC_PUSH(arena, &wanted, test_string(tree->theory, predicate));
    }
    assert_string_equal(string_join(arena, &shown, "\n"), string_join(arena, &wanted, "\n"));
}
