// The text format: each operation as a tree, with a case under each leaf that has one.
//
//     Withdraw
//     ├─ Withdraw_DNF_1  WithdrawOk: account? ∈ dom balance; amount? ≤ balance account?
//     │  │  split on amount? ≤ balance account?
//     │  ├─ ✗ Withdraw_SP_1  amount? < 0  infeasible: contradicts amount? ∈ ℕ₁ (line 12)
//     │  └─ ✓ Withdraw_SP_2  amount? > 0
//     │       state    balance = {account1 ↦ 5}
#include <string.h>

#include "export/flow.h"

enum { LABEL_WIDTH = 9 };

typedef struct {
    const char *branch, *last_branch, *trunk;
    const char *marks[STATUS_COUNT];
} Drawing;

static const Drawing drawings[] = {
    [MARKUP_LATEX] = {"|- ", "`- ", "|  ", {"?", "+", "x", "-"}},
    [MARKUP_UNICODE] = {"├─ ", "└─ ", "│  ", {"?", "✓", "✗", "–"}},
};

static const Ink status_inks[] = {INK_DOUBTFUL, INK_GOOD, INK_FAINT, INK_FAINT};

typedef struct {
    Flow flow;
    const Suite *suite;
    const Drawing *drawing;
    Markup markup;
    Arena *scratch; // cleared after each class at the top
} Page;

static const char *joined(const Page *page, const char *first, const char *second) {
    return string_format(page->scratch, "%s%s", first, second);
}

static const char *marked_up(const Page *page, const char *name) {
    Text text = {.arena = page->scratch};
    markup_put(&text, name, page->markup);
    return text_string(&text);
}

// The name of a class or an operation keeps its plain _, as options take it.
static const char *name_text(const Page *page, const char *name) {
    return strchr(name, '\\') ? marked_up(page, name) : name;
}

static Strings formula_texts(const Page *page, const Formulas *formulas) {
    Strings texts = {0};
    FOR_EACH (formula, formulas) {
        VEC_PUSH(page->scratch, &texts, formula->in[page->markup]);
    }
    return texts;
}

static void put_items(Page *page, size_t gap, Ink ink, const Strings *items, const char *separator) {
    for (size_t i = 0; i < items->count; i++) {
        const char *item = i + 1 < items->count ? joined(page, items->items[i], separator) : items->items[i];
        flow_put(&page->flow, i ? 1 : gap, ink, item);
    }
}

static void put_row(Page *page, const char *margin, const char *label, const Strings *items) {
    if (items->count) {
        flow_begin(&page->flow, string_format(page->scratch, "%s%-*s", margin, LABEL_WIDTH, label),
                   string_format(page->scratch, "%s%*s", margin, LABEL_WIDTH, ""));
        put_items(page, 0, INK_PLAIN, items, ";");
        flow_end(&page->flow);
    }
}

static const char *equation(const Page *page, const Entry *entry, Part part) {
    return string_format(page->scratch, "%s = %s", marked_up(page, joined(page, entry->name, part_decoration(part))),
                         entry->z.in[page->markup]);
}

static bool has_entry(const Entries *entries, const Entry *wanted) {
    FOR_EACH (entry, entries) {
        if (string_equal((*entry)->name, wanted->name) && string_equal((*entry)->z.in[0], wanted->z.in[0])) {
            return true;
        }
    }
    return false;
}

// The constants that are not among `known`, and that say more than their own names.
static Strings constant_equations(const Page *page, const Entries *constants, const Entries *known) {
    Strings items = {0};
    FOR_EACH (entry, constants) {
        if (!has_entry(known, *entry) && !string_equal(marked_up(page, (*entry)->name), (*entry)->z.in[page->markup])) {
            VEC_PUSH(page->scratch, &items, equation(page, *entry, PART_CONSTANT));
        }
    }
    return items;
}

static Strings part_equations(const Page *page, const Case *example, Part part) {
    Strings items = {0};
    const bool is_test = page->suite->kind == SUITE_TESTS;
    FOR_EACH (entry, &example->parts[part]) {
        if (!is_test || part != PART_AFTER || !has_entry(&example->parts[PART_STATE], *entry)) {
            VEC_PUSH(page->scratch, &items, equation(page, *entry, part));
        }
    }
    if (items.count < example->parts[part].count) {
        VEC_PUSH(page->scratch, &items, items.count ? "the rest unchanged" : "unchanged");
    }
    return items;
}

static Strings extent_equations(const Page *page, const Case *example) {
    Strings items = {0};
    const char *escape = page->markup == MARKUP_LATEX ? "\\" : "";
    FOR_EACH (extent, &example->given) {
        VEC_PUSH(page->scratch, &items,
                 string_format(page->scratch, "%s = %s{%s%s}", marked_up(page, extent->name), escape,
                               string_join(page->scratch, &extent->members, ", "), escape));
    }
    return items;
}

