// Abandons work that runs on past its deadline, wherever it is.
//
// Work that polls its Deadline ends in good order. For all other work, a watch (watch.h) raises the stop level, and the
// thread then jumps out of its innermost stop_attempt at the next stop point. Each allocation, use of a map, write to a
// text and FOR_EACH is a stop point, so a loop needs no check of its own.
//
// Arenas, vectors, maps, texts and tables of terms are whole after a jump. Anything else that outlasts an attempt must
// be rewound by its caller, or changed only where UNSTOPPABLE. The attempt's own scratch arenas are never freed.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
    STOP_NOTHING,
    STOP_PHASE,   // work whose caller goes on to report what is finished
    STOP_COMMAND, // that report too
} StopLevel;

// Runs `work`. False if the stop level reached `level` first: it was then abandoned, or never started.
bool stop_attempt(StopLevel level, void (*work)(void *context), void *context);

// No stop point acts from here to the end of the block, except within a further attempt.
#define UNSTOPPABLE __attribute__((cleanup(stop_resume), unused)) struct StopTarget *const suspended_ = stop_suspend()

// Only the watch sets it.
extern _Atomic(StopLevel) stop_level;

struct StopTarget *stop_suspend(void);
void stop_resume(struct StopTarget *const *suspended);
void stop_if_due(void);

static inline void stop_point(void) {
    if (__builtin_expect(atomic_load_explicit(&stop_level, memory_order_relaxed) != STOP_NOTHING, 0)) {
        stop_if_due();
    }
}
