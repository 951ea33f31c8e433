// Divides the work below the DNF classes into chunks, which machines can take without hearing from each other.
//
// A chunk is a run of whole DNF subtrees, or of schemas, and follows from the trees alone. No unit of work holds tasks
// of two chunks, so a chunk comes out the same whichever others are worked on. All other work is common to every shard.
#pragma once

#include "campaign/work.h"

// The tasks that are this campaign's to do, chunk by chunk. `unit_ends` is for their Job.
Tasks chunks_arrange(const Campaign *campaign, const Tasks *tasks, Indices *unit_ends, Arena *arena);

// For each DNF class or schema that is in a chunk, from its name to the index of its shard, a size_t.
Map chunks_shards(const Campaign *campaign, Arena *arena);