static void put_case(Page *page, const char *margin, const Case *example) {
    const bool is_test = page->suite->kind == SUITE_TESTS;
    Strings items = extent_equations(page, example);
    put_row(page, margin, "given", &items);
    items = constant_equations(page, &example->parts[PART_CONSTANT], &page->suite->constants);
    if (example->has_own_constants) {
        VEC_PUSH(page->scratch, &items, "the suite's constants do not serve this class");
    }
    put_row(page, margin, "with", &items);
    for (Part part = PART_STATE; part < (Part)PART_COUNT; part++) {
        items = part_equations(page, example, part);
        const bool are_witnesses = page->suite->kind == SUITE_CONJECTURES && part == PART_HIDDEN;
        put_row(page, margin, are_witnesses ? "where" : part_word(part), &items);
    }
    if (is_test && example->free.count) {
        Strings names = {0};
        FOR_EACH (name, &example->free) {
            VEC_PUSH(page->scratch, &names, marked_up(page, *name));
        }
        const char *row = joined(page, string_join(page->scratch, &names, ", "), " (other values may be right too)");
        put_row(page, margin, "free", &(Strings){.items = &row, .count = 1});
    }
    items = formula_texts(page, &example->assumed);
    put_row(page, margin, "assumed", &items);
}

static const char *place_text(const Page *page, Place place) {
    const Strings *files = &page->suite->files;
    if (files->count == 1 && string_equal(files->items[0], place.file)) {
        return string_format(page->scratch, "line %zu", place.line);
    }
    return string_format(page->scratch, "%s:%zu", place.file, place.line);
}

static bool shows(const SuiteClass *class, const Citation *citation) {
    FOR_EACH (formula, &class->predicate) {
        if (string_equal(formula->in[0], citation->z.in[0])) {
            return true;
        }
    }
    return false;
}

// The clash, but for what a tactic added to this very class, which the line has just shown.
static Strings clash_items(const Page *page, const SuiteClass *class) {
    Strings items = {0};
    FOR_EACH (citation, &class->outcome.clash) {
        const char *z = citation->z.in[page->markup];
        if (citation->role == ROLE_SETTING) {
            VEC_PUSH(page->scratch, &items, joined(page, z, " (your option)"));
        } else if (citation->role != ROLE_TACTIC && citation->place.file) {
            VEC_PUSH(page->scratch, &items,
                     string_format(page->scratch, "%s (%s)", z, place_text(page, citation->place)));
        } else if (citation->role != ROLE_TACTIC || !shows(class, citation)) {
            VEC_PUSH(page->scratch, &items, z);
        }
    }
    return items;
}

static void put_reason(Page *page, const SuiteClass *class) {
    const Outcome *outcome = &class->outcome;
    const Ink ink = status_inks[outcome->status];
    const char *word = status_word(outcome->status);
    if (!outcome->clash.count) {
        flow_put(&page->flow, 2, ink, string_format(page->scratch, "%s: %s", word, outcome->reason));
        return;
    }
    Strings items = clash_items(page, class);
    if (!items.count) {
        flow_put(&page->flow, 2, ink, joined(page, word, ": never true"));
        return;
    }
    const char *verb = items.count < outcome->clash.count ? "contradicts"
                       : items.count > 1                  ? "these clash:"
                                                          : "never true:";
    items.items[0] = string_format(page->scratch, "%s: %s %s", word, verb, items.items[0]);
    put_items(page, 2, ink, &items, ";");
}

// `below` is the margin of the lines that follow it.
static void put_class(Page *page, const SuiteClass *class, const char *lead, const char *below) {
    const Outcome *outcome = &class->outcome;
    const bool is_empty = outcome->status == STATUS_INFEASIBLE || outcome->status == STATUS_PRUNED;
    const char *margin = joined(page, below, class->is_leaf ? "  " : page->drawing->trunk);
    const bool is_marked = class->is_leaf || outcome->example || outcome->status != STATUS_COVERED;
    flow_begin(&page->flow, lead, margin);
    if (is_marked) {
        flow_put(&page->flow, 0, status_inks[outcome->status], page->drawing->marks[outcome->status]);
    }
    const Ink ink = is_empty && class->parent ? INK_FAINT : INK_PLAIN;
    flow_put(&page->flow, is_marked, ink == INK_FAINT ? ink : INK_BOLD,
             name_text(page, class->parent ? class->name : class->operation));
    if (class->schemas.count) {
        flow_put(&page->flow, 1, ink,
                 string_format(page->scratch, "(%s)", string_join(page->scratch, &class->schemas, ", ")));
    }
    if (class->parent) {
        const Strings predicate = formula_texts(page, &class->predicate);
        put_items(page, 2, ink, &predicate, ";");
    }
    if (outcome->status != STATUS_COVERED && outcome->reason) {
        put_reason(page, class);
    }
    flow_end(&page->flow);
    if (outcome->example) {
        put_case(page, margin, outcome->example);
    }
}

