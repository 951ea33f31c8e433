// Coverage criteria as labels, after Bardin and others. A label is a predicate that some test should make true.
#pragma once

#include "tactics/criteria/decisions.h"
#include "tactics/tree.h"

typedef struct Criterion Criterion;
struct Labeller;
typedef VEC(const Criterion *) Criteria;

typedef struct {
    const Criterion *criterion;
    const Term *predicate; // over the operation's own variables, and to be true together with the operation
    TermList shown;        // true wherever the predicate is
    const char *aim;       // such as "condition 2 is false"
    const Term *subject;   // the decision, or what is mutated. NULL for the labels that a limit leaves out
    const Term *mutant;    // or NULL
    Span span;
    const char *code; // as in Decision
} Label;

typedef VEC(Label) Labels;

struct Criterion {
    const char *name;
    const char *tactic; // its usual abbreviation, which names its classes
    void (*label)(struct Labeller *labeller, const Decision *decision);
};

// By its name or abbreviation, in any letter case. NULL if there is none.
const Criterion *criterion_named(const char *name);

// The names of all, with commas.
const char *criteria_names(Arena *arena);

// Reads names separated by commas, as the value of `option`. False if an error was reported.
bool criteria_read(const char *text, const char *option, Criteria *criteria, Diagnostics *diagnostics);

// Adds `criterion`, unless it is there already.
void criteria_add(Criteria *criteria, const Criterion *criterion, Arena *arena);

// The labels of each criterion in source order, in the theory's arena. If a limit leaves some out, a last one stands
// for those, and its predicate cannot be told.
Labels labels_of(Theory *theory, const Schema *operation, const Criteria *criteria);

// Adds a child of `parent` for each label. They may overlap, and need not cover it.
void tree_add_labels(Tree *tree, Class *parent, const Labels *labels);
