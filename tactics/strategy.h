// Strategies: which tactics to apply after DNF, without being told where.
#pragma once

#include "tactics/tactic.h"

typedef struct {
    VEC(const Tactic *) tactics; // none for "dnf"
} Strategy;

// Reads "dnf", "auto" or tactics separated by commas. False if an error was reported.
bool strategy_read(const char *text, Arena *arena, Strategy *strategy, Diagnostics *diagnostics);

// Applies each split that the strategy's tactics suggest for `class`, side by side, and none twice.
// The new classes are children of `class`. A remainder gets none. A large tree is not split again on a
// term that it has often been split on, so take the classes in a fixed order.
void strategy_apply(const Strategy *strategy, const Workbench *bench, Class *class);
