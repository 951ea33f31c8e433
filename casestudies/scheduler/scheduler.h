// The scheduler of scheduler.tex. Processes are positive numbers.
#pragma once

#include <stdbool.h>

enum { QUEUE_SIZE = 64 };

// A ring: item i is in slot (first + i) % QUEUE_SIZE.
typedef struct {
    int slots[QUEUE_SIZE];
    int first;
    int count;
} Queue;

typedef struct {
    int idle;
    int running;
    Queue ready;
    Queue blocked;
} Scheduler;

// The callers see to it that there are never more than QUEUE_SIZE processes.
int scheduler_spawn(Scheduler *scheduler);
void scheduler_tick(Scheduler *scheduler);
void scheduler_wake(Scheduler *scheduler, int process);

// These two refuse the idle process, and return false.
bool scheduler_kill(Scheduler *scheduler, int process);
bool scheduler_block(Scheduler *scheduler);
