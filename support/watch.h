// Holds a command to its deadline. Once that has passed, the command gets, one after the other:
//
//     0.1 s   to end by itself; then its phases are abandoned (stop.h)
//     0.5 s   to report what is finished; then it is abandoned as a whole
//     0.2 s   to reach a stop point; then the process ends with status 3
//
// Time spent waiting for a core does not count, so a busy machine loses no results. One watch may run at a time.
#pragma once

#include "support/deadline.h"

typedef struct {
    Deadline deadline;
    bool spares_process; // the last step is left out
} Watch;

// The error for an abandoned command, from its deadline_cause.
#define WATCH_ABANDONED "%s, so the command was not finished"

// False if `command` was abandoned. The outputs that it had open are then discarded.
bool watch_run(Watch watch, void (*command)(void *context), void *context);

typedef enum {
    ACTIVITY_WORKING,
    ACTIVITY_REPORTING, // it may take a tenth of the command's time so far, since a long run has much to lose
    ACTIVITY_WAITING,   // for the user, or for the disk to finish a file; this time does not count
} Activity;

// Says what the command does from now on, and gives what it did before.
Activity watch_note(Activity activity);
