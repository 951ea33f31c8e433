// Gives values to all the variables of a template: those that are assigned, and the rest by search.
#pragma once

#include "zeval/search/search.h"

typedef struct Completion Completion;

struct Completion {
    Evaluator *e;
    const Template *template;
    Map assigned; // symbol -> the term for its value

    // As in Search.
    size_t width;
    size_t samples;
    size_t first_attempt;

    // Whether the conjuncts that need no search are left to `visit`, and any conjunct may be beyond telling.
    // Otherwise only an axiom about defined constants may.
    bool is_lenient;

    // Called with every variable bound. Returns whether to stop.
    bool (*visit)(Completion *completion);
    void *context;

    // Results, as in Search. `failed` is NULL if an assigned term has no value.
    bool is_partial;
    Cause cause;
    Map culprits;
    const Conjunct *failed;
    Belief failure;
    Cause failure_cause;
};

// Tells the evaluator of the template's terms and definitions. Call it first, once for the evaluator.
void admit_template(Evaluator *e, const Template *template);

// Returns whether the search stopped before its end.
bool complete(Completion *completion);

// Whether an axiom holds because a constant has its definition as its value.
bool holds_by_construction(const Template *template, const Conjunct *conjunct);
