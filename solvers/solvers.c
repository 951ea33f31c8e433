// Checks the options, and gathers what the threads report behind one lock.
#include "solvers/settings.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/map.h"
#include "support/process.h"

enum { DEFAULT_TIMEOUT = 10 };

static const char enumerator_name[] = "enum";
static const Span nowhere;

typedef struct {
    const char *message; // NULL if there was none
    bool is_reported;
} Trouble;

struct Solvers {
    Settings settings;
    pthread_mutex_t lock; // for all below
    Arena *arena;
    Statistics statistics;
    Trouble (*troubles)[TROUBLE_KINDS]; // for each program, and for none
};

static void choose_command(Settings *settings, const char *text, Arena *arena, Diagnostics *diagnostics) {
    Strings command = {0};
    if (!command_split(text, arena, &command) || !command.count) {
        report_error(diagnostics, nowhere,
                     "--solver-command needs a program and its arguments, with all quotes closed");
        return;
    }
    const Program *program = program_of_command(&command, arena);
    if (program) {
        VEC_PUSH(arena, &settings->programs, program);
    } else {
        report_error(diagnostics, nowhere, "the solver '%s' is not an executable file%s", command.items[0],
                     strchr(command.items[0], '/') ? "" : " on PATH");
    }
}

static void choose_installed(Settings *settings, Arena *arena) {
    for (size_t i = 0; protocol_at(i); i++) {
        const Program *program = program_of_protocol(protocol_at(i), arena);
        if (program) {
            VEC_PUSH(arena, &settings->programs, program);
        }
    }
    settings->uses_enumerator = true;
}

static void choose_protocol(Settings *settings, const Protocol *protocol, Arena *arena, Diagnostics *diagnostics) {
    const Program *program = program_of_protocol(protocol, arena);
    if (program) {
        VEC_PUSH(arena, &settings->programs, program);
    } else {
        report_error(diagnostics, nowhere, "the solver %s is not on PATH", protocol->name);
        report_note(diagnostics, nowhere, "install it (on Debian: apt install %s), or leave it out of --solver",
                    protocol->name);
    }
}

static void choose_name(Settings *settings, const char *name, Arena *arena, Diagnostics *diagnostics) {
    Text known = {.arena = arena};
    for (size_t i = 0; protocol_at(i); i++) {
        if (string_equal(name, protocol_at(i)->name)) {
            choose_protocol(settings, protocol_at(i), arena, diagnostics);
            return;
        }
        text_printf(&known, "%s, ", protocol_at(i)->name);
    }
    if (string_equal(name, enumerator_name)) {
        settings->uses_enumerator = true;
    } else {
        report_error(diagnostics, nowhere, "there is no solver called '%s'", name);
        report_note(diagnostics, nowhere, "--solver takes some of %s%s; --solver-command takes any other",
                    text_string(&known), enumerator_name);
    }
}

static void choose_names(Settings *settings, const char *names, Arena *arena, Diagnostics *diagnostics) {
    Map seen = {0};
    for (const char *next = names; next;) {
        const size_t length = strcspn(next, ",");
        const char *name = arena_substring(arena, next, length);
        if (!map_get_name(&seen, name)) {
            map_put_name(arena, &seen, name, name);
            choose_name(settings, name, arena, diagnostics);
        }
        next = next[length] ? next + length + 1 : NULL;
    }
}

// A cross-check of one solver, or of the enumerator, borrows the first other solver that is installed.
static void choose_cross_checker(Settings *settings, Arena *arena, Diagnostics *diagnostics) {
    const Program *only = settings->searchers ? settings->programs.items[0] : NULL;
    for (size_t i = 0; protocol_at(i); i++) {
        const Program *program = program_of_protocol(protocol_at(i), arena);
        if (program && (!only || only->protocol != program->protocol)) {
            VEC_PUSH(arena, &settings->programs, program);
            return;
        }
    }
    report_error(diagnostics, nowhere, "--cross-check needs %s SMT solver, but none is on PATH",
                 only ? "a second" : "an");
}

static void choose_pruning(Settings *settings, const char *prune, Diagnostics *diagnostics) {
    const bool both = !prune || string_equal(prune, "both");
    settings->uses_analysis = both || string_equal(prune, "analysis");
    settings->solvers_may_prove = both || string_equal(prune, "solver");
    if (!settings->uses_analysis && !settings->solvers_may_prove) {
        report_error(diagnostics, nowhere, "--prune takes analysis, solver or both, not '%s'", prune);
    }
}

