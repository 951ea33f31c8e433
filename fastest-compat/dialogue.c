// A refusal goes to the output as Fastest's do, and is an error only in a script.
#include "fastest-compat/dialogue.h"

#include <string.h>

#include "tactics/arguments.h"

PRINTF_LIKE(2, 0) static void write_line(FILE *stream, const char *format, va_list arguments) {
    vfprintf(stream, format, arguments);
    fputc('\n', stream);
}

void say(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(call->console->out, format, arguments);
    va_end(arguments);
}

void remark(Call *call, const char *format, ...) {
    fflush(call->console->out);
    va_list arguments;
    va_start(arguments, format);
    write_line(call->console->err, format, arguments);
    va_end(arguments);
}

void refuse(Call *call, const char *format, ...) {
    const bool is_reported = call->diagnostics->errors > 0;
    shell_flush(call);
    va_list arguments;
    va_start(arguments, format);
    write_line(call->console->out, format, arguments);
    va_end(arguments);
    if (call->console->script && !is_reported) {
        report_error(call->diagnostics, call->name, "the script stops here");
    }
}

void refuse_parameters(Call *call) {
    refuse(call, "Invalid parameters.  Try 'help'.");
}

FastestModel *require_model(Call *call) {
    FastestModel *model = fastest_of(call)->model;
    if (!model) {
        refuse(call, "There is no specification loaded.");
        return NULL;
    }
    campaign_set_deadline(model->campaign, call->deadline);
    return model;
}

FastestModel *require_model_alone(Call *call) {
    if (call->arguments.length) {
        refuse_parameters(call);
        return NULL;
    }
    return require_model(call);
}

TreeSite require_site(Call *call, Span name) {
    if (!name.length) {
        refuse_parameters(call);
        return (TreeSite){0};
    }
    const FastestModel *model = require_model(call);
    const TreeSite site = model ? model_find(model, span_text(name, call->arena)) : (TreeSite){0};
    if (model && !site.design) {
        refuse(call, "'%s' is neither a selected operation nor a test class.", span_text(name, call->arena));
    }
    return site;
}

TreeSite require_class(Call *call, Span name) {
    const TreeSite site = require_site(call, name);
    if (site.design && !site.class) {
        refuse(call, "'%s' is an operation, and not a test class.", site.design->name->name);
        return (TreeSite){0};
    }
    return site;
}

static bool read_levels(Span word, Arena *arena, size_t *levels) {
    Integer number = {0};
    const bool is_good = integer_parse(arena, span_text(word, arena), &number) && !number.big && number.small >= -1;
    *levels = (size_t)number.small;
    return is_good;
}

static bool read_option(Call *call, Span *words, const char *letters, ShowOptions *options) {
    const char *word = span_text(span_take_word(words), call->arena);
    if (string_equal(word, "-u") && strpbrk(letters, "uU")) {
        options->unfolds = true;
        return strchr(letters, 'U') || read_levels(span_take_word(words), call->arena, &options->levels);
    }
    if (string_equal(word, "-x") && strchr(letters, 'x')) {
        options->shows_pruned = true;
        return true;
    }
    if (shell_takes_force(call, word)) {
        return true;
    }
    const char *value = span_text(span_take_word(words), call->arena);
    if (string_equal(word, "-p") && strchr(letters, 'p')) {
        const TreeSite site = model_find(fastest_of(call)->model, value);
        options->only = site.design;
        return site.design && !site.class;
    }
    options->path = value;
    return string_equal(word, "-o") && *value;
}

bool show_options_read(Call *call, Span words, const char *letters, ShowOptions *options) {
    *options = (ShowOptions){0};
    while (words.length) {
        if (!read_option(call, &words, letters, options)) {
            refuse_parameters(call);
            return false;
        }
    }
    return true;
}

bool show_open(Call *call, const ShowOptions *options, Content content, Output *output) {
    *output = (Output){.stream = call->console->out};
    const char *trouble = options->path ? output_open(output, options->path, content, call->diagnostics) : NULL;
    if (trouble) {
        refuse(call, "Error: %s", trouble);
    }
    return !trouble;
}

void show_close(Call *call, Output *output) {
    const char *trouble = output->path ? output_close(output) : NULL;
    if (trouble) {
        refuse(call, "Error: %s", trouble);
    }
}

Designs shown_designs(const FastestModel *model, const ShowOptions *options, Arena *arena) {
    Designs designs = {0};
    FOR_EACH (design, &model->designs) {
        if ((*design)->target && (!options->only || options->only == *design)) {
            VEC_PUSH(arena, &designs, *design);
        }
    }
    return designs;
}
