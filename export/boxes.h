// Classes and cases as Z schemas, which extend the specification and constrain nothing in it.
//
// A root includes its operation, a class its parent, and a case its class. The elements that they name are global
// constants of which nothing is said; each case says for itself that its own are distinct.
#pragma once

#include "campaign/suite.h"
#include "export/manuscript.h"

typedef struct Boxes Boxes;

Boxes *boxes_new(const Suite *suite, Manuscript *manuscript);

// The given sets and the elements that the suite's boxes need and the specification lacks.
void boxes_declare(Boxes *boxes);

// Writes the schema of the class, and gives its name in LaTeX. Call it for each class in order.
const char *boxes_class(Boxes *boxes, const SuiteClass *class, size_t depth);

// Writes the schema of the last class's case.
void boxes_case(Boxes *boxes, const Case *example);

// A case's values, without those that have no term.
Strings case_equations(const Case *example, Arena *arena);
