// The formats in which a suite can be written.
#pragma once

#include <stdio.h>

#include "campaign/suite.h"

typedef struct {
    Markup markup;
    bool has_colour;
    size_t width; // of a line of text
} Look;

typedef struct {
    const char *name;
    const char *ending; // of a file name that implies it
    Markup markup;      // unless the user asks for the other

    // Errors of writing are left in the stream.
    void (*write)(FILE *out, const Suite *suite, Look look);
} Format;

// The rows, ended by one without a name. The first is the default.
extern const Format formats[];

// The format that a file's name implies: the default if it has no ending, and NULL if it has an unknown one.
const Format *format_of_path(const char *path);

void write_text(FILE *out, const Suite *suite, Look look);
void write_json(FILE *out, const Suite *suite, Look look);
void write_xml(FILE *out, const Suite *suite, Look look);

// The last lines of the text format.
void write_summary(FILE *out, const Suite *suite, Look look);
