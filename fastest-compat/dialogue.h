// What all commands share: their state, their messages and their options.
#pragma once

#include "fastest-compat/model.h"
#include "fastest-compat/spf.h"
#include "repl/shell.h"
#include "support/file.h"

// Call.state
typedef struct {
    Limits limits;
    SpfTable partitions;
    FastestModel *model; // NULL while no specification is loaded
    bool has_unknown;    // genalltca has failed on a class
} Fastest;

static inline Fastest *fastest_of(const Call *call) {
    return call->state;
}

// Writes one line.
PRINTF_LIKE(2, 3) void say(Call *call, const char *format, ...);

// Writes one line that Fastest does not have, or that differs between runs, to the error stream.
PRINTF_LIKE(2, 3) void remark(Call *call, const char *format, ...);

// Writes the diagnostics so far and one line, and makes the command a failure.
PRINTF_LIKE(2, 3) void refuse(Call *call, const char *format, ...);
void refuse_parameters(Call *call);

// These refuse the command where they return NULL, false, or a site without a design.
FastestModel *require_model(Call *call);
FastestModel *require_model_alone(Call *call); // for a command that takes no arguments
TreeSite require_site(Call *call, Span name);
TreeSite require_class(Call *call, Span name);

// The options of the show commands. A command takes some of -o FILE, -p OP, -u [N] and -x, and --force.
typedef struct {
    const char *path;
    const Design *only;
    bool unfolds;
    size_t levels; // SIZE_MAX for all
    bool shows_pruned;
} ShowOptions;

// `letters` are those allowed: u takes a number, and U is a -u that takes none.
bool show_options_read(Call *call, Span words, const char *letters, ShowOptions *options);

// The stream of -o, or else the console's.
bool show_open(Call *call, const ShowOptions *options, Content content, Output *output);
void show_close(Call *call, Output *output);

// The operations that have a tree and that the options ask for.
Designs shown_designs(const FastestModel *model, const ShowOptions *options, Arena *arena);
