// showtt. A line starts with one column for each ancestor below the root, which has a bar if that has a later sibling.
#include "fastest-compat/commands.h"

#include <string.h>

#include "fastest-compat/dialogue.h"

typedef struct {
    FastestModel *model;
    FILE *out;
    bool shows_pruned;
    Text columns;
} TreePrinter;

static bool is_visible(const TreePrinter *printer, const Class *class) {
    return printer->shows_pruned || !model_annotation(printer->model, class)->is_pruned;
}

// The line after a class's last child continues the bars, and leaves out the class's own column unless it has one.
static void close_children(const TreePrinter *printer) {
    const char *columns = text_string(&printer->columns);
    if (strchr(columns, '|')) {
        const size_t cut = string_ends_with(columns, "|\t") ? strlen("\t") : strlen("  \t");
        fprintf(printer->out, "%.*s\n", (int)(printer->columns.length - cut), columns);
    }
}

static void draw(TreePrinter *printer, const Class *class, bool has_later_sibling) {
    const Annotation *annotation = model_annotation(printer->model, class);
    const size_t length = printer->columns.length;
    fprintf(printer->out, "%s%s%s%s\n", text_string(&printer->columns), class->parent ? "  !______" : "", class->name,
            annotation->is_pruned ? " X" : "");
    if (annotation->is_pruned) {
        return;
    }
    text_put(&printer->columns, !class->parent ? "" : has_later_sibling ? "  |\t" : "  \t");
    size_t remaining = annotation->example != NULL;
    FOR_EACH (child, &class->children) {
        remaining += is_visible(printer, *child);
    }
    const bool has_children = remaining > 0;
    FOR_EACH (child, &class->children) {
        if (is_visible(printer, *child)) {
            draw(printer, *child, --remaining > 0);
        }
    }
    if (annotation->example) {
        fprintf(printer->out, "%s  !______%s_TCASE\n", text_string(&printer->columns), class->name);
    }
    if (has_children) {
        close_children(printer);
    }
    text_truncate(&printer->columns, length);
}

void command_showtt(Call *call) {
    FastestModel *model = require_model(call);
    ShowOptions options;
    Output output;
    if (!model || !show_options_read(call, call->arguments, "px", &options) ||
        !show_open(call, &options, CONTENT_TEXT, &output)) {
        return;
    }
    TreePrinter printer = {model, output.stream, options.shows_pruned, {.arena = call->arena}};
    const Designs designs = shown_designs(model, &options, call->arena);
    FOR_EACH (design, &designs) {
        if (is_visible(&printer, (*design)->target->tree->root)) {
            fputc('\n', printer.out);
            draw(&printer, (*design)->target->tree->root, false);
        }
    }
    fputs(options.path ? "" : "\n", printer.out);
    show_close(call, &output);
}
