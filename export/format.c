// The table of formats.
#include "export/format.h"

#include <string.h>
#include <strings.h>

const Format formats[] = {
    {"text", ".txt", MARKUP_UNICODE, CONTENT_TEXT, .write = write_text},
    {"json", ".json", MARKUP_LATEX, CONTENT_DATA, write_json, read_json, "{", graft_json},
    {"xml", ".xml", MARKUP_LATEX, CONTENT_DATA, write_xml, read_xml, "<", graft_xml},
    {"html", ".html", MARKUP_UNICODE, CONTENT_DATA, .write = write_html},
    {"latex", ".tex", MARKUP_LATEX, CONTENT_LATEX, .write = write_latex},
    {"latex-fragment", ".tex", MARKUP_LATEX, CONTENT_LATEX, .write = write_latex_fragment},
    {"dirtree", ".tex", MARKUP_LATEX, CONTENT_LATEX, .write = write_dirtree},
    {"dot", ".dot", MARKUP_UNICODE, CONTENT_TEXT, .write = write_dot},
    {0},
};

const Format *format_of_path(const char *path) {
    const char *ending = strrchr(path_base_name(path), '.');
    for (const Format *format = formats; format->name; format++) {
        if (!ending || strcasecmp(ending, format->ending) == 0) {
            return format;
        }
    }
    return NULL;
}
