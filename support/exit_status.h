// How a run of the program ended.
#pragma once

typedef enum {
    EXIT_DECIDED = 0,
    EXIT_FINDING = 1,
    EXIT_UNUSABLE = 2, // the input, the options or the environment
    EXIT_UNKNOWN = 3,
} ExitStatus;
