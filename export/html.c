// The HTML format: one page that holds its style, its script and the suite as data.
//
// The script (data/report.js) makes elements only for what is opened, so a large suite loads quickly. Each string of
// the data is a number, its place in one table, since cases repeat their values. The script sets the strings as text
// and never as markup.
#include <string.h>

#include "export/format.h"
#include "export/legible.h"
#include "export/outline.h"
#include "support/map.h"

extern const char export_report_css[];
extern const char export_report_js[];

typedef struct {
    FILE *out;
    Arena *arena;
    Arena *scratch; // cleared after each class
    Strings strings;
    Map places; // from a string to its place among them
} Page;

static void put_text(const Page *page, const char *text) {
    for (const char *at = legible(page->scratch, text); *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", page->out);
        } else {
            fputc(*at, page->out);
        }
    }
}

static void put_element(const Page *page, const char *tag, const char *text) {
    fprintf(page->out, "<%s>", tag);
    put_text(page, text);
    fprintf(page->out, "</%s>\n", tag);
}

// A JSON string that cannot end the script element around it. It keeps its lines.
static void put_literal(const Page *page, const char *text) {
    fputc('"', page->out);
    for (const char *line = text; line;) {
        const char *end = strchrnul(line, '\n');
        for (const char *at = legible(page->scratch, arena_substring(page->scratch, line, (size_t)(end - line))); *at;
             at++) {
            if (*at == '"' || *at == '\\' || *at == '<') {
                fprintf(page->out, "\\u%04x", (unsigned)*at);
            } else {
                fputc(*at, page->out);
            }
        }
        fputs(*end ? "\\n" : "", page->out);
        line = *end ? end + 1 : NULL;
    }
    fputc('"', page->out);
}

// Place 0 stands for no string.
static size_t string_number(Page *page, const char *text) {
    if (!text) {
        return 0;
    }
    size_t *place = map_get_name(&page->places, text);
    if (!place) {
        VEC_PUSH(page->arena, &page->strings, arena_string(page->arena, text));
        place = arena_copy(page->arena, &page->strings.count, 1, sizeof *place);
        map_put_name(page->arena, &page->places, VEC_LAST(&page->strings), place);
    }
    return *place;
}

static void put_field(Page *page, const char *key, const char *text) {
    if (text) {
        fprintf(page->out, ",\"%s\":%zu", key, string_number(page, text));
    }
}

static void put_flag(const Page *page, const char *key, bool is_set) {
    if (is_set) {
        fprintf(page->out, ",\"%s\":true", key);
    }
}

static void put_list(Page *page, const char *key, Strings texts) {
    if (texts.count) {
        fprintf(page->out, ",\"%s\":", key);
        for (size_t i = 0; i < texts.count; i++) {
            fprintf(page->out, "%c%zu", i ? ',' : '[', string_number(page, texts.items[i]));
        }
        fputc(']', page->out);
    }
}

static const char *name_text(const Page *page, const char *name) {
    return markup_string(page->scratch, name, MARKUP_UNICODE);
}

static Strings name_texts(const Page *page, const Strings *names) {
    Strings texts = {0};
    FOR_EACH (name, names) {
        VEC_PUSH(page->scratch, &texts, name_text(page, *name));
    }
    return texts;
}

static Strings formula_texts(const Page *page, const Formulas *formulas) {
    Strings texts = {0};
    FOR_EACH (formula, formulas) {
        VEC_PUSH(page->scratch, &texts, formula->in[MARKUP_UNICODE]);
    }
    return texts;
}

// A name and a value for each.
static Strings entry_texts(const Page *page, const Entries *entries) {
    Strings texts = {0};
    FOR_EACH (entry, entries) {
        VEC_PUSH(page->scratch, &texts, name_text(page, (*entry)->name));
        VEC_PUSH(page->scratch, &texts, (*entry)->z.in[MARKUP_UNICODE]);
    }
    return texts;
}

// A conjunct, its role, its schema and its place for each.
static Strings citation_texts(const Page *page, const Citations *citations) {
    Strings texts = {0};
    FOR_EACH (citation, citations) {
        VEC_PUSH(page->scratch, &texts, citation->z.in[MARKUP_UNICODE]);
        VEC_PUSH(page->scratch, &texts, role_word(citation->role));
        VEC_PUSH(page->scratch, &texts, citation->schema);
        VEC_PUSH(page->scratch, &texts, outline_place(citation->place, page->scratch));
    }
    return texts;
}

static void put_parts(Page *page, const Entries *parts) {
    for (Part part = 0; part < (Part)PART_COUNT; part++) {
        put_list(page, part_word(part), entry_texts(page, &parts[part]));
    }
}

static void put_case(Page *page, const Case *example) {
    if (!example) {
        return;
    }
    Strings given = {0};
    FOR_EACH (extent, &example->given) {
        const Strings members = name_texts(page, &extent->members);
        VEC_PUSH(page->scratch, &given, name_text(page, extent->name));
        VEC_PUSH(page->scratch, &given,
                 string_format(page->scratch, "{%s}", string_join(page->scratch, &members, ", ")));
    }
    fprintf(page->out, ",\"case\":{\"own\":%s", example->has_own_constants ? "true" : "false");
    put_list(page, "given", given);
    put_parts(page, example->parts);
    put_list(page, "free", name_texts(page, &example->free));
    put_list(page, "assumed", formula_texts(page, &example->assumed));
    fputc('}', page->out);
}

