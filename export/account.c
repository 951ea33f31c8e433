// The frame of each format, and the kinds of line that accounts share.
#include "export/account.h"

void account_write_text(FILE *out, const Account *account, Look look) {
    Arena *scratch = arena_new();
    const Suite suite = {.kind = SUITE_TESTS, .files = account->files};
    account->put_text(&(Page){{.out = out, .look = look, .scratch = scratch}, &suite, look.markup, scratch},
                      account->results);
    arena_free(scratch);
    account_write_summary(out, account, look);
}

void account_write_json(FILE *out, const Account *account, Look look) {
    const Writer w = writer_open(out, look, account->command, &account->files, account->cut);
    account->put_json(&w, account->results);
    writer_close(&w);
}

void account_write_summary(FILE *out, const Account *account, Look look) {
    Flow flow = {.out = out, .look = look, .scratch = arena_new()};
    account->put_summary(&flow, account->results);
    flow_put_cut(&flow, account->cut);
    arena_free(flow.scratch);
}

void account_put_heading(Page *page, Status status, const char *name, const char *word, const char *reason) {
    static const Ink inks[STATUS_COUNT] = {INK_DOUBTFUL, INK_GOOD, INK_BAD, INK_FAINT};
    flow_begin(&page->flow, "", "  ");
    flow_put(&page->flow, 0, inks[status], page_mark(page, status));
    flow_put(&page->flow, 1, INK_BOLD, name);
    flow_put(&page->flow, 2, inks[status], reason ? string_format(page->scratch, "%s: %s", word, reason) : word);
    flow_end(&page->flow);
}

void account_put_condition(Page *page, const char *word, const Formulas *predicate) {
    const Strings conjuncts = page_formulas(page, predicate);
    flow_begin(&page->flow, "  ", "      ");
    flow_put(&page->flow, 0, INK_BOLD, page_joined(page, word, conjuncts.count ? " when" : " always"));
    page_put_items(page, 1, INK_PLAIN, &conjuncts, ";");
    flow_end(&page->flow);
}

void account_put_before(Page *page, const char *margin, const Case *example) {
    Case before = {.given = example->given, .assumed = example->assumed};
    for (Part part = PART_CONSTANT; part <= PART_INPUT; part++) {
        before.parts[part] = example->parts[part];
    }
    page_put_case(page, margin, &before);
}

Strings account_equations(const Page *page, const Case *example, Part first, Part last) {
    Strings equations = {0};
    for (Part part = first; part <= last; part++) {
        const Strings more = page_part(page, example, part);
        VEC_APPEND(page->scratch, &equations, &more);
    }
    return equations;
}
