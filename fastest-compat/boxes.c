// showsch and showspec. A class's box includes its parent and lists its own atoms; a case's has its equations.
#include "fastest-compat/commands.h"

#include <string.h>

#include "export/box.h"
#include "fastest-compat/constants.h"
#include "fastest-compat/factors.h"
#include "fastest-compat/input_space.h"
#include "fastest-compat/layout.h"
#include "tactics/arguments.h"

typedef struct {
    FastestModel *model;
    ShowOptions options;
    Output output;
    Arena *arena;
    Map texts; // of terms
} BoxPrinter;

static const BoxStyle style = {layout_name, layout_term};
static const BoxLayout layout = {.after_heading = "\\\\", .indent = " ", .after_declarations = " "};

static const char *text_of(BoxPrinter *printer, const Term *term) {
    const char *text = map_get(&printer->texts, term);
    if (!text) {
        text = layout_term(printer->model->theory, term, printer->arena);
        map_put(printer->arena, &printer->texts, term, text);
    }
    return text;
}

static void print_box(const BoxPrinter *printer, const LatexBox *box, Arena *arena) {
    fprintf(printer->output.stream, "\n%s\n", box_text(box, "schema", &layout, arena));
}

// A selected schema stands where its first variable would, and for all that it declares with the same set.
static void declare_input_space(BoxPrinter *printer, const Design *design, Arena *arena, LatexBox *box) {
    const Variables *variables = &design->target->tree->operation->variables;
    Map included = {0};
    FOR_EACH (variable, variables) {
        bool is_declared = false;
        FOR_EACH (name, &design->inclusions) {
            const Schema *schema = theory_schema(printer->model->theory, *name);
            const Variable *same = variables_find(&schema->variables, variable->symbol);
            const bool is_whole = variables_cover(variables, schema->predicate);
            if (!same || (!is_whole && same->shape != variable->shape)) {
                continue;
            }
            if (map_add(arena, &included, *name)) {
                VEC_PUSH(arena, &box->declarations,
                         layout_name(string_format(arena, "%s%s", schema->name, is_whole ? "" : "_Decls"), arena));
            }
            is_declared = is_declared || same->shape == variable->shape;
        }
        if (!is_declared) {
            box_declare(box, printer->model->theory, variable, style, arena);
        }
    }
}

// Adds a class and `levels` of its ancestors. A DNF class implies the root's predicate, so only -u -1 repeats that.
static void merge(BoxPrinter *printer, const Design *design, const Class *class, size_t levels, Arena *arena,
                  LatexBox *box) {
    const bool skips_root = class->stands_alone && printer->options.levels != SIZE_MAX;
    if (class->parent && levels == 0) {
        VEC_PUSH(arena, &box->declarations, layout_name(class->parent->name, arena));
    } else if (!class->parent || skips_root) {
        declare_input_space(printer, design, arena, box);
    } else {
        merge(printer, design, class->parent, levels - 1, arena, box);
    }
    FOR_EACH (atom, &class->predicate) {
        VEC_PUSH(arena, &box->predicates, text_of(printer, *atom));
    }
}

static void print_class(BoxPrinter *printer, TreeSite site) {
    Arena *scratch = arena_new();
    LatexBox box = {.name = layout_name(site.class->name, scratch)};
    merge(printer, site.design, site.class, printer->options.levels, scratch, &box);
    print_box(printer, &box, scratch);
    arena_free(scratch);
}

// A constant gets an equation only if its value was chosen for the case, and is not just its own name.
static bool needs_equation(const BoxPrinter *printer, const Entry *constant, Arena *arena) {
    FOR_EACH (variable, &theory_axioms(printer->model->theory)->variables) {
        if (variable->is_determined && string_equal(variable->symbol->name, constant->name)) {
            return false;
        }
    }
    return !constant_value(printer->model, constant->name) &&
           !string_equal(markup_string(arena, constant->name, MARKUP_LATEX), constant->z.in[MARKUP_LATEX]);
}

static void add_equations(const BoxPrinter *printer, const Case *example, Arena *arena, Strings *lines) {
    FOR_EACH (extent, &example->given) {
        Text members = {.arena = arena};
        FOR_EACH (member, &extent->members) {
            text_put(&members, members.length ? ", " : "\\{ ");
            markup_put(&members, *member, MARKUP_LATEX);
        }
        text_put(&members, " \\}");
        VEC_PUSH(arena, lines, layout_equation(extent->name, text_string(&members), arena));
    }
    for (Part part = PART_CONSTANT; part <= PART_INPUT; part++) {
        FOR_EACH (entry, &example->parts[part]) {
            if (part != PART_CONSTANT || needs_equation(printer, *entry, arena)) {
                const char *name = string_format(arena, "%s%s", (*entry)->name, part_decoration(part));
                VEC_PUSH(arena, lines, layout_equation(name, (*entry)->z.in[MARKUP_LATEX], arena));
            }
        }
    }
}

static void print_case(BoxPrinter *printer, TreeSite site) {
    const Case *example = model_annotation(printer->model, site.class)->example;
    if (!example) {
        return;
    }
    Arena *scratch = arena_new();
    LatexBox box = {.name = layout_name(string_format(scratch, "%s_TCASE", site.class->name), scratch)};
    if (printer->options.levels) {
        merge(printer, site.design, site.class, printer->options.levels - 1, scratch, &box);
    } else {
        VEC_PUSH(scratch, &box.declarations, layout_name(site.class->name, scratch));
    }
    add_equations(printer, example, scratch, &box.predicates);
    print_box(printer, &box, scratch);
    arena_free(scratch);
}

