// The terms that a tactic might split on.
#pragma once

#include "tactics/tree.h"

// The atoms, quantifiers and expressions within `terms`, outermost first and in source order, each once. A negated
// atom is given as its opposite. Those that mention a variable bound around them are left out.
TermList occurrences_in(Terms *table, const TermList *terms, Arena *arena);

// The occurrences in a class's own guard and effect that are known before the operation runs, and are not fixed.
// An equation x' = x does not count as reading x.
TermList class_subjects(const Tree *tree, const Class *class, Arena *arena);

// The component of the before-state that `result` is the primed form of, or NULL.
const Term *value_before(const Tree *tree, const Term *result);
