// From template to verdict, by the value analysis, SMT solvers and finite enumeration in turn.
//
//     Solvers *solvers = solvers_find(options, arena, diagnostics);   // once; shared by all threads
//     Portfolio *portfolio = portfolio_open(solvers);                 // in each thread
//     portfolio_begin(portfolio, terms);                              // for each unit of work
//     Verdict verdict = portfolio_decide(portfolio, template, (Request){.name = name, .deadline = deadline});
//     portfolio_close(portfolio);
//     solvers_report_troubles(solvers, diagnostics);
#pragma once

#include "solvers/solvers.h"
#include "zeval/witness.h"

// The verdict on one test template.
//
// A covered verdict always carries a binding that the evaluator has accepted.
// An infeasible one always names what proved it. The portfolio never answers STATUS_PRUNED.
typedef struct {
    Status status;
    const Witness *witness; // covered only
    Conjuncts clash;        // infeasible only: conjuncts of the template, in its order, that cannot all be true
    const char *method;     // what decided it: a solver's name, "analysis" or "enumeration"
    const char *reason;     // unknown only: which limit, or which construct at which line
    bool hit_deadline;      // a wall-clock limit fired, so another run may differ
} Verdict;

typedef struct {
    // What its files under --dump-smt are called, such as the class's name. No two units may use the same one.
    const char *name;
    Deadline deadline;

    // Only the status matters. The clash need not be minimal, nor the witness a good test.
    bool is_quick;

    // Any witness will do, as where the caller goes on to improve its values. The searches that need no solver then
    // come first, and a solver is asked for its preferences only past TUNE_IMPROVED_CONJUNCTS.
    bool is_draft;

    // "Unknown" will do. The search ends once two queries have been too much for the embedding or for a solver.
    bool is_brief;
} Request;

// One thread's solvers. Its processes start when they are first needed, and end when it is closed or when that
// thread ends. So only the thread that opened it may use it.
typedef struct Portfolio Portfolio;

Portfolio *portfolio_open(Solvers *solvers);

// Also adds its statistics to those of its Solvers.
void portfolio_close(Portfolio *portfolio);

// Starts a unit of work: resets the solvers and forgets all that was learnt. From here on, verdicts depend only on
// the templates of this unit and their order. They live in the arena of `terms`, which must outlast the unit.
// A reset costs as much as some 20 easy templates, so a unit should not be tiny.
void portfolio_begin(Portfolio *portfolio, Terms *terms);

Verdict portfolio_decide(Portfolio *portfolio, const Template *template, Request request);

// Tries only the cheap methods, for a witness that is useful but not needed.
Verdict portfolio_cheap_search(Portfolio *portfolio, const Template *template, Request request);

// The witness of `template`, without those of its assumed axioms that the solvers prove of it.
const Witness *portfolio_confirm(Portfolio *portfolio, const Template *template, const Witness *witness,
                                 Request request);

// See confirm_parts. The witness is one of the template of finite parts that `template` has.
const Witness *portfolio_confirm_parts(Portfolio *portfolio, const Template *template, const Witness *witness,
                                       Request request);

// Whether any SMT solver is installed, chosen and working.
bool portfolio_has_solver(const Portfolio *portfolio);

// Adds the values and carriers of a witness, where the candidate has none yet. A carrier takes the larger size.
void candidate_extend(Candidate *candidate, const Witness *witness, Arena *arena);

// For a template that `verdict` found infeasible: whether it is empty only through undefinedness, so that some
// values for the partial terms outside their domains would seem to satisfy it. False when that cannot be told.
// It costs nothing if the clash has no partial term.
bool portfolio_blames_undefinedness(Portfolio *portfolio, const Template *template, const Verdict *verdict,
                                    Request request);
