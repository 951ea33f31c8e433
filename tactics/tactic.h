// The table of tactics, other than DNF.
#pragma once

#include "tactics/partitions.h"
#include "tactics/split.h"

// What a tactic works with.
typedef struct {
    Tree *tree;
    Partitions *partitions;
} Workbench;

typedef struct {
    const char *name;
    const char *usage; // of its arguments
    const char *summary;

    // Reads what a user typed after the tactic's name. False if an error was reported.
    bool (*read)(const Workbench *bench, Span arguments, Split *split, Diagnostics *diagnostics);

    // Appends the splits that suit a class, in source order. `read` makes each again from its `arguments`.
    void (*suggest)(const Workbench *bench, const Class *class, Arena *arena, Splits *splits);
} Tactic;

// NULL past the last.
const Tactic *tactic_at(size_t index);

// In any letter case. NULL if an error was reported at `place`.
const Tactic *tactic_named(const char *name, Span place, Diagnostics *diagnostics);
