// A box of Z in LaTeX markup, as the reports and both prompts print it.
#pragma once

#include "suite/suite.h"
#include "template/theory.h"

// All its text is LaTeX.
typedef struct {
    const char *name; // NULL but for a schema
    Strings declarations;
    Strings predicates;
} LatexBox;

// The white space of a box. NULL stands for the usual: each line indented by two spaces.
typedef struct {
    const char *after_heading;
    const char *indent;
    const char *after_declarations;
} BoxLayout;

// `kind` is the environment, such as "schema".
const char *box_text(const LatexBox *box, const char *kind, const BoxLayout *layout, Arena *arena);

// How a front end writes what goes into a box.
typedef struct {
    const char *(*name)(const char *canonical, Arena *arena);
    const char *(*term)(const Theory *theory, const Term *term, Arena *arena);
} BoxStyle;

void box_declare(LatexBox *box, const Theory *theory, const Variable *variable, BoxStyle style, Arena *arena);

// The schema written out: all its variables, and the conjuncts that do not merely repeat their declarations.
LatexBox box_of_schema(Theory *theory, const Global *name, BoxStyle style, Arena *arena);

// An operator's name is in brackets.
const char *latex_name(const char *canonical, Arena *arena);

// The name of a case's variable, with its decoration.
const char *entry_latex_name(const Entry *entry, Part part, Arena *arena);
