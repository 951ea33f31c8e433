// The text of `ttf run`: each case that did not pass, and then a line for each operation.
//
//     ✗ Withdraw_SP_2  failed: Withdraw does not allow the reply
//       class    WithdrawOk; amount? = limit
//       state    balance = {account1 ↦ 5}
//       inputs   account? = account1; amount? = 3
//       returned balance′ = {account1 ↦ 5}
//       allowed  balance′ = {account1 ↦ 2}
//       violates balance′ = balance ⊕ {account? ↦ balance account? − amount?}  (WithdrawOk, bank.tex:31)
#include <string.h>

#include "export/page.h"

static const Emphasis result_inks[] = {EMPHASIS_GOOD, EMPHASIS_BAD, EMPHASIS_DOUBTFUL, EMPHASIS_BAD};

static const char *mark(const Page *page, Result result) {
    static const char *const marks[][RESULT_COUNT] = {
        [MARKUP_LATEX] = {"+", "x", "?", "!"}, [MARKUP_UNICODE] = {"✓", "✗", "?", "!"}};
    return marks[page->markup][result];
}

static void put_text_row(Page *page, const char *margin, const char *label, const char *text) {
    page_put_row(page, margin, label, &(Strings){.items = &text, .count = 1});
}

// What the class at `index` and those above it say. A DNF class goes by the names of its branches, if they have any.
static void describe_class(const Page *page, size_t index, Strings *items) {
    const SuiteClass *classes = page->suite->classes.items;
    const SuiteClass *class = &classes[index];
    if (!class->parent) {
        return;
    }
    while (index && !string_equal(classes[index].name, class->parent)) {
        index--;
    }
    describe_class(page, index, items);
    const Strings own = class->schemas.count ? class->schemas : page_formulas(page, &class->predicate);
    VEC_APPEND(page->scratch, items, &own);
}

// The results in `parts` that `others` lacks.
static Strings differences(const Page *page, const Entries *parts, const Entries *others) {
    Strings items = {0};
    for (Part part = PART_AFTER; part <= PART_OUTPUT; part++) {
        FOR_EACH (entry, &parts[part]) {
            if (!entries_have(&others[part], *entry)) {
                VEC_PUSH(page->scratch, &items, page_equation(page, *entry, part));
            }
        }
    }
    return items;
}

static void put_answers(Page *page, const char *margin, const SuiteClass *class) {
    const Case *example = class->outcome.example;
    const Run *run = class->run;
    Strings returned = differences(page, run->parts, example->parts);
    Strings allowed = differences(page, example->parts, run->parts);
    if (run->reply && !(returned.count && (run->violated.count || class->is_negative))) {
        put_text_row(page, margin, "reply", run->reply);
    } else if (returned.count < run->parts[PART_AFTER].count + run->parts[PART_OUTPUT].count) {
        VEC_PUSH(page->scratch, &returned, "the rest as allowed");
    }
    page_put_row(page, margin, "returned", &returned);
    if (class->is_negative) {
        VEC_PUSH(page->scratch, &allowed,
                 example->parts[PART_STATE].count ? "an error, or the state unchanged" : "an error");
    } else if (example->free.count && allowed.count && run->result != RESULT_STALE) {
        VEC_LAST(&allowed) = page_joined(page, VEC_LAST(&allowed), " (other values may be right too)");
    }
    page_put_row(page, margin, run->result == RESULT_STALE ? "saved" : "allowed", &allowed);
}

static void put_violation(Page *page, const char *margin, const Citation *citation) {
    Strings source = {0};
    if (citation->schema) {
        VEC_PUSH(page->scratch, &source, page_name(page, citation->schema));
    }
    if (citation->place.file) {
        VEC_PUSH(page->scratch, &source,
                 string_format(page->scratch, "%s:%zu", citation->place.file, citation->place.line));
    }
    const char *z = citation->z.in[page->markup];
    put_text_row(page, margin, "violates",
                 source.count ? string_format(page->scratch, "%s  (%s)", z, string_join(page->scratch, &source, ", "))
                              : z);
}

void page_put_run(Page *page, const char *margin, size_t index) {
    const SuiteClass *class = &page->suite->classes.items[index];
    const Case *example = class->outcome.example;
    Strings items = {0};
    describe_class(page, index, &items);
    page_put_row(page, margin, "class", &items);
    items = page_extents(page, example);
    page_put_row(page, margin, "given", &items);
    items = page_constants(page, &example->parts[PART_CONSTANT], &(Entries){0});
    page_put_row(page, margin, "with", &items);
    for (Part part = PART_STATE; part <= PART_INPUT; part++) {
        items = page_part(page, example, part);
        page_put_row(page, margin, part_word(part), &items);
    }
    put_answers(page, margin, class);
    FOR_EACH (citation, &class->run->violated) {
        put_violation(page, margin, citation);
    }
    items = run_error_lines(class->run, page->scratch);
    FOR_EACH (line, &items) {
        put_text_row(page, margin, line == items.items ? "stderr" : "", *line);
    }
}

static void put_heading(Page *page, Result result, const char *name, size_t gap, const char *text) {
    flow_begin(&page->flow, "", "  ");
    flow_put(&page->flow, 0, result_inks[result], mark(page, result));
    flow_put(&page->flow, 1, EMPHASIS_BOLD, page_name(page, name));
    flow_put(&page->flow, gap, result == RESULT_PASSED ? EMPHASIS_PLAIN : result_inks[result], text);
    flow_end(&page->flow);
}

static void put_operations(Page *page) {
    const Suite *suite = page->suite;
    size_t widest = 0;
    FOR_EACH (class, &suite->classes) {
        widest = class->run && strlen(class->operation) > widest ? strlen(class->operation) : widest;
    }
    for (size_t start = 0; start < suite->classes.count;) {
        const Suite part = suite_operation(suite, start);
        const Summary summary = suite_summary(&part);
        const size_t *results = summary.results;
        const Result worst = results[RESULT_FAILED]         ? RESULT_FAILED
                             : results[RESULT_STALE]        ? RESULT_STALE
                             : results[RESULT_INCONCLUSIVE] ? RESULT_INCONCLUSIVE
                                                            : RESULT_PASSED;
        const char *name = part.classes.items[0].operation;
        if (summary.runs) {
            put_heading(page, worst, name, 2 + widest - strlen(name), result_counts(results, page->scratch));
        }
        start += part.classes.count;
    }
}

void page_put_results(Page *page) {
    const Suite *suite = page->suite;
    const char *first_failed = NULL;
    for (size_t i = 0; i < suite->classes.count; i++) {
        const SuiteClass *class = &suite->classes.items[i];
        const Run *run = class->run;
        if (run && run->result != RESULT_PASSED && class->outcome.example) {
            put_heading(page, run->result, class->name, 2,
                        string_format(page->scratch, "%s: %s", result_word(run->result), run->reason));
            page_put_run(page, "  ", i);
            fputc('\n', page->flow.out);
            arena_clear(page->scratch);
            first_failed = !first_failed && run->result == RESULT_FAILED ? class->name : first_failed;
        }
    }
    put_operations(page);
    fputc('\n', page->flow.out);
    if (first_failed && suite_summary(suite).runs > 1) {
        flow_put_paragraph(&page->flow, "", "  ", page_joined(page, "To run one again, add --only ", first_failed));
    }
}
