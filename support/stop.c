// Each thread keeps the place to jump to. The level is global, since a stop point is handed no context.
#include "support/stop.h"

#include <assert.h>
#include <setjmp.h>
#include <stddef.h>

typedef struct StopTarget {
    StopLevel level;
    jmp_buf escape;
} StopTarget;

_Atomic(StopLevel) stop_level;
static _Thread_local StopTarget *innermost;
static atomic_bool has_jumped;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// What an abandoned attempt had allocated is lost by design.
int __lsan_is_turned_off(void) {
    return has_jumped;
}
#endif

bool stop_attempt(StopLevel level, void (*work)(void *context), void *context) {
    assert(level != STOP_NOTHING);
    if (stop_level >= level) {
        return false;
    }
    StopTarget *const outer = innermost;
    StopTarget target;
    target.level = level;
    if (setjmp(target.escape)) {
        innermost = outer;
        return false;
    }
    innermost = &target;
    work(context);
    innermost = outer;
    return true;
}

StopTarget *stop_suspend(void) {
    StopTarget *suspended = innermost;
    innermost = NULL;
    return suspended;
}

void stop_resume(StopTarget *const *suspended) {
    innermost = *suspended;
}

void stop_if_due(void) {
    if (innermost && stop_level >= innermost->level) {
        has_jumped = true;
        longjmp(innermost->escape, 1);
    }
}
