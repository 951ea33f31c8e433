// The specifications that --each finds, and where their results go.
#pragma once

#include "support/diagnostics.h"

typedef struct {
    const char *input;
    const char *output; // NULL if there is no output folder
} FileJob;

typedef VEC(FileJob) FileJobs;

// One for each file among the operands, and for each specification at any depth in a folder among them, in a fixed
// order. Its output has the same place in `output_folder` (may be NULL), which is made, and `ending` for its own.
// None if an error was reported.
FileJobs file_jobs_list(const Strings *operands, const char *output_folder, const char *ending,
                        Diagnostics *diagnostics);

// Makes the folders that lead to `path`. False if an error was reported.
bool folders_make(const char *path, Diagnostics *diagnostics);
