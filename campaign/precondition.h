// When an operation, or a branch of one, has results.
#pragma once

#include "template/template.h"

// Whether a term has a variable that is neither of the state nor an input of `template`.
bool mentions_result(const Template *template, const Term *term);

// \exists results @ the conjuncts of `whole`, less those of `setting`, which are taken to hold.
const Term *template_precondition(const Template *whole, const Conjuncts *setting, Terms *terms, Arena *arena);
