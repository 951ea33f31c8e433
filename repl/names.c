// A word is tried as a list of names first, and as a regular expression only if it has the signs of one.
#include "repl/names.h"

#include <string.h>

#include "repl/command_io.h"
#include "support/spelling.h"
#include "tactics/arguments.h"
#include "template/operations.h"

enum { NAMES_SHOWN = 8 };

static bool is_plain(const char *text) {
    return !strpbrk(text, "\\^$.[]()?*+{}");
}

NamePattern name_pattern_read(Span span, Arena *arena) {
    NamePattern pattern = {.span = span_unquoted(span)};
    const char *text = span_text(pattern.span, arena);
    for (Span rest = pattern.span; rest.length;) {
        map_put_name(arena, &pattern.names, span_text(span_take_until(&rest, "|"), arena), text);
    }
    // A list of plain names may be longer than PCRE2 compiles, and a name such as \Phi S is no regular expression.
    if (!is_plain(text)) {
        pattern.expression = pattern_new(text, "", arena, &(Diagnostics){.arena = arena});
    }
    return pattern;
}

bool name_pattern_lists(const NamePattern *pattern, const char *name) {
    return map_get_name(&pattern->names, name) != NULL;
}

bool name_pattern_matches(const NamePattern *pattern, const char *name) {
    return name_pattern_lists(pattern, name) || (pattern->expression && pattern_matches(pattern->expression, name));
}

// A name that is spelt much like `written`, or else the first that ends with it. NULL if there is none.
static const char *likely_meant(const char *written, const Strings *names) {
    Suggestion suggestion = {.written = written};
    const char *longer = NULL;
    FOR_EACH (name, names) {
        suggestion_consider(&suggestion, *name);
        longer = !longer && *written && string_ends_with(*name, written) ? *name : longer;
    }
    return suggestion.best ? suggestion.best : longer;
}

void name_pattern_report(const NamePattern *pattern, const char *noun, const Strings *names, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *written = span_text(pattern->span, arena);
    const size_t before = diagnostics->entries.count;
    if (!is_plain(written) && !pattern_new(written, "the pattern", arena, diagnostics)) {
        diagnostics->entries.items[before].span = pattern->span;
        return;
    }
    report_error(diagnostics, pattern->span, "%s matches no %s", written, noun);
    Strings shown = {0};
    for (size_t i = 0; i < names->count && i <= NAMES_SHOWN; i++) {
        VEC_PUSH(arena, &shown, i < NAMES_SHOWN ? names->items[i] : "...");
    }
    const char *meant = likely_meant(written, names);
    if (meant) {
        report_note(diagnostics, (Span){0}, "did you mean %s?", meant);
    } else if (shown.count) {
        report_note(diagnostics, (Span){0}, "a pattern must match the whole of a name, such as %s",
                    string_join(arena, &shown, ", "));
    }
}

// Warns of the names in a list that match nothing. If another name matched, a typo would otherwise go unnoticed.
static void warn_of_unmatched_names(const NamePattern *pattern, const char *noun, const Strings *names,
                                    Diagnostics *diagnostics) {
    Map known = {0};
    FOR_EACH (name, names) {
        map_put_name(diagnostics->arena, &known, *name, name);
    }
    for (Span rest = pattern->span; rest.length && !pattern->expression;) {
        const Span piece = span_take_until(&rest, "|");
        const char *name = span_text(piece, diagnostics->arena);
        if (*name && !map_get_name(&known, name)) {
            report_warning(diagnostics, piece, "%s is no %s, and was passed over", name, noun);
            return;
        }
    }
}

Globals operations_named(const Project *project, Span pattern, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Globals found = {0};
    const NamePattern read = name_pattern_read(pattern, arena);
    Strings names = {0};
    const Operations operations = theory_operations(campaign_theory(project->campaign), arena);
    FOR_EACH (operation, &operations) {
        VEC_PUSH(arena, &names, operation->name->name);
        if (name_pattern_matches(&read, operation->name->name)) {
            VEC_PUSH(arena, &found, operation->name);
        }
    }
    if (!found.count) {
        name_pattern_report(&read, "operation", &names, diagnostics);
    } else {
        warn_of_unmatched_names(&read, "operation", &names, diagnostics);
    }
    return found;
}

// The first unselected operation that the pattern names, itself or by one of its classes; or NULL.
static const char *unselected_operation(const Project *project, const NamePattern *pattern, Arena *arena) {
    const Operations operations = theory_operations(campaign_theory(project->campaign), arena);
    FOR_EACH (operation, &operations) {
        const char *name = operation->name->name;
        const bool is_meant = name_pattern_matches(pattern, name) ||
                              string_starts_with(span_text(pattern->span, arena), string_format(arena, "%s_", name));
        if (is_meant && !campaign_target(project->campaign, operation->name)) {
            return name;
        }
    }
    return NULL;
}

Tasks classes_named(const Project *project, Span pattern, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Tasks found = {0};
    const NamePattern read = name_pattern_read(pattern, arena);
    Strings names = {0};
    FOR_EACH (target, campaign_targets(project->campaign)) {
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
    } else {
        warn_of_unmatched_names(&read, "class or selected operation", &names, diagnostics);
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
    return word_quoted(text_string(&pattern), arena);
}

Tasks classes_all(const Project *project, Arena *arena) {
    Tasks all = {0};
    FOR_EACH (target, campaign_targets(project->campaign)) {
        gather((Task){*target, (*target)->tree->root}, arena, &all);
    }
    return all;
}
