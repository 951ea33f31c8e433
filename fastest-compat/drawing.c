// showtt. A line starts with one column for each ancestor below the root, which has a bar if that has a later sibling.
#include "fastest-compat/commands.h"

#include <string.h>

#include "fastest-compat/dialogue.h"

typedef struct {
    Model *model;
    FILE *out;
    bool shows_pruned;
    Text columns;
} Pen;

static bool is_visible(const Pen *pen, const Class *class) {
    return pen->shows_pruned || !model_annotation(pen->model, class)->is_pruned;
}

// The line after a class's last child continues the bars, and leaves out the class's own column unless it has one.
static void close_children(const Pen *pen) {
    const char *columns = text_string(&pen->columns);
    if (strchr(columns, '|')) {
        const size_t cut = string_ends_with(columns, "|\t") ? strlen("\t") : strlen("  \t");
        fprintf(pen->out, "%.*s\n", (int)(pen->columns.length - cut), columns);
    }
}

static void draw(Pen *pen, const Class *class, bool has_later_sibling) {
    const Annotation *annotation = model_annotation(pen->model, class);
    const size_t length = pen->columns.length;
    fprintf(pen->out, "%s%s%s%s\n", text_string(&pen->columns), class->parent ? "  !______" : "", class->name,
            annotation->is_pruned ? " X" : "");
    if (annotation->is_pruned) {
        return;
    }
    text_put(&pen->columns, !class->parent ? "" : has_later_sibling ? "  |\t" : "  \t");
    size_t remaining = annotation->example != NULL;
    FOR_EACH (child, &class->children) {
        remaining += is_visible(pen, *child);
    }
    const bool has_children = remaining > 0;
    FOR_EACH (child, &class->children) {
        if (is_visible(pen, *child)) {
            draw(pen, *child, --remaining > 0);
        }
    }
    if (annotation->example) {
        fprintf(pen->out, "%s  !______%s_TCASE\n", text_string(&pen->columns), class->name);
    }
    if (has_children) {
        close_children(pen);
    }
    text_truncate(&pen->columns, length);
}

void command_showtt(Call *call) {
    Model *model = require_model(call);
    ShowOptions options;
    Output output;
    if (!model || !show_options_read(call, call->arguments, "px", &options) ||
        !show_open(call, &options, CONTENT_TEXT, &output)) {
        return;
    }
    Pen pen = {model, output.stream, options.shows_pruned, {.arena = call->arena}};
    const Designs designs = shown_designs(model, &options, call->arena);
    FOR_EACH (design, &designs) {
        if (is_visible(&pen, (*design)->target->tree->root)) {
            fputc('\n', pen.out);
            draw(&pen, (*design)->target->tree->root, false);
        }
    }
    fputs(options.path ? "" : "\n", pen.out);
    show_close(call, &output);
}
