// What all JSON output shares. A function that is given a json_t takes it over.
#pragma once

#include <jansson.h>

#include "export/format.h"

typedef struct {
    FILE *out;
    Markup markup;
    Arena *scratch;
} Writer;

// Starts the document with the members that every command writes.
Writer writer_open(FILE *out, Look look, const char *command, const Strings *files, Cut cut);
void writer_close(const Writer *w);

// Members of the document. A list is written an item at a time, one to a line.
void writer_put_member(const Writer *w, const char *key, json_t *value);
void writer_begin_list(const Writer *w, const char *key);
void writer_put_item(const Writer *w, size_t index, json_t *value);
void writer_end_list(const Writer *w, size_t count);

// Values. NULL text is null.
json_t *writer_string(const Writer *w, const char *text);
json_t *writer_strings(const Writer *w, const Strings *texts);
json_t *writer_formulas(const Writer *w, const Formulas *list);
json_t *writer_entries(const Writer *w, const Entries *list);
json_t *writer_case(const Writer *w, const Case *example);

// Members of an object. NULL text, or no place, sets nothing.
void member_set(json_t *object, const char *key, json_t *value);
void member_set_text(const Writer *w, json_t *object, const char *key, const char *text);
void member_set_count(json_t *object, const char *key, size_t count);
void member_set_place(const Writer *w, json_t *object, Place place);
