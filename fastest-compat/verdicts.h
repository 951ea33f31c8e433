// Verdicts on classes, for the commands that prune and that find cases.
#pragma once

#include "fastest-compat/dialogue.h"

// Decides those that have no verdict yet, together. Inconsistent axioms and the solvers' troubles are written out.
void verdicts_decide(Call *call, Model *model, const Sites *sites);

// Its status is unknown, with the cause, if the class is undecided.
Outcome verdict_of(const Model *model, Site site);

// Whether the class is proved empty, perhaps only at the values that the user gave to constants.
bool outcome_is_empty(Outcome outcome);

// Gives `visit` all the leaves that have no case, and then each class other than a root whose last child that pruned.
void verdicts_sweep(Call *call, Model *model, void (*visit)(Call *call, Model *model, const Sites *leaves));

// Remarks on the time since `start`.
void say_elapsed(Call *call, const char *label, double start);
