// What SP shares with SDP, which combines its partitions.
#pragma once

#include "tactics/tactic.h"

// Reads `TERM`, or Fastest's `OPERATOR TERM`. NULL if an error was reported.
const Term *partition_subject_read(const Tree *tree, Span arguments, Diagnostics *diagnostics);

// The partition that a strategy would apply to a term, or NULL.
const PartitionMatch *partition_worth_applying(Partitions *partitions, const Term *term);
