// Waits for input and for the terminal's signals at once, whichever thread those reach.
//
// Signals belong to the process, so one keyboard may be open at a time.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
    KEYBOARD_READY, // a read will not block
    KEYBOARD_INTERRUPTED,
    KEYBOARD_RESIZED,
    KEYBOARD_RESUMED, // after Ctrl-Z
} KeyboardEvent;

// From now on Ctrl-C and SIGTERM only set the flag. NULL, with errno set, if the system refuses.
const atomic_bool *keyboard_open(void);
void keyboard_close(void);

// Whether SIGTERM has come. keyboard_forget does not clear this.
bool keyboard_is_terminated(void);

// Clears the flag, and forgets the signals so far.
void keyboard_forget(void);

KeyboardEvent keyboard_wait(int input);
