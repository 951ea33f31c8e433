// Classes and cases as Z schemas, which extend the specification and constrain nothing in it.
//
// A root includes its operation, a class its parent, and a case its class. The elements that they name are global
// constants of which nothing is said; each case says for itself that its own are distinct.
#pragma once

#include "export/formats/latex_writer.h"
#include "suite/suite.h"

typedef struct BoxWriter BoxWriter;

BoxWriter *boxes_new(const Suite *suite, LatexWriter *writer);

// The given sets and the elements that the suite's boxes need and the specification lacks.
void boxes_declare(BoxWriter *boxes);

// Writes the schema of the class, and gives its name in LaTeX. Call it for each class in order.
const char *boxes_class(BoxWriter *boxes, const SuiteClass *class, size_t depth);

// Writes the schema of the last class's case.
void boxes_case(BoxWriter *boxes, const Case *example);

// A case's values, without those that have no term.
Strings case_equations(const Case *example, Arena *arena);
