// Finds the operations and classes that the user names.
//
// A pattern is a name, several with | between them, or else a PCRE2 expression for the whole name.
#pragma once

#include "campaign/pattern.h"
#include "repl/project.h"

typedef struct {
    Map names; // between its bars
    const Pattern *expression;
    Span span;
} NamePattern;

// A pattern that is not a valid regular expression still matches the names that it lists.
NamePattern name_pattern_read(Span span, Arena *arena);
bool name_pattern_matches(const NamePattern *pattern, const char *name);

// Whether `name` is spelt out in it.
bool name_pattern_lists(const NamePattern *pattern, const char *name);

// Reports that it matches none of `names`, which are each a `noun`, with "did you mean".
void name_pattern_report(const NamePattern *pattern, const char *noun, const Strings *names, Diagnostics *diagnostics);

// The lists that follow live in the diagnostics' arena.

// In source order, selected or not. None if an error was reported.
Globals operations_named(const Project *project, Span pattern, Diagnostics *diagnostics);

// In the order of the trees, where an operation's name stands for its root. None if an error was reported.
Tasks classes_named(const Project *project, Span pattern, Diagnostics *diagnostics);

// `classes` without those that lie below another of them.
Tasks classes_topmost(const Tasks *classes, Arena *arena);

// The class and all below it, each before its descendants.
Tasks classes_from(Task top, Arena *arena);
Tasks classes_all(const Project *project, Arena *arena);

// The pattern that lists these classes, as one word of a command.
const char *classes_pattern(const Tasks *classes, Arena *arena);