static void prepare_directory(const char *path, Arena *arena, Diagnostics *diagnostics) {
    if ((mkdir(path, 0777) != 0 && errno != EEXIST) || access(string_format(arena, "%s/.", path), W_OK) != 0) {
        report_error(diagnostics, nowhere, "cannot write queries to '%s': %s", path, strerror(errno));
    }
}

static void release(void *resource) {
    Solvers *solvers = resource;
    pthread_mutex_destroy(&solvers->lock);
    arena_free(solvers->arena);
}

Solvers *solvers_find(SolverOptions options, Arena *arena, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Settings settings = {
        .cross_check = options.cross_check,
        .timeout = options.timeout > 0 ? options.timeout : DEFAULT_TIMEOUT,
        .dump_directory = options.dump_directory ? arena_string(arena, options.dump_directory) : NULL,
        .guard = diagnostics->guard,
    };
    if (options.command) {
        choose_command(&settings, options.command, arena, diagnostics);
    }
    if (options.names) {
        choose_names(&settings, options.names, arena, diagnostics);
    } else if (!options.command) {
        choose_installed(&settings, arena);
    }
    choose_pruning(&settings, options.prune, diagnostics);
    settings.searchers = settings.programs.count;
    if (diagnostics->errors == errors && options.cross_check && settings.searchers < 2) {
        choose_cross_checker(&settings, arena, diagnostics);
    }
    if (diagnostics->errors == errors && options.dump_directory) {
        prepare_directory(options.dump_directory, arena, diagnostics);
    }
    if (diagnostics->errors > errors) {
        return NULL;
    }
    Solvers *solvers = NEW(arena, Solvers);
    solvers->settings = settings;
    pthread_mutex_init(&solvers->lock, NULL);
    solvers->arena = arena_new();
    solvers->statistics.arena = solvers->arena;
    solvers->troubles = arena_alloc(arena, settings.programs.count + 1, sizeof *solvers->troubles);
    arena_on_free(arena, release, solvers);
    return solvers;
}

const Settings *solvers_settings(const Solvers *solvers) {
    return &solvers->settings;
}

void solvers_note_trouble(Solvers *solvers, size_t program, TroubleKind kind, const char *message) {
    UNSTOPPABLE;
    pthread_mutex_lock(&solvers->lock);
    Trouble *trouble = &solvers->troubles[program][kind];
    if (!trouble->message) {
        trouble->message = arena_string(solvers->arena, message);
    }
    pthread_mutex_unlock(&solvers->lock);
}

void solvers_report_troubles(Solvers *solvers, Diagnostics *diagnostics) {
    UNSTOPPABLE;
    pthread_mutex_lock(&solvers->lock);
    for (size_t program = 0; program <= solvers->settings.programs.count; program++) {
        for (size_t kind = 0; kind < TROUBLE_KINDS; kind++) {
            Trouble *trouble = &solvers->troubles[program][kind];
            if (trouble->message && !trouble->is_reported) {
                (kind >= TROUBLE_DISAGREEMENT ? report_error : report_warning)(diagnostics, nowhere, "%s",
                                                                               trouble->message);
                trouble->is_reported = true;
            }
        }
    }
    pthread_mutex_unlock(&solvers->lock);
}

void solvers_add_statistics(Solvers *solvers, const Statistics *statistics) {
    UNSTOPPABLE;
    pthread_mutex_lock(&solvers->lock);
    statistics_add(&solvers->statistics, statistics);
    pthread_mutex_unlock(&solvers->lock);
}

void solvers_note_time(Solvers *solvers, const char *phase, double start) {
    UNSTOPPABLE;
    pthread_mutex_lock(&solvers->lock);
    statistics_time(&solvers->statistics, phase, start);
    pthread_mutex_unlock(&solvers->lock);
}

void solvers_print_statistics(Solvers *solvers, Text *out) {
    UNSTOPPABLE;
    pthread_mutex_lock(&solvers->lock);
    statistics_print(&solvers->statistics, out);
    pthread_mutex_unlock(&solvers->lock);
}
