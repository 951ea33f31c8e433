// Shards: the parts of a suite that separate machines generate, and how they are merged.
//
// A suite is a list of *pieces*: each root, and each child of a root with all below it. A shard holds some pieces
// whole, and the roots above them. It is a suite in its own right, with a *shard record* that says where its pieces
// belong and holds what a saved suite would lose.
#pragma once

#include "campaign/campaign.h"

// What must be the same for all shards of a run.
typedef struct {
    const char *version;       // of ttf
    const char *specification; // a digest of its text
    const char *options;       // those that bear on the results
    const char *plan;          // a digest of the constants and classes, which every shard works out for itself
} Provenance;

typedef struct {
    Shard shard;
    Provenance provenance;
    size_t pieces;  // in the whole suite
    Indices places; // of the shard's own among them
} ShardRecord;

// The part of `whole`, a report of `campaign`, that belongs to the campaign's shard. The rest of it is undecided.
const Suite *shard_cut(const Campaign *campaign, const Suite *whole, const char *options, Arena *arena);

// The suite that a single run would have given. It lives in the arena of `diagnostics`. NULL if an error was reported.
const Suite *shards_merge(const Strings *paths, Diagnostics *diagnostics);

// Where each piece of a suite starts among its classes, and then the number of classes.
Indices suite_pieces(const Suite *suite, Arena *arena);

// The text for Suite.shard_record.
const char *shard_record_write(const ShardRecord *record, const Suite *suite, Arena *arena);

// Reads the shard record of a loaded suite, and gives the suite back what it had lost. False if the record does not
// match the suite.
bool shard_record_read(Suite *suite, ShardRecord *record, Arena *arena);