static void print_subtree(BoxPrinter *printer, TreeSite site, bool prints_cases) {
    if (model_annotation(printer->model, site.class)->is_pruned) {
        return;
    }
    if (prints_cases) {
        print_case(printer, site);
    } else if (site.class->parent) {
        print_class(printer, site);
    }
    FOR_EACH (child, &site.class->children) {
        print_subtree(printer, (TreeSite){site.design, *child}, prints_cases);
    }
}

static void print_declarations(BoxPrinter *printer, const char *name, const Global *operation) {
    LatexBox box = {.name = layout_name(name, printer->arena)};
    const Variables variables = input_variables(printer->model, operation, printer->arena);
    FOR_EACH (variable, &variables) {
        box_declare(&box, printer->model->theory, variable, style, printer->arena);
    }
    print_box(printer, &box, printer->arena);
}

// A paragraph is printed as it was written, unless it is a schema to be unfolded.
static void print_paragraph(BoxPrinter *printer, const Paragraph *paragraph) {
    const Globals schemas = theory_schema_names(printer->model->theory);
    const Global *first = paragraph->globals.count ? paragraph->globals.items[0] : NULL;
    const char *text = span_text(paragraph->span, printer->arena);
    if (printer->options.unfolds && first && !paragraph->parameters.count && globals_find(&schemas, first->name)) {
        const LatexBox box = box_of_schema(printer->model->theory, first, style, printer->arena);
        print_box(printer, &box, printer->arena);
    } else if (string_starts_with(text, "\\begin")) {
        fprintf(printer->output.stream, "\n%s\n\n", text);
    } else {
        fprintf(printer->output.stream, "\n\\begin{zed}\n%s\n\\end{zed}\n\n", text);
    }
}

static bool printer_open(Call *call, BoxPrinter *printer) {
    if (!show_open(call, &printer->options, CONTENT_LATEX, &printer->output)) {
        return false;
    }
    if (printer->options.path) {
        fputs("\\documentclass{article}\n\\usepackage{czt}\n\\begin{document}\n\n", printer->output.stream);
    }
    return true;
}

static void printer_close(Call *call, BoxPrinter *printer) {
    fputs(printer->options.path ? "\\end{document}\n\n" : "", printer->output.stream);
    show_close(call, &printer->output);
}

// `name` without `suffix`, or nothing if it has another ending.
static const char *stem_of(const char *name, const char *suffix, Arena *arena) {
    return arena_substring(arena, name, string_ends_with(name, suffix) ? strlen(name) - strlen(suffix) : 0);
}

static void show_named(Call *call, BoxPrinter *printer, const char *name) {
    FastestModel *model = printer->model;
    const Globals schemas = theory_schema_names(model->theory);
    const TreeSite class = model_find(model, name);
    const TreeSite tested = model_find(model, stem_of(name, "_TCASE", call->arena));
    const bool is_case = tested.class && model_annotation(model, tested.class)->example;
    const Global *schema = globals_find(&schemas, name);
    const Global *operation = globals_find(&model->operations, stem_of(name, "_Decls", call->arena));
    if (!class.class && !is_case && !schema && !operation) {
        refuse(call, "'%s' is not a schema, a test class or a test case.", name);
        return;
    }
    if (!printer_open(call, printer)) {
        return;
    }
    if (class.class) {
        print_class(printer, class);
    } else if (is_case) {
        print_case(printer, tested);
    } else if (schema) {
        print_paragraph(printer, schema->paragraph);
    } else {
        print_declarations(printer, name, operation);
    }
    printer_close(call, printer);
}

void command_showsch(Call *call) {
    BoxPrinter printer = {.model = require_model(call), .arena = call->arena};
    Span words = call->arguments;
    const char *name = span_text(span_take_word(&words), call->arena);
    const bool is_list = string_equal(name, "-tcl") || string_equal(name, "-tca");
    if (!printer.model || !show_options_read(call, words, is_list ? "pu" : "u", &printer.options)) {
        return;
    }
    if (!is_list && (!*name || *name == '-')) {
        refuse_parameters(call);
    } else if (!is_list) {
        show_named(call, &printer, name);
    } else if (printer_open(call, &printer)) {
        const Designs designs = shown_designs(printer.model, &printer.options, call->arena);
        FOR_EACH (design, &designs) {
            print_subtree(&printer, (TreeSite){*design, (*design)->target->tree->root}, string_equal(name, "-tca"));
        }
        printer_close(call, &printer);
    }
}

void command_showspec(Call *call) {
    BoxPrinter printer = {.model = require_model(call), .arena = call->arena};
    if (!printer.model || !show_options_read(call, call->arguments, "U", &printer.options) ||
        !printer_open(call, &printer)) {
        return;
    }
    FOR_EACH (paragraph, &theory_specification(printer.model->theory)->paragraphs) {
        if (!(*paragraph)->in_prelude) {
            print_paragraph(&printer, *paragraph);
        }
    }
    printer_close(call, &printer);
}
