// Puts questions to a campaign's solvers one after another, where each follows from the answers before it.
#pragma once

#include "campaign/work.h"

typedef struct {
    Campaign *campaign; // for its solvers and its limits
    Theory *theory;     // that of the questions, which need not be the campaign's
    Terms *terms;
    Arena *arena; // the theory's
    Portfolio *portfolio;
    Renderer *renderer;

    // The present topic.
    const char *name;
    Frame *frame;
    Conjuncts context; // true in every question, and never shown in a condition
    size_t questions;
} Reasoner;

Reasoner reasoner_open(Campaign *campaign, Theory *theory);

// A reasoner with the same solvers, for another theory of the same terms. A topic of either ends that of the other.
Reasoner reasoner_in(const Reasoner *reasoner, Theory *theory);

// Reports the solvers' troubles, and says whether a limit has cut the work short.
Cut reasoner_close(Reasoner *reasoner, Diagnostics *diagnostics);

// Starts a topic over these variables, with reset solvers and an empty context.
void reasoner_begin(Reasoner *reasoner, const char *name, const Variables *variables);

// Adds to the context the user's settings that bear on `subject`, and what --int-range says of `ranged`.
void reasoner_impose(Reasoner *reasoner, const Conjuncts *settings, const Term *subject, const Variables *ranged);

// Appends a predicate to a question, split into conjuncts. Its existentials become hidden variables.
void reasoner_add(Reasoner *reasoner, Conjuncts *question, const Term *predicate);
void reasoner_add_all(Reasoner *reasoner, Conjuncts *question, const TermList *predicates);

// Decides the conjuncts together with the context. An unknown verdict always has a reason, and no witness rests on an
// assumed axiom.
Verdict reasoner_ask(Reasoner *reasoner, const Conjuncts *question, bool is_quick);

// The same for one predicate.
Verdict reasoner_try(Reasoner *reasoner, const Term *predicate, bool is_quick);

// The same in another frame of the theory.
Verdict reasoner_ask_in(Reasoner *reasoner, const Frame *frame, const Conjuncts *question, bool is_quick);

// Why a proof of `claim` shows nothing where it takes the context and `hypotheses` for granted, or NULL. See
// campaign/constants/vacuity.h.
const char *reasoner_vacuity(Reasoner *reasoner, const Term *hypotheses, const Term *claim, const char *unmet);

Truth reasoner_truth(const Reasoner *reasoner, const Term *predicate, const Witness *witness);

// An equation for each constant, state variable and input that has a value of its own in `witness`.
TermList reasoner_pins(const Reasoner *reasoner, const Witness *witness);

// One run of an operation, within a question about several.
typedef struct {
    Variables variables;   // the operation's own
    TermList values;       // for each, what stands for it in the question
    const Term *predicate; // over its own variables, to tell which results are determined; may be NULL
} OperationCall;

// A call as a case of its operation. A variable whose expression has no value at `witness` is left out.
const Case *reasoner_case(Reasoner *reasoner, const OperationCall *call, const Witness *witness);

// A call in which each variable stands for itself.
OperationCall call_of(const Variables *variables, const Term *predicate, Arena *arena);

Formulas reasoner_formulas(Reasoner *reasoner, const TermList *predicates);

// The conjunction of the predicates, which is true if there are none.
const Term *reasoner_all(const Reasoner *reasoner, const TermList *predicates);

// Tells the campaign's observer how far the work has come.
void reasoner_report_progress(const Reasoner *reasoner, const char *stage, size_t done, size_t total);
