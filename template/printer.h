// The inside of the printer, which its two files share.
#pragma once

#include "template/print.h"
#include "template/toolkit.h"

typedef struct {
    Text *out;
    const Notation *notation;
    Arena *scratch;
    Map shared; // terms that a \LET has named
} Printer;

static inline void put(const Printer *printer, const char *canonical) {
    markup_put(printer->out, canonical, printer->notation->markup);
}

static inline void put_between(const Printer *printer, const char *before, const char *canonical, const char *after) {
    text_put(printer->out, before);
    put(printer, canonical);
    text_put(printer->out, after);
}

static inline bool in_latex(const Printer *printer) {
    return printer->notation->markup == MARKUP_LATEX;
}

// LaTeX needs a space inside its brackets, which are commands.
static inline const char *padding(const Printer *printer) {
    return in_latex(printer) ? " " : "";
}

// In brackets if its level is looser than `least`.
void print_term(const Printer *printer, const Term *term, Level least);

void print_list(const Printer *printer, const Term *const *items, size_t count, Level level);

// Where a member of a relation is expected, a pair reads best as a maplet.
void print_member(const Printer *printer, const Term *member);

// In print_structures.c.
void print_quantified(const Printer *printer, const char *quantifier, const Term *binder, const Term *body);
void print_comprehension(const Printer *printer, const Term *binder);
void print_lambda(const Printer *printer, const Term *binder);
void print_binding(const Printer *printer, const Term *binding);
void print_set(const Printer *printer, const Term *set);
void print_sequence(const Printer *printer, const Term *sequence);
