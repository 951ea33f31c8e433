// What must not outlast a command that is abandoned: unfinished files, and child processes. Any thread may use these.
#pragma once

#include <stdbool.h>

typedef enum { LEFTOVER_FILE = 1 << 0, LEFTOVER_PROCESS = 1 << 1 } LeftoverKind;

typedef struct Leftover {
    LeftoverKind kind;
    void (*remove)(const void *resource); // may run on another thread, while the owner still works
    const void *resource;
    struct Leftover *next;
} Leftover;

// It must stay where it is until it is withdrawn or cleared.
void leftover_enter(Leftover *leftover);

// Does nothing if it was never entered, or has been cleared.
void leftover_withdraw(const Leftover *leftover);

// Removes the leftovers of these `kinds`, a bit set of LeftoverKind.
void leftovers_clear(unsigned kinds);

// Whether a file is unfinished. A signal handler may ask.
bool leftovers_have_file(void);
