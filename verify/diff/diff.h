// Compares two versions of a specification, operation by operation.
#pragma once

#include "campaign/campaign.h"
#include "export/comparison.h"
#include "tactics/criteria/labels.h"

typedef struct {
    Strings patterns;           // of operations; none for those that are no part of another, and the initialisations
    const Criterion *criterion; // to generate cases by, or NULL for paths
    bool
        matches_by_position; // inputs and outputs are parameters of a function, whose names mean nothing to its callers
} DiffOptions;

// Both campaigns have the same options but for their files. The result lives as long as the new one's arena.
// NULL if an error was reported.
const Comparison *diff_versions(Campaign *old, Campaign *new, const DiffOptions *options, Diagnostics *diagnostics);
