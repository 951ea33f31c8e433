// A loaded specification, with the user's selections, queued tactics and trees.
//
// A class means what `showsch` prints for it: the declarations of the valid input space and its atoms, under the
// axioms. It holds none of the operation's effect.
#pragma once

#include "campaign/work.h"
#include "fastest-compat/configuration.h"
#include "template/substitute.h"

// A tactic that waits for genalltt.
typedef struct {
    Class *under; // NULL for the whole operation
    Split split;
} QueuedTactic;

typedef struct {
    const Global *name;
    Tree *reader; // has all the operation's variables as known ones, for reading a tactic's arguments
    VEC(QueuedTactic) orders;

    // These are set when the tree is generated.
    Target *target;
    Globals inclusions; // selected schemas that the valid input space includes by name
} Design;

typedef VEC(Design *) Designs;

typedef struct {
    bool is_pruned;
    const Case *example;    // from genalltca, or NULL
    Conjuncts finite_model; // from setfinitemodel
} Annotation;

typedef struct {
    Arena *arena;
    Campaign *campaign;
    Theory *theory;
    Terms *terms;
    Limits limits;

    Globals operations; // by Fastest's rule, in source order
    Globals selected;   // by selop
    Globals predicates; // by selpred
    Designs designs;    // of the operations that were ever selected
    Map annotations;    // by class

    Substitution replacements; // by replaceaxdef
} FastestModel;

// The model takes over `arena`. NULL if an error was reported, whose places point into it.
FastestModel *model_open(const CampaignOptions *options, Limits limits, Arena *arena, Diagnostics *diagnostics);

// `model` may be NULL.
void model_close(FastestModel *model);

void globals_remove(Globals *globals, const Global *global);

// The operation's design, which is made on first use.
Design *model_design(FastestModel *model, const Global *operation);

// A class and its operation. The class is NULL where the operation as a whole is meant.
typedef struct {
    Design *design;
    Class *class;
} TreeSite;

typedef VEC(TreeSite) TreeSites;

// The class of this name, or the operation if it is selected or has a tree. Otherwise the design is NULL.
TreeSite model_find(const FastestModel *model, const char *name);

Annotation *model_annotation(FastestModel *model, const Class *class);

// The unpruned classes at or below `top` that have no unpruned child, from left to right.
Classes model_leaves(FastestModel *model, Class *top, Arena *arena);

// The atoms of a class and of those above it, outermost first. The root's atoms are included only where no DNF class
// implies them.
TermList class_atoms(const Class *class, Arena *arena);

// Whether `part` is a subterm of one of `terms`.
bool terms_contain(const TermList *terms, const Term *part);

// Whether it is a subterm of one of the class's atoms.
bool class_mentions(const Class *class, const Term *part);
