#include "scheduler.h"

static int *slot(Queue *queue, int place) {
    return &queue->slots[(queue->first + place) % QUEUE_SIZE];
}

static void push(Queue *queue, int process) {
    *slot(queue, queue->count) = process;
    queue->count++;
}

static int pop(Queue *queue) {
    const int process = *slot(queue, 0);
    queue->first = (queue->first + 1) % QUEUE_SIZE;
    queue->count--;
    return process;
}

// Its place, or -1.
static int find(Queue *queue, int process) {
    for (int i = 0; i < queue->count; i++) {
        if (*slot(queue, i) == process) {
            return i;
        }
    }
    return -1;
}

static bool withdraw(Queue *queue, int process) {
    const int place = find(queue, process);
    if (place < 0) {
        return false;
    }
    for (int i = place + 1; i < queue->count; i++) {
        *slot(queue, i - 1) = *slot(queue, i);
    }
    queue->count--;
    return true;
}

static bool is_in_use(Scheduler *scheduler, int process) {
    if (process == scheduler->idle || process == scheduler->running) {
        return true;
    }
    return find(&scheduler->ready, process) >= 0 || find(&scheduler->blocked, process) >= 0;
}

int scheduler_spawn(Scheduler *scheduler) {
    int process = 1;
    while (is_in_use(scheduler, process)) {
        process++;
    }
    push(&scheduler->ready, process);
    return process;
}

bool scheduler_kill(Scheduler *scheduler, int process) {
    if (process == scheduler->idle) {
        return false;
    }
    if (process == scheduler->running) {
        scheduler->running = scheduler->idle;
    } else if (!withdraw(&scheduler->ready, process)) {
        withdraw(&scheduler->blocked, process);
    }
    return true;
}

void scheduler_tick(Scheduler *scheduler) {
    if (scheduler->ready.count == 0) {
        return;
    }
    if (scheduler->running != scheduler->idle) {
        push(&scheduler->ready, scheduler->running);
    }
    scheduler->running = pop(&scheduler->ready);
}

bool scheduler_block(Scheduler *scheduler) {
    if (scheduler->running == scheduler->idle) {
        return false;
    }
    push(&scheduler->blocked, scheduler->running);
    scheduler->running = scheduler->idle;
    return true;
}

void scheduler_wake(Scheduler *scheduler, int process) {
    if (withdraw(&scheduler->blocked, process)) {
        push(&scheduler->ready, process);
    }
}
