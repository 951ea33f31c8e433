// A portfolio with a specification to try it on.
#pragma once

#include "solvers/portfolio.h"
#include "tests/fixture/schemas.h"

typedef struct {
    Arena *arena;
    Theory *theory;
    Solvers *solvers;
    Portfolio *portfolio;
    Request request;
} Desk;

// It is closed when `arena` is freed. The specification has given sets A and B, and `paragraphs`.
Desk *desk_open(Arena *arena, SolverOptions options, const char *paragraphs);

// Decides `[ declarations | predicate ]`.
Verdict desk_decide(Desk *desk, const char *declarations, const char *predicate);

// The conjuncts, with " ; " between them.
const char *desk_conjuncts(const Desk *desk, const Conjuncts *conjuncts);

const char *desk_value(const Desk *desk, Verdict verdict, const char *name);

// The troubles that were not yet reported.
const char *desk_troubles(Desk *desk);

// Closes the portfolio.
const char *desk_statistics(Desk *desk);

// A new directory, removed with its files when `arena` is freed.
const char *temporary_directory(Arena *arena);
