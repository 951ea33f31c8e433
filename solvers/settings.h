// The side of Solvers that portfolios see.
#pragma once

#include "solvers/program.h"
#include "solvers/solvers.h"
#include "solvers/statistics.h"
#include "support/guard.h"

// SolverOptions, checked.
typedef struct {
    VEC(const Program *) programs; // in order of preference
    size_t searchers;              // how many of them decide templates; a further one only cross-checks
    bool uses_enumerator;
    bool uses_analysis;
    bool solvers_may_prove; // the enumerator too
    bool cross_check;
    double timeout; // never 0
    const char *dump_directory;
    const Guard *guard; // for the files in it
} Settings;

typedef enum {
    TROUBLE_CRASH,
    TROUBLE_ERROR,
    TROUBLE_MALFORMED,
    TROUBLE_SILENCE,
    TROUBLE_UNCONFIRMED,
    TROUBLE_DISAGREEMENT,
    TROUBLE_DUMP,
    TROUBLE_KINDS,
} TroubleKind;

const Settings *solvers_settings(const Solvers *solvers);

// Keeps a copy of the first message of each kind about each program. `program` is a position in Settings.programs,
// or their count for a trouble that concerns none.
void solvers_note_trouble(Solvers *solvers, size_t program, TroubleKind kind, const char *message);

void solvers_add_statistics(Solvers *solvers, const Statistics *statistics);
