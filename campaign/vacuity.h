// Anything follows from hypotheses that nothing meets. So whatever is to be called proved, equivalent or total is put
// to this check first, and is unknown if the check gives a reason.
#pragma once

#include "campaign/state.h"

// The hypotheses, with all the axioms that a proof of `claim` from them may use. A quick, brief search will do for it.
const Template *vacuity_template(const Frame *frame, const Conjuncts *hypotheses, const Term *claim, Arena *arena);

// Why a proof shows nothing, given the verdict on that template, or NULL unless it is proved empty. `unmet` is the
// reason where neither the axioms alone nor the user's settings are to blame.
const char *vacuity_reason(const Verdict *verdict, const char *unmet, Arena *arena);

extern const char vacuity_of_axioms[];

// Checks the axioms that a schema depends on, and says whether they are inconsistent.
bool vacuity_blocks(Campaign *campaign, const Schema *schema);

// Reports each inconsistency that was found so, as a finding. False if there is none.
bool vacuity_report_axioms(const Campaign *campaign, Diagnostics *diagnostics);

// The verdict as evidence against a claim: a witness that rests on an assumed axiom may be none, so it is unknown.
Verdict verdict_without_assumptions(Verdict verdict, Arena *arena);