static void put_run(Page *page, const Run *run) {
    if (!run) {
        return;
    }
    fprintf(page->out, ",\"run\":{\"result\":%zu", string_number(page, result_word(run->result)));
    put_field(page, "reason", run->reason);
    put_field(page, "reply", run->result == RESULT_PASSED ? NULL : run->reply);
    put_field(page, "errors", run->errors);
    put_parts(page, run->parts);
    put_list(page, "violated", citation_texts(page, &run->violated));
    fputc('}', page->out);
}

static void put_class(Page *page, const SuiteClass *class, size_t depth) {
    fprintf(page->out, "{\"depth\":%zu", depth);
    put_field(page, "name", outline_label(class, page->scratch));
    put_field(page, "status", status_word(class->outcome.status));
    put_field(page, "subject", class->subject.in[MARKUP_UNICODE]);
    put_list(page, "schemas", class->schemas);
    put_list(page, "predicate", formula_texts(page, &class->predicate));
    put_flag(page, "further", class->case_of);
    put_flag(page, "negative", class->is_negative);
    put_field(page, "method", class->outcome.method);
    put_field(page, "reason", class->outcome.reason);
    put_list(page, "clash", citation_texts(page, &class->outcome.clash));
    put_case(page, class->outcome.example);
    put_run(page, class->run);
    fputc('}', page->out);
}

static void put_conjecture(Page *page, const SuiteConjecture *conjecture) {
    fputs("{\"depth\":0", page->out);
    put_field(page, "name", conjecture->name);
    put_field(page, "status", answer_word(conjecture->answer));
    put_field(page, "place", outline_place(conjecture->place, page->scratch));
    put_field(page, "reason", conjecture->reason);
    put_case(page, conjecture->example);
    fputc('}', page->out);
}

static void put_nodes(Page *page, const Suite *suite) {
    const size_t *depths = outline_depths(suite, page->arena);
    fputs(",\"nodes\":[", page->out);
    for (size_t i = 0; i < suite->classes.count + suite->conjectures.count; i++) {
        fputs(i ? ",\n" : "\n", page->out);
        if (i < suite->classes.count) {
            put_class(page, &suite->classes.items[i], depths[i]);
        } else {
            put_conjecture(page, &suite->conjectures.items[i - suite->classes.count]);
        }
        arena_clear(page->scratch);
    }
    fputc(']', page->out);
}

static void put_data(Page *page, const Suite *suite) {
    fprintf(page->out, "<script id=\"data\" type=\"application/json\">{\"command\":\"%s\"",
            suite_kind_word(suite->kind));
    put_list(page, "constants", entry_texts(page, &suite->constants));
    put_nodes(page, suite);
    fputs(",\"strings\":[\"\"", page->out);
    FOR_EACH (text, &page->strings) {
        fputs(",\n", page->out);
        put_literal(page, *text);
        arena_clear(page->scratch);
    }
    fputs("]}</script>\n", page->out);
}

static void put_notices(const Page *page, const Suite *suite) {
    if (!suite->notices.count) {
        return;
    }
    fprintf(page->out, "<details class=\"aside\"%s><summary>Remarks on the specification (%zu)</summary><ul>\n",
            suite_summary(suite).findings ? " open" : "", suite->notices.count);
    FOR_EACH (notice, &suite->notices) {
        fprintf(page->out, "<li><span class=\"tag %s\">%s</span> ", level_word(notice->level),
                level_word(notice->level));
        put_element(page, "span", notice->message);
        if (notice->place.file) {
            put_element(page, "cite", outline_place(notice->place, page->scratch));
        }
        fputs("</li>\n", page->out);
    }
    fputs("</ul></details>\n", page->out);
}

static void put_left_out(const Page *page, const Suite *suite) {
    if (!suite->left_out.count) {
        return;
    }
    fprintf(page->out,
            "<details class=\"aside\"><summary>Tested only as parts of other operations (%zu)</summary><ul>\n",
            suite->left_out.count);
    FOR_EACH (operation, &suite->left_out) {
        put_element(page, "li", string_format(page->scratch, "%s, in %s", operation->name, operation->part_of));
    }
    fputs("</ul></details>\n", page->out);
}

static void put_header(const Page *page, const Suite *suite) {
    fputs("<header>\n", page->out);
    put_element(page, "h1", outline_title(suite, page->scratch));
    Suite totals = *suite;
    totals.left_out.count = 0; // they have a list of their own
    const Strings lines = outline_summary(&totals, page->scratch);
    FOR_EACH (line, &lines) {
        put_element(page, "p", *line);
    }
    fputs("<div id=\"bars\"></div>\n</header>\n<section id=\"asides\">\n", page->out);
    put_notices(page, suite);
    put_left_out(page, suite);
    fputs("</section>\n", page->out);
}

void write_html(FILE *out, const Suite *suite, Look look) {
    (void)look;
    Page page = {.out = out, .arena = arena_new(), .scratch = arena_new()};
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n",
          out);
    put_element(&page, "title", outline_title(suite, page.scratch));
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", export_report_css);
    put_header(&page, suite);
    fputs("<nav id=\"tools\"></nav>\n"
          "<main id=\"tree\"><noscript>The tree of classes needs JavaScript.</noscript></main>\n",
          out);
    put_element(&page, "footer",
                string_format(page.scratch, "Made by ttf from %s", string_join(page.scratch, &suite->files, ", ")));
    put_data(&page, suite);
    fprintf(out, "<script>\n%s</script>\n</body>\n</html>\n", export_report_js);
    arena_free(page.scratch);
    arena_free(page.arena);
}
