// What the parts of a portfolio share: its solvers with their state of health, and the request in hand.
#pragma once

#include "embed/embed.h"
#include "solvers/portfolio.h"
#include "solvers/session.h"
#include "solvers/settings.h"

// One SMT solver.
typedef struct {
    const Program *program;
    Session *session;
    size_t failures;    // during this request
    size_t silences;    // in a row, over all requests
    size_t rest;        // how many requests it still sits out
    bool is_referee;    // it only cross-checks
    bool has_answered;  // any query at all
    bool is_broken;     // it failed its greeting, so it is not asked again
    const char *excuse; // its last failure
} Seat;

// Why a template may stay unknown, the most telling first.
typedef enum { CAUSE_TIME, CAUSE_FAILURE, CAUSE_GAP, CAUSE_JUDGE, CAUSE_LIMIT, CAUSE_BOUND, CAUSE_KINDS } CauseKind;

typedef struct {
    // For the portfolio's lifetime.
    Solvers *solvers;
    const Settings *settings;
    VEC(Seat) seats;
    Statistics statistics;

    // For a unit of work.
    Terms *terms;
    size_t questions;

    // For a request.
    Request request;
    Arena *arena;
    const char *causes[CAUSE_KINDS]; // the first of each kind
    size_t script_bytes;             // of its questions so far, as a repeatable measure of its work
    size_t setbacks;                 // queries that were too large, or on which a solver gave up
    bool hit_deadline;
    bool is_glance; // see portfolio_glance
} Inquiry;

// It ends, with its processes, when `arena` is freed.
void inquiry_open(Inquiry *inquiry, Solvers *solvers, Arena *arena);
void inquiry_begin_unit(Inquiry *inquiry, Terms *terms);
void inquiry_begin_request(Inquiry *inquiry, Request request);

// Notes it as a cause, if so.
bool inquiry_is_late(Inquiry *inquiry);
PRINTF_LIKE(3, 4) void inquiry_note(Inquiry *inquiry, CauseKind cause, const char *format, ...);

// The causes that were noted, in the arena of the terms.
const char *inquiry_reason(const Inquiry *inquiry);

bool seat_is_available(const Seat *seat);

// The first of the available solvers that have failed least during this request, or NULL. Never the referee.
Seat *inquiry_best_seat(const Inquiry *inquiry);

// A template in one encoding.
typedef struct {
    Encoding encoding;
    const char *name; // of the encoding
    Query query;
    size_t number;
    Arena *arena;
} Question;

// The caller frees its arena.
Question inquiry_pose(Inquiry *inquiry, const Template *template, Encoding encoding);

// The assumptions that switch on all its conjuncts.
Strings question_selectors(const Question *question);

typedef struct {
    double seconds; // roughly; it becomes a count of resources, and grows with the size of the query
    bool is_alone;  // in a solver that was reset for this query: slower, but stronger
} Effort;

// Loads a question that has a script, and checks it. The calls below then refer to it, until one fails.
Answer inquiry_ask(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions, Effort effort);

Answer inquiry_ask_again(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions,
                         Effort effort);

// After `answer`, sat or unknown: a value for each of the query's unknowns, or NULL.
const Integer *inquiry_model(Inquiry *inquiry, Seat *seat, const Question *question, Answer answer);

// After unsat: whether each assumption was needed, or NULL.
const bool *inquiry_core(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions);
