// The layouts differ only in white space, so there is one printer.
#include "export/box.h"

#include <string.h>

static const BoxLayout usual_layout = {.after_heading = "", .indent = "  ", .after_declarations = ""};

static void put_lines(Text *out, const Strings *lines, const char *indent, const char *ending) {
    for (size_t i = 0; i < lines->count; i++) {
        text_printf(out, "%s%s%s\n", indent, lines->items[i], i + 1 < lines->count ? " \\\\" : ending);
    }
}

const char *box_text(const LatexBox *box, const char *kind, const BoxLayout *layout, Arena *arena) {
    layout = layout ? layout : &usual_layout;
    Text out = {.arena = arena};
    text_printf(&out, "\\begin{%s}", kind);
    if (box->name) {
        text_printf(&out, "{%s}", box->name);
    }
    text_printf(&out, "%s\n", layout->after_heading);
    put_lines(&out, &box->declarations, layout->indent, layout->after_declarations);
    text_put(&out, box->predicates.count ? "\\where\n" : "");
    put_lines(&out, &box->predicates, layout->indent, "");
    text_printf(&out, "\\end{%s}\n", kind);
    return text_string(&out);
}

void box_declare(LatexBox *box, const Theory *theory, const Variable *variable, BoxStyle style, Arena *arena) {
    VEC_PUSH(arena, &box->declarations,
             string_format(arena, "%s : %s", style.name(variable->symbol->name, arena),
                           style.term(theory, variable->shape, arena)));
}

LatexBox box_of_schema(Theory *theory, const Global *name, BoxStyle style, Arena *arena) {
    const Schema *schema = theory_schema(theory, name);
    LatexBox box = {.name = style.name(name->name, arena)};
    Map shapes = {0};
    FOR_EACH (variable, &schema->variables) {
        box_declare(&box, theory, variable, style, arena);
        map_put(arena, &shapes, variable->symbol, variable->shape);
    }
    const Term *whole = theory_plain(theory, schema->predicate);
    for (size_t i = 0; i < (whole->op == TERM_AND ? whole->count : 1); i++) {
        const Term *part = whole->op == TERM_AND ? whole->args[i] : whole;
        const bool is_declaration = part->op == TERM_MEMBER && map_get(&shapes, part->args[0]) == part->args[1];
        if (part->op != TERM_TRUE && !is_declaration) {
            VEC_PUSH(arena, &box.predicates, style.term(theory, part, arena));
        }
    }
    return box;
}

const char *latex_name(const char *canonical, Arena *arena) {
    const bool is_operator = string_starts_with(canonical, "_ ") || strstr(canonical, " _");
    return string_format(arena, is_operator ? "(%s)" : "%s", markup_string(arena, canonical, MARKUP_LATEX));
}

// An instance of a generic constant is named in LaTeX already.
const char *entry_latex_name(const Entry *entry, Part part, Arena *arena) {
    if (strchr(entry->name, '[')) {
        return entry->name;
    }
    return latex_name(string_format(arena, "%s%s", entry->name, part_decoration(part)), arena);
}
