// Canonical numbers for the elements of a candidate, so that a case does not show which ones a solver picked.
#pragma once

#include "support/map.h"
#include "template/template.h"

// The values of the template's variables, by symbol. An element that the template names keeps its index. The others
// take the remaining ones, from 0, in order of appearance. One outside a finite carrier stays outside.
void renumber_elements(const Template *template, const Candidate *candidate, Terms *terms, Arena *arena, Map *values);
