// Puts questions to a campaign's solvers one after another, where each follows from the answers before it.
#pragma once

#include "campaign/work.h"

typedef struct {
    Campaign *campaign; // for its solvers and its limits
    Theory *theory;     // that of the questions, which need not be the campaign's
    Terms *terms;
    Arena *arena; // the theory's
    Portfolio *portfolio;
    Scribe *scribe;

    // The present topic.
    const char *name;
    Frame *frame;
    Conjuncts context; // true in every question, and never shown in a condition
    size_t questions;
} Inquirer;

Inquirer inquirer_open(Campaign *campaign, Theory *theory);

// An inquirer with the same solvers, for another theory of the same terms. A topic of either ends that of the other.
Inquirer inquirer_in(const Inquirer *inquirer, Theory *theory);

// Reports the solvers' troubles, and says whether a limit has cut the work short.
Cut inquirer_close(Inquirer *inquirer, Diagnostics *diagnostics);

// Starts a topic over these variables, with reset solvers and an empty context.
void inquirer_begin(Inquirer *inquirer, const char *name, const Variables *variables);

// Adds to the context the user's settings that bear on `subject`, and what --int-range says of `ranged`.
void inquirer_impose(Inquirer *inquirer, const Conjuncts *settings, const Term *subject, const Variables *ranged);

// Appends a predicate to a question, split into conjuncts. Its existentials become hidden variables.
void inquirer_add(Inquirer *inquirer, Conjuncts *question, const Term *predicate);
void inquirer_add_all(Inquirer *inquirer, Conjuncts *question, const TermList *predicates);

// Decides the conjuncts together with the context. An unknown verdict always has a reason, and no witness rests on an
// assumed axiom.
Verdict inquirer_ask(Inquirer *inquirer, const Conjuncts *question, bool is_quick);

// The same for one predicate.
Verdict inquirer_try(Inquirer *inquirer, const Term *predicate, bool is_quick);

// The same in another frame of the theory.
Verdict inquirer_ask_in(Inquirer *inquirer, const Frame *frame, const Conjuncts *question, bool is_quick);

// Why a proof of `claim` shows nothing where it takes the context and `hypotheses` for granted, or NULL. See
// campaign/constants/vacuity.h.
const char *inquirer_vacuity(Inquirer *inquirer, const Term *hypotheses, const Term *claim, const char *unmet);

Truth inquirer_truth(const Inquirer *inquirer, const Term *predicate, const Witness *witness);

// An equation for each constant, state variable and input that has a value of its own in `witness`.
TermList inquirer_pins(const Inquirer *inquirer, const Witness *witness);

// One run of an operation, within a question about several.
typedef struct {
    Variables variables;   // the operation's own
    TermList values;       // for each, what stands for it in the question
    const Term *predicate; // over its own variables, to tell which results are determined; may be NULL
} Call;

// A call as a case of its operation. A variable whose expression has no value at `witness` is left out.
const Case *inquirer_case(Inquirer *inquirer, const Call *call, const Witness *witness);

// A call in which each variable stands for itself.
Call call_of(const Variables *variables, const Term *predicate, Arena *arena);

Formulas inquirer_formulas(Inquirer *inquirer, const TermList *predicates);

// The conjunction of the predicates, which is true if there are none.
const Term *inquirer_all(const Inquirer *inquirer, const TermList *predicates);

// Tells the campaign's observer how far the work has come.
void inquirer_tell(const Inquirer *inquirer, const char *stage, size_t done, size_t total);
