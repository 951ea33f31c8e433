// One machine's share of a suite, and how the shares are joined.
//
// A suite is a row of *pieces*: each root, and each child of a root with all below it. A shard holds some pieces whole,
// and the roots above them. It is a suite in its own right, with a *slip* that says where its pieces belong and keeps
// what a saved suite would lose.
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
} Slip;

// The part of `whole`, a report of `campaign`, that falls to the campaign's shard. The rest of it is undecided.
const Suite *shard_cut(const Campaign *campaign, const Suite *whole, const char *options, Arena *arena);

// The suite that a single run would have given. It lives in the arena of `diagnostics`. NULL if an error was reported.
const Suite *shards_merge(const Strings *paths, Diagnostics *diagnostics);

// Where each piece of a suite starts among its classes, and then the number of classes.
Indices suite_pieces(const Suite *suite, Arena *arena);

// The text for Suite.slip.
const char *slip_write(const Slip *slip, const Suite *suite, Arena *arena);

// Reads the slip of a loaded suite, and gives the suite back what it had lost. False if the two do not fit.
bool slip_read(Suite *suite, Slip *slip, Arena *arena);
