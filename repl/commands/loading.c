// The commands that change a project's setup. Each makes a new project, and keeps the old one if that fails.
#include <stdlib.h>
#include <string.h>

#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/paths.h"
#include "tactics/arguments.h"
#include "template/operations.h"

static bool read_option(Call *call, Setup *setup, const char *option, const char *value) {
    Arena *arena = workspace_of(call)->arena;
    if (string_equal(option, "--assume")) {
        VEC_PUSH(arena, &setup->assumptions, value);
    } else if (string_equal(option, "--int-range")) {
        setup->int_range = value;
    } else if (string_equal(option, "--partitions")) {
        setup->partitions = path_of_input(call, value, arena);
    } else if (string_equal(option, "--max-classes")) {
        setup->max_classes = strtoul(value, NULL, 10);
        return setup->max_classes > 0 && strlen(value) < 10 && !value[strspn(value, "0123456789")];
    } else if (string_equal(option, "--dialect")) {
        setup->dialect = string_equal(value, "iso")      ? DIALECT_ISO
                         : string_equal(value, "spivey") ? DIALECT_SPIVEY
                                                         : DIALECT_AUTO;
        return setup->dialect != DIALECT_AUTO || string_equal(value, "auto");
    } else {
        return false;
    }
    return true;
}

// False if an error was reported.
static bool read_setup(Call *call, Setup *setup) {
    Arena *arena = workspace_of(call)->arena;
    Span rest = call->arguments;
    Span place = {0};
    for (const char *word; (word = word_take(&rest, &place, arena));) {
        if (*word != '-') {
            VEC_PUSH(arena, &setup->files, path_of_input(call, word, arena));
        } else if (string_equal(word, "-spivey")) {
            setup->dialect = DIALECT_SPIVEY;
        } else {
            const char *equals = strchr(word, '=');
            Span last = place;
            const char *value = equals ? equals + 1 : word_take(&rest, &last, arena);
            const char *option = equals ? arena_substring(arena, word, (size_t)(equals - word)) : word;
            if (!value || !read_option(call, setup, option, value)) {
                report_usage(call, value ? span_join(place, last) : place, "this is no option with a value that fits");
                return false;
            }
        }
    }
    if (!setup->files.count) {
        report_usage(call, (Span){0}, "a file is missing");
    }
    return setup->files.count > 0;
}

static bool load(Call *call, Setup *setup) {
    Arena *arena = workspace_of(call)->arena;
    setup->specification = specification_load(arena, &setup->files, setup->dialect, call->diagnostics);
    return setup->specification != NULL;
}

void prompt_loadspec(Call *call) {
    Setup setup = {.dialect = call->console->options.dialect};
    Project *project = read_setup(call, &setup) && load(call, &setup) ? workspace_open(call, &setup) : NULL;
    if (!project) {
        return;
    }
    workspace_replace(call, project);
    const Operations operations = theory_operations(campaign_theory(project->campaign), call->arena);
    size_t parts = 0;
    FOR_EACH (operation, &operations) {
        parts += operation->part_of != NULL;
    }
    answer(call, "Loaded %s: %s%s.", string_join(call->arena, &setup.files, ", "),
           counted(call->arena, operations.count - parts, "operation"),
           parts ? string_format(call->arena, ", with %s", counted(call->arena, parts, "part")) : "");
}

void prompt_reload(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    Setup setup = project->setup;
    const size_t steps = project->steps.count;
    size_t dropped = 0;
    if (load(call, &setup) && workspace_rebuild(call, &setup, &dropped)) {
        answer(call, "Reloaded %s, and kept %zu of %s.", string_join(call->arena, &setup.files, ", "), steps - dropped,
               counted(call->arena, steps, "command"));
    }
}

void prompt_reset(Call *call) {
    workspace_replace(call, NULL);
    answer(call, "Nothing is loaded now.");
}

// Fastest declares new elements in a first string. Here any undeclared word is one, so that string is passed over.
static Span value_of(Span rest, Arena *arena) {
    Span after = rest;
    Span first = {0};
    word_take(&after, &first, arena);
    const bool has_declarations = after.length && first.source->text[first.offset] == '"';
    return span_unquoted(has_declarations ? after : rest);
}

// The campaign knows a setting as the text of a --set option. Places in the new one move to the line that was typed.
static void relocate(Call *call, const char *setting, Span name, Span value) {
    FOR_EACH (entry, &call->diagnostics->entries) {
        const Span span = entry->span;
        if (!span.source || !string_equal(span.source->path, "--set")) {
            continue;
        }
        if (!string_equal(span.source->text, setting)) {
            entry->message = string_format(call->arena, "%s: setaxdef %s", entry->message, span.source->text);
            entry->span = (Span){0};
        } else if (span.offset > name.length) {
            entry->span = (Span){value.source, value.offset + span.offset - name.length - 1, span.length};
        } else {
            entry->span = span.length > name.length ? value : name;
        }
    }
}

void prompt_setaxdef(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    Span rest = call->arguments;
    const Span word = span_take_word(&rest);
    const char *name = span_text(word, call->arena);
    if (!*name || strchr(name, '=')) {
        report_usage(call, call->arguments, "a name comes first, and then its value");
        return;
    }
    const char *value = span_text(value_of(rest, call->arena), call->arena);
    const char *start = string_format(call->arena, "%s=", name);
    Setup setup = project->setup;
    setup.settings = (Strings){0};
    FOR_EACH (setting, &project->setup.settings) {
        if (!string_starts_with(*setting, start)) {
            VEC_PUSH(project->lasting, &setup.settings, *setting);
        }
    }
    if (*value) {
        VEC_PUSH(project->lasting, &setup.settings, string_format(project->lasting, "%s%s", start, value));
    } else if (setup.settings.count == project->setup.settings.count) {
        report_usage(call, (Span){0}, "a value is missing");
        return;
    }
    size_t dropped = 0;
    if (workspace_rebuild(call, &setup, &dropped)) {
        answer(call, "%s is now %s.", name, *value ? value : "left to ttf");
    } else {
        relocate(call, string_format(call->arena, "%s%s", start, value), word, value_of(rest, call->arena));
    }
}
