// Verdicts on classes, for the commands that prune and that find cases.
#pragma once

#include "fastest-compat/dialogue.h"

// Decides, in one job, the classes that have no verdict yet. Inconsistent axioms and the solvers' troubles are written
// out.
void verdicts_decide(Call *call, FastestModel *model, const TreeSites *sites);

// Its status is unknown, with the cause, if the class is undecided.
Outcome verdict_of(const FastestModel *model, TreeSite site);

// Whether the class is proved empty, perhaps only at the values that the user gave to constants.
bool outcome_is_empty(Outcome outcome);

// Calls `visit` on all the leaves that have no case. If it prunes the last child of a class other than a root, it is
// then called on that class too.
void verdicts_sweep(Call *call, FastestModel *model,
                    void (*visit)(Call *call, FastestModel *model, const TreeSites *leaves));

// Writes the time since `start` to the error stream.
void say_elapsed(Call *call, const char *label, double start);