static void put_subject(Page *page, const char *margin, const char *subject) {
    const char *lead = joined(page, margin, page->drawing->trunk);
    flow_begin(&page->flow, lead, joined(page, lead, "  "));
    flow_put(&page->flow, 0, INK_PLAIN, joined(page, "split on ", subject));
    flow_end(&page->flow);
}

// Where the class at `index` and its descendants end.
static size_t subtree_end(const Suite *suite, size_t index) {
    const SuiteClass *classes = suite->classes.items;
    size_t end = index + 1;
    while (end < suite->classes.count && classes[end].parent &&
           string_equal(classes[end].parent, classes[index].name)) {
        end = subtree_end(suite, end);
    }
    return end;
}

static void put_children(Page *page, size_t parent, const char *margin) {
    const size_t end = subtree_end(page->suite, parent);
    const char *last_subject = "";
    for (size_t index = parent + 1; index < end;) {
        const SuiteClass *child = &page->suite->classes.items[index];
        const size_t next = subtree_end(page->suite, index);
        const char *subject = child->subject.in[page->markup];
        if (subject && !string_equal(subject, last_subject)) {
            put_subject(page, margin, subject);
            last_subject = subject;
        }
        const char *below = joined(page, margin, next < end ? page->drawing->trunk : "   ");
        put_class(page, child, joined(page, margin, next < end ? page->drawing->branch : page->drawing->last_branch),
                  below);
        put_children(page, index, below);
        index = next;
        if (!*margin) {
            arena_clear(page->scratch);
        }
    }
}

static void put_conjecture(Page *page, const SuiteConjecture *conjecture) {
    static const Status likes[] = {STATUS_COVERED, STATUS_INFEASIBLE, STATUS_INFEASIBLE, STATUS_UNKNOWN};
    static const Ink inks[] = {INK_GOOD, INK_BAD, INK_BAD, INK_DOUBTFUL};
    const Ink ink = inks[conjecture->answer];
    flow_begin(&page->flow, "", "  ");
    flow_put(&page->flow, 0, ink, page->drawing->marks[likes[conjecture->answer]]);
    flow_put(&page->flow, 1, INK_BOLD, conjecture->name);
    if (conjecture->answer != ANSWER_PROVED && conjecture->place.file) {
        flow_put(&page->flow, 1, INK_PLAIN, string_format(page->scratch, "(%s)", place_text(page, conjecture->place)));
    }
    const char *word = answer_word(conjecture->answer);
    flow_put(&page->flow, 2, ink,
             conjecture->reason ? string_format(page->scratch, "%s: %s", word, conjecture->reason) : word);
    flow_end(&page->flow);
    if (conjecture->example) {
        put_case(page, "  ", conjecture->example);
    }
}

static void put_list(Page *page, const char *heading, const Strings *items, const char *separator) {
    if (items->count) {
        flow_begin(&page->flow, "", "  ");
        flow_put(&page->flow, 0, INK_BOLD, heading);
        put_items(page, 1, INK_PLAIN, items, separator);
        fputs("\n\n", page->flow.out);
    }
}

static void put_trees(Page *page) {
    const Suite *suite = page->suite;
    for (size_t root = 0; root < suite->classes.count; root = subtree_end(suite, root)) {
        put_class(page, &suite->classes.items[root], "", "");
        put_children(page, root, "");
        fputs(suite->kind == SUITE_TESTS || root + 1 == suite->classes.count ? "\n" : "", page->flow.out);
        arena_clear(page->scratch);
    }
}

void write_classes(FILE *out, const Suite *suite, Look look) {
    Arena *scratch = arena_new();
    put_trees(
        &(Page){{.out = out, .look = look, .scratch = scratch}, suite, &drawings[look.markup], look.markup, scratch});
    arena_free(scratch);
}

void write_text(FILE *out, const Suite *suite, Look look) {
    Arena *scratch = arena_new();
    Page page = {{.out = out, .look = look, .scratch = scratch}, suite, &drawings[look.markup], look.markup, scratch};
    const Strings constants = constant_equations(&page, &suite->constants, &(Entries){0});
    put_list(&page, "Constants:", &constants, ";");
    put_trees(&page);
    FOR_EACH (conjecture, &suite->conjectures) {
        put_conjecture(&page, conjecture);
    }
    fputs(suite->conjectures.count ? "\n" : "", out);
    Strings left_out = {0};
    FOR_EACH (operation, &suite->left_out) {
        VEC_PUSH(scratch, &left_out, name_text(&page, operation->name));
    }
    put_list(&page, "Tested only as parts of other operations (--op '.*' takes all):", &left_out, ",");
    write_summary(out, suite, look);
    arena_free(scratch);
}
