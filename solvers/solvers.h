// The methods that the user chose, and what all threads have to say about them afterwards.
#pragma once

#include "support/diagnostics.h"

// The options as the user wrote them. A zeroed SolverOptions gives the defaults.
typedef struct {
    // --solver: some of z3, cvc5 and enum, with commas, in order of preference; the enumerator always comes last.
    // By default those on PATH and the enumerator; with a `command`, that alone.
    const char *names;

    // --solver-command: a program and its arguments, split at spaces outside quotes, that speaks SMT-LIB 2 on its
    // standard input and output. It comes before the named solvers.
    const char *command;

    // --prune: what may prove a template empty: analysis, solver or both (the default).
    const char *prune;

    // --timeout, or 0. The resource limits of the last attempts grow with it. Deadlines come with each request.
    double timeout;

    bool cross_check;           // --cross-check: a second solver confirms each proof
    const char *dump_directory; // --dump-smt: gets each query as NAME.NUMBER.ENCODING.smt2; made if it is missing
} SolverOptions;

// Any thread may use it.
typedef struct Solvers Solvers;

// Checks the options and finds the programs, but starts none. NULL if an error was reported.
Solvers *solvers_find(SolverOptions options, Arena *arena, Diagnostics *diagnostics);

// Reports the troubles that no earlier call has: each kind once for each solver, in a fixed order. A solver that
// crashed, hung or gave a malformed reply is a warning, since the verdicts stay right. A cross-check that disagreed,
// and a query that could not be dumped, are errors.
void solvers_report_troubles(Solvers *solvers, Diagnostics *diagnostics);

// For --stats: counts the time since `start`, by clock_seconds, for a phase that is no portfolio's.
void solvers_note_time(Solvers *solvers, const char *phase, double start);

// For --stats: a table of where the time went and what decided how many, over the portfolios closed so far.
void solvers_print_statistics(Solvers *solvers, Text *out);
