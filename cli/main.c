// Prepares the process, and runs the command on a thread with a large stack.
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "campaign/thread.h"
#include "cli/commands.h"

typedef struct {
    Strings words;
    ExitStatus status;
} Invocation;

// A closed standard stream would lend its number to a solver's pipe. Its stand-in refuses to be written.
static void hold_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) {
            return;
        }
    }
}

static void *run(void *argument) {
    Invocation *invocation = argument;
    invocation->status = commands_run(&invocation->words);
    return NULL;
}

int main(int count, char **words) {
    hold_standard_streams();
    // A write that fails is then an error with a message, and not a sudden death.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // If it stayed ignored, the system would discard how each child ended.
    signal(SIGCHLD, SIG_DFL);
    Invocation invocation = {.words = {.items = (const char **)words + 1, .count = count > 0 ? (size_t)count - 1 : 0}};
    pthread_t thread;
    if (!thread_start(&thread, run, &invocation)) {
        fputs("ttf: error: the system has no room for another thread\n", stderr);
        return EXIT_UNUSABLE;
    }
    pthread_join(thread, NULL);
    return (int)invocation.status;
}
