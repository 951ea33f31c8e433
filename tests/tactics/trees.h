// Small trees for tests, and their classes as text.
#pragma once

#include "tactics/disjuncts/dnf.h"
#include "tactics/strategy.h"
#include "tests/fixture/schemas.h"

// A theory with the given set KEY, COLOUR ::= red | green | blue, SHAPE ::= dot | line<<\nat>> and a constant top.
Theory *sample_theory(Arena *arena);

// The tree of `Op == [ declarations | predicate ]`, with only its root.
Tree *sample_tree(Theory *theory, const char *declarations, const char *predicate);

// The same, with its DNF classes.
Tree *sample_dnf(Arena *arena, const char *declarations, const char *predicate);

// Asserts what the classes show. `expected` has one row for each, with its predicates joined by ∧, and ends with NULL.
void assert_classes_show(const Tree *tree, const Classes *classes, const char *const *expected);
#define ASSERT_SHOW(tree, classes, ...) assert_classes_show(tree, classes, (const char *const[]){__VA_ARGS__, NULL})

Span sample_span(Arena *arena, const char *text);
