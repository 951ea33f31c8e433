// What the program passes to a front end that reads commands: its streams, and the options that it was started with.
#pragma once

#include "campaign/campaign.h"
#include "export/format.h"

typedef struct {
    FILE *in;
    FILE *out;
    FILE *err;
    const char *script; // the file to read commands from, or NULL for `in`

    // The solvers, limits, threads and progress bar for each campaign. A front end adds the files and the deadline.
    CampaignOptions options;
    double time_limit; // seconds for one command; 0 for no limit
    bool allows_unknown;
    Guard *guard; // lasts for all the commands

    // The colour and width that suit a stream at this moment.
    Look (*look)(FILE *stream, Markup markup);

    // Takes the progress bar off the screen and starts its clock again. It takes the context of `options.observer`.
    void (*end_progress)(void *context);
} Console;
