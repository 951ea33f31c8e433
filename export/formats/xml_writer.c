// libxml2 escapes the text, once it is legible.
#include "export/formats/xml_writer.h"

#include "export/legible.h"

// It never fails, since libxml2 would print its own complaint. The stream keeps the error.
static int send_bytes(void *stream, const char *bytes, int length) {
    fwrite(bytes, 1, (size_t)length, stream);
    return length;
}

XmlWriter xml_open(FILE *out, Markup markup) {
    const XmlWriter w = {xmlNewTextWriter(xmlOutputBufferCreateIO(send_bytes, NULL, out, NULL)), markup, arena_new()};
    xmlTextWriterSetIndent(w.xml, 1);
    xmlTextWriterStartDocument(w.xml, NULL, "UTF-8", NULL);
    return w;
}

void xml_close(const XmlWriter *w) {
    xmlTextWriterEndDocument(w->xml);
    xmlFreeTextWriter(w->xml);
    arena_free(w->scratch);
}

void xml_begin(const XmlWriter *w, const char *name) {
    xmlTextWriterStartElement(w->xml, BAD_CAST name);
}

void xml_end(const XmlWriter *w) {
    xmlTextWriterEndElement(w->xml);
}

void xml_attribute(const XmlWriter *w, const char *name, const char *value) {
    if (value) {
        xmlTextWriterWriteAttribute(w->xml, BAD_CAST name, BAD_CAST legible(w->scratch, value));
    }
}

void xml_count_attribute(const XmlWriter *w, const char *name, size_t count) {
    xmlTextWriterWriteFormatAttribute(w->xml, BAD_CAST name, "%zu", count);
}

void xml_place_attributes(const XmlWriter *w, Place place) {
    if (place.file) {
        xml_attribute(w, "file", place.file);
        xml_count_attribute(w, "line", place.line);
    }
}

void xml_end_with(const XmlWriter *w, const char *text) {
    xmlTextWriterWriteString(w->xml, BAD_CAST legible(w->scratch, text));
    xml_end(w);
}

void xml_element(const XmlWriter *w, const char *name, const char *text) {
    if (text) {
        xml_begin(w, name);
        xml_end_with(w, text);
    }
}
