// Values are shown as equations, in rows with a label.
#include "export/page.h"

#include <string.h>

enum { LABEL_WIDTH = 9 };

const char *page_joined(const Page *page, const char *first, const char *second) {
    return string_format(page->scratch, "%s%s", first, second);
}

static const char *marked_up(const Page *page, const char *name) {
    return markup_string(page->scratch, name, page->markup);
}

const char *page_mark(const Page *page, Status status) {
    static const char *const marks[][STATUS_COUNT] = {
        [MARKUP_LATEX] = {"?", "+", "x", "-"}, [MARKUP_UNICODE] = {"?", "✓", "✗", "–"}};
    return marks[page->markup][status];
}

const char *page_name(const Page *page, const char *name) {
    return strchr(name, '\\') ? marked_up(page, name) : name;
}

Strings page_formulas(const Page *page, const Formulas *formulas) {
    Strings texts = {0};
    FOR_EACH (formula, formulas) {
        VEC_PUSH(page->scratch, &texts, formula->in[page->markup]);
    }
    return texts;
}

void page_put_items(Page *page, size_t gap, Emphasis emphasis, const Strings *items, const char *separator) {
    for (size_t i = 0; i < items->count; i++) {
        const char *item = i + 1 < items->count ? page_joined(page, items->items[i], separator) : items->items[i];
        flow_put(&page->flow, i ? 1 : gap, emphasis, item);
    }
}

void page_put_row(Page *page, const char *margin, const char *label, const Strings *items) {
    if (items->count) {
        flow_begin(&page->flow, string_format(page->scratch, "%s%-*s", margin, LABEL_WIDTH, label),
                   string_format(page->scratch, "%s%*s", margin, LABEL_WIDTH, ""));
        page_put_items(page, 0, EMPHASIS_PLAIN, items, ";");
        flow_end(&page->flow);
    }
}

const char *page_equation(const Page *page, const Entry *entry, Part part) {
    return string_format(page->scratch, "%s = %s",
                         marked_up(page, page_joined(page, entry->name, part_decoration(part))),
                         entry->z.in[page->markup]);
}

bool entries_have(const Entries *entries, const Entry *wanted) {
    FOR_EACH (entry, entries) {
        if (string_equal((*entry)->name, wanted->name) && string_equal((*entry)->z.in[0], wanted->z.in[0])) {
            return true;
        }
    }
    return false;
}

Strings page_constants(const Page *page, const Entries *constants, const Entries *known) {
    Strings items = {0};
    FOR_EACH (entry, constants) {
        if (!entries_have(known, *entry) &&
            !string_equal(marked_up(page, (*entry)->name), (*entry)->z.in[page->markup])) {
            VEC_PUSH(page->scratch, &items, page_equation(page, *entry, PART_CONSTANT));
        }
    }
    return items;
}

Strings page_part(const Page *page, const Case *example, Part part) {
    Strings items = {0};
    const bool is_test = page->suite->kind == SUITE_TESTS;
    FOR_EACH (entry, &example->parts[part]) {
        if (!is_test || part != PART_AFTER || !entries_have(&example->parts[PART_STATE], *entry)) {
            VEC_PUSH(page->scratch, &items, page_equation(page, *entry, part));
        }
    }
    if (items.count < example->parts[part].count) {
        VEC_PUSH(page->scratch, &items, items.count ? "the rest unchanged" : "unchanged");
    }
    return items;
}

Strings page_extents(const Page *page, const Case *example) {
    Strings items = {0};
    const char *escape = page->markup == MARKUP_LATEX ? "\\" : "";
    FOR_EACH (extent, &example->given) {
        VEC_PUSH(page->scratch, &items,
                 string_format(page->scratch, "%s = %s{%s%s}", marked_up(page, extent->name), escape,
                               string_join(page->scratch, &extent->members, ", "), escape));
    }
    return items;
}

void page_put_case(Page *page, const char *margin, const Case *example) {
    const bool is_test = page->suite->kind == SUITE_TESTS;
    Strings items = page_extents(page, example);
    page_put_row(page, margin, "given", &items);
    items = page_constants(page, &example->parts[PART_CONSTANT], &page->suite->constants);
    if (example->has_own_constants) {
        VEC_PUSH(page->scratch, &items, "the suite's constants do not serve this class");
    }
    page_put_row(page, margin, "with", &items);
    for (Part part = PART_STATE; part < (Part)PART_COUNT; part++) {
        items = page_part(page, example, part);
        const bool are_witnesses = page->suite->kind == SUITE_CONJECTURES && part == PART_HIDDEN;
        page_put_row(page, margin, are_witnesses ? "where" : part_word(part), &items);
    }
    if (is_test && example->free.count) {
        Strings names = {0};
        FOR_EACH (name, &example->free) {
            VEC_PUSH(page->scratch, &names, marked_up(page, *name));
        }
        const char *row =
            page_joined(page, string_join(page->scratch, &names, ", "), " (other values may be right too)");
        page_put_row(page, margin, "free", &(Strings){.items = &row, .count = 1});
    }
    items = page_formulas(page, &example->assumed);
    page_put_row(page, margin, "assumed", &items);
}

const char *page_place(const Page *page, Place place) {
    const Strings *files = &page->suite->files;
    if (files->count == 1 && string_equal(files->items[0], place.file)) {
        return string_format(page->scratch, "line %zu", place.line);
    }
    return string_format(page->scratch, "%s:%zu", place.file, place.line);
}
