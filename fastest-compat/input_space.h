// The first two levels of Fastest's tree: the valid input space and its DNF classes.
#pragma once

#include "fastest-compat/model.h"

typedef enum {
    DNF_COMPLETE,
    DNF_LOSES_BRANCH, // Fastest's rules left out a branch of the operation
    DNF_TRUNCATED,    // a limit left out some classes
    DNF_TOO_LARGE,    // there are no classes
} DnfExtent;

// Gives a design its tree. The root shows its factors, and one that is too large shows \pre Op.
DnfExtent design_build_tree(FastestModel *model, Design *design);

// An operation's variables that are undecorated or inputs.
Variables input_variables(FastestModel *model, const Global *operation, Arena *arena);
