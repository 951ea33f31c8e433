// Fastest's tables of standard partitions:
//
//     \notin : operator(x, A);  A = \{\};  A \neq \{\};  end operator;
//
// A semicolon ends a case, and commas separate its atoms. A % where a case or a block could start begins a comment.
// The Z stays unread until an operator's types are known.
#pragma once

#include "tactics/partition_file.h"
#include "tactics/split.h"

typedef struct {
    Span symbol;
    Strings parameters;
    VEC(Spans) cases;
} SpfBlock;

typedef VEC(SpfBlock) SpfTable;

// The table at `path`, or the one that is compiled in if that is NULL. False if an error was reported.
bool spf_load(const char *path, Arena *arena, SpfTable *table, Diagnostics *diagnostics);

// NULL if the table has no such operator.
const SpfBlock *spf_find(const SpfTable *table, const char *symbol);

// Whether the outermost operator of `term` has an expression for each of the block's parameters.
bool spf_fits(const SpfBlock *block, const Term *term);

// Appends a block's cases for the operands of a term that fits. False if an error was reported.
bool spf_rows(const SpfBlock *block, Theory *theory, const Term *term, Rows *rows, Diagnostics *diagnostics);
