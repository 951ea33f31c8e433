// One list for the process, since the watch that ends it is handed no context.
#include "support/leftovers.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Leftover *first;
static atomic_int files;

void leftover_enter(Leftover *leftover) {
    pthread_mutex_lock(&lock);
    leftover->next = first;
    first = leftover;
    files += leftover->kind == LEFTOVER_FILE;
    pthread_mutex_unlock(&lock);
}

void leftover_withdraw(const Leftover *leftover) {
    pthread_mutex_lock(&lock);
    Leftover **link = &first;
    while (*link && *link != leftover) {
        link = &(*link)->next;
    }
    if (*link) {
        *link = leftover->next;
        files -= leftover->kind == LEFTOVER_FILE;
    }
    pthread_mutex_unlock(&lock);
}

void leftovers_clear(unsigned kinds) {
    pthread_mutex_lock(&lock);
    for (Leftover **link = &first; *link;) {
        const Leftover *leftover = *link;
        if (leftover->kind & kinds) {
            *link = leftover->next;
            leftover->remove(leftover->resource);
            files -= leftover->kind == LEFTOVER_FILE;
        } else {
            link = &(*link)->next;
        }
    }
    pthread_mutex_unlock(&lock);
}

bool leftovers_have_file(void) {
    return files > 0;
}
