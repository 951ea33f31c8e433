// Anything follows from hypotheses that nothing meets. So whatever is to be called proved, equivalent or total is put
// to this check first, and is unknown if the check gives a reason.
#pragma once

#include "campaign/work.h"

// The hypotheses, with all the axioms that a proof of `claim` from them may use. A quick, brief search will do for it.
const Template *vacuity_template(const Frame *frame, const Conjuncts *hypotheses, const Term *claim, Arena *arena);

// Why a proof shows nothing, given the verdict on that template, or NULL unless it is proved empty. `unmet` is the
// reason where neither the axioms alone nor the user's settings are to blame.
const char *vacuity_reason(const Verdict *verdict, const char *unmet, Arena *arena);

// Reasons: the axioms of a claim are inconsistent, or some axioms of its specification are.
extern const char vacuity_of_axioms[];
extern const char vacuity_of_specification[];

// Checks the axioms that a schema depends on.
void vacuity_check_axioms_of(Campaign *campaign, const Schema *schema);

// The verdict as evidence against a claim: a witness that rests on an assumed axiom may be none, so it is unknown.
Verdict verdict_without_assumptions(Verdict verdict, Arena *arena);
