// Standard partitions: for each operator, the cases of its operands that are worth a test.
//
// They come from a table, whose format docs/tactics.md describes. A table belongs to one theory and lives in its
// arena. Using it may add terms to the theory.
#pragma once

#include "tactics/split.h"

typedef struct Partitions Partitions;

// The table that is compiled in.
Partitions *partitions_standard(Theory *theory);

// A user's table, which replaces the standard one. `source` must outlive the theory. NULL if an error was reported.
Partitions *partitions_read(Theory *theory, const Source *source, Diagnostics *diagnostics);

// A partition whose head matches some term, with the term's operands in place of its own.
typedef struct {
    Split split; // its rows and provisos; no tactic or arguments yet
    TermList operands;
    bool is_on_request; // only for a user who names the term
} PartitionMatch;

// The first partition that matches, or NULL.
const PartitionMatch *partitions_match(Partitions *partitions, const Term *term);

// A template that is empty if a partition is sound. A binding in it shows the fault.
typedef struct {
    size_t partition;  // its place in the table
    bool is_gap;       // the template is of operands that lie in no row; otherwise of those that lie in two
    Span span;         // the partition's head, or the later of the two rows
    const char *fault; // as in "rows 2 and 5 of S \cup T overlap"
    const Template *template;
} Obligation;

typedef VEC(Obligation) Obligations;

// For each partition: one for each pair of rows, then one for the gap.
Obligations partitions_obligations(const Partitions *partitions, Arena *arena);

// Records the proof that a partition has no gap. A user's partition that is used before that gets a remainder.
void partitions_trust(Partitions *partitions, size_t partition);
