// Threads whose stacks are large enough for the recursive walks over syntax, terms and values.
#pragma once

#include <pthread.h>
#include <stdbool.h>

// False if the system allows no more.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

// The processors that this process may use.
size_t thread_cores(void);
