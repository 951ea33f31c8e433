// --shard and `ttf merge`.
#pragma once

#include "cli/options.h"
#include "support/exit_status.h"

// Whether a shard can be written as the options ask. It warns of one that cannot be merged.
bool shard_is_writable(const Options *options, Diagnostics *diagnostics);

// `suite` itself without --shard, or if it is NULL.
const Suite *shard_taken(const Campaign *campaign, const Suite *suite, const Options *options, Arena *arena);

ExitStatus run_merge(const Options *options, Diagnostics *diagnostics);
