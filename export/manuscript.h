// LaTeX in the making: prose in which the user's text stays text, and formulas that fit the page.
//
// It is gathered before it is written, since what it uses must be defined ahead of it.
#pragma once

#include <stdio.h>

#include "support/map.h"
#include "support/text.h"

// `Manuscript m = {.body = {.arena = arena}, .scratch = scratch};`
typedef struct {
    Text body;
    Arena *scratch;
    Strings commands; // in its formulas, without their backslashes: those that zed-csp may lack
    Map seen_commands;
} Manuscript;

void manuscript_prose(Manuscript *m, const char *text);

// A formula within a sentence.
void manuscript_inline(Manuscript *m, const char *latex);

// A formula as a line of a box, or as several if it is long. It is for the caller to put in the body.
const char *manuscript_line(Manuscript *m, const char *latex);

// The body, for a document that loads zed-csp or the like.
void manuscript_write_fragment(FILE *out, const Manuscript *m);

// The body as a document that needs nothing else.
void manuscript_write_document(FILE *out, const Manuscript *m, const char *title);
