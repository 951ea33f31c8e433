// Writes an indented XML document to a stream, in which the user's text stays text.
#pragma once

#include <libxml/xmlwriter.h>

#include "suite/suite.h"

typedef struct {
    xmlTextWriter *xml;
    Markup markup;
    Arena *scratch;
} XmlWriter;

XmlWriter xml_open(FILE *out, Markup markup);

// Ends the elements that are still open.
void xml_close(const XmlWriter *w);

void xml_begin(const XmlWriter *w, const char *name);
void xml_end(const XmlWriter *w);

// Left out if `value` is NULL.
void xml_attribute(const XmlWriter *w, const char *name, const char *value);

void xml_count_attribute(const XmlWriter *w, const char *name, size_t count);
void xml_place_attributes(const XmlWriter *w, Place place);
void xml_end_with(const XmlWriter *w, const char *text);

// Left out if `text` is NULL.
void xml_element(const XmlWriter *w, const char *name, const char *text);
