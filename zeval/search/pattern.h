// Matches values against terms that have unbound variables.
//
// A pattern is a variable, a term whose symbols are all bound, or a tuple, binding, constructor, singleton or
// sequence display of patterns. Matching binds the only values that could make the pattern equal the value.
#pragma once

#include "zeval/evaluator.h"

typedef enum {
    FIT_NONE,  // matching would bind nothing, or could take an undefined equation for a false one
    FIT_PART,  // it binds some variables, and skips the parts that are no patterns
    FIT_WHOLE, // it decides the equation
} Fit;

// Unless `is_lenient`, the parts to be skipped must be evidently defined.
Fit pattern_fit(Evaluator *e, const Term *pattern, bool is_lenient);

// Whether the parts of the pattern equal those of the value. The caller unbinds.
Belief match(Evaluator *e, const Term *pattern, const Value *value);

// Whether the value of `pattern` fixes that of `variable`.
bool pattern_fixes(const Term *pattern, const Term *variable);

bool is_unbound(Evaluator *e, const Term *term);
