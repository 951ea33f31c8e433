#include "repl/names.h"

#include <string.h>

#include "support/spelling.h"
#include "tactics/arguments.h"
#include "template/operations.h"

enum { NAMES_SHOWN = 8 };

bool name_pattern_read(Span span, NamePattern *pattern, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    *pattern = (NamePattern){.span = span_unquoted(span)};
    const char *text = span_text(pattern->span, arena);
    for (Span rest = pattern->span; rest.length;) {
        map_put_name(arena, &pattern->names, span_text(span_take_until(&rest, "|"), arena), text);
    }
    // A list of plain names may be longer than PCRE2 compiles.
    if (!strpbrk(text, "\\^$.[]()?*+{}")) {
        return true;
    }
    const size_t before = diagnostics->entries.count;
    pattern->expression = pattern_new(text, "the pattern", arena, diagnostics);
    if (!pattern->expression) {
        diagnostics->entries.items[before].span = pattern->span;
    }
    return pattern->expression != NULL;
}

bool name_pattern_lists(const NamePattern *pattern, const char *name) {
    return map_get_name(&pattern->names, name) != NULL;
}

bool name_pattern_matches(const NamePattern *pattern, const char *name) {
    return name_pattern_lists(pattern, name) || (pattern->expression && pattern_matches(pattern->expression, name));
}

void name_pattern_report(const NamePattern *pattern, const char *noun, const Strings *names, Diagnostics *diagnostics) {
    Suggestion suggestion = {.written = span_text(pattern->span, diagnostics->arena)};
    report_error(diagnostics, pattern->span, "%s matches no %s", suggestion.written, noun);
    Strings shown = {0};
    FOR_EACH (name, names) {
        suggestion_consider(&suggestion, *name);
        if (shown.count <= NAMES_SHOWN) {
            VEC_PUSH(diagnostics->arena, &shown, shown.count < NAMES_SHOWN ? *name : "...");
        }
    }
    if (suggestion.best) {
        report_note(diagnostics, (Span){0}, "did you mean %s?", suggestion.best);
    } else if (shown.count) {
        report_note(diagnostics, (Span){0}, "a pattern must match the whole of a name, such as %s",
                    string_join(diagnostics->arena, &shown, ", "));
    }
}

Globals operations_named(const Project *project, Span pattern, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Globals found = {0};
    NamePattern read;
    if (!name_pattern_read(pattern, &read, diagnostics)) {
        return found;
    }
    Strings names = {0};
    const Operations operations = theory_operations(project->campaign->theory, arena);
    FOR_EACH (operation, &operations) {
        VEC_PUSH(arena, &names, operation->name->name);
        if (name_pattern_matches(&read, operation->name->name)) {
            VEC_PUSH(arena, &found, operation->name);
        }
    }
    if (!found.count) {
        name_pattern_report(&read, "operation", &names, diagnostics);
    }
    return found;
}

// The first unselected operation that the pattern names, itself or by one of its classes; or NULL.
static const char *unselected_operation(const Project *project, const NamePattern *pattern, Arena *arena) {
    const Operations operations = theory_operations(project->campaign->theory, arena);
    FOR_EACH (operation, &operations) {
        const char *name = operation->name->name;
        const bool is_meant = name_pattern_matches(pattern, name) ||
                              string_starts_with(span_text(pattern->span, arena), string_format(arena, "%s_", name));
        if (is_meant && !project_target(project, operation->name)) {
            return name;
        }
    }
    return NULL;
}

Tasks classes_named(const Project *project, Span pattern, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Tasks found = {0};
    NamePattern read;
    if (!name_pattern_read(pattern, &read, diagnostics)) {
        return found;
    }
    Strings names = {0};
    FOR_EACH (target, &project->campaign->targets) {
        const char *operation = (*target)->name->name;
        const Tasks all = classes_from((Task){*target, (*target)->tree->root}, arena);
        VEC_PUSH(arena, &names, operation);
        FOR_EACH (task, &all) {
            VEC_PUSH(arena, &names, task->class->name);
            if (name_pattern_matches(&read, task->class->name) ||
                (!task->class->parent && name_pattern_matches(&read, operation))) {
                VEC_PUSH(arena, &found, *task);
            }
        }
    }
    const char *unselected = found.count ? NULL : unselected_operation(project, &read, arena);
    if (unselected) {
        report_error(diagnostics, read.span, "%s is not selected", unselected);
        report_note(diagnostics, (Span){0}, "`selop %s` makes its tree", unselected);
    } else if (!found.count) {
        name_pattern_report(&read, "class or selected operation", &names, diagnostics);
    }
    return found;
}

Tasks classes_topmost(const Tasks *classes, Arena *arena) {
    Map listed = {0};
    FOR_EACH (task, classes) {
        map_add(arena, &listed, task->class);
    }
    Tasks topmost = {0};
    FOR_EACH (task, classes) {
        const Class *above = task->class->parent;
        while (above && !map_get(&listed, above)) {
            above = above->parent;
        }
        if (!above) {
            VEC_PUSH(arena, &topmost, *task);
        }
    }
    return topmost;
}

static void gather(Task top, Arena *arena, Tasks *all) {
    VEC_PUSH(arena, all, top);
    FOR_EACH (child, &top.class->children) {
        gather((Task){top.target, *child}, arena, all);
    }
}

Tasks classes_from(Task top, Arena *arena) {
    Tasks all = {0};
    gather(top, arena, &all);
    return all;
}

const char *classes_pattern(const Tasks *classes, Arena *arena) {
    Text pattern = {.arena = arena};
    FOR_EACH (task, classes) {
        text_printf(&pattern, "%s%s", pattern.length ? "|" : "", task->class->name);
    }
    return text_string(&pattern);
}

Tasks classes_all(const Project *project, Arena *arena) {
    Tasks all = {0};
    FOR_EACH (target, &project->campaign->targets) {
        gather((Task){*target, (*target)->tree->root}, arena, &all);
    }
    return all;
}
