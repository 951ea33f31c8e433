// A heading for each operation and criterion, and under it each label that the suite does not cover:
//
//     ✗ Withdraw  mcdc: 9 of 11 labels (81.8%)
//       missed, line 40: amount? ≤ limit ∧ amount? > 0: condition 1 false and decisive
//         case     Withdraw_GACC_1
//         inputs   amount? = 4
#include "export/coverage.h"

static const char *const status_words[] = {"covered", "missed", "unknown", "infeasible", "pruned"};

typedef struct {
    size_t labels[LABEL_STATUS_COUNT];
} LabelCounts;

// Counts the labels of `criterion`, or of all criteria if it is NULL.
static LabelCounts counts_of(const Coverage *coverage, const char *criterion) {
    LabelCounts counts = {0};
    FOR_EACH (label, &coverage->labels) {
        counts.labels[label->status] += !criterion || string_equal(label->criterion, criterion);
    }
    return counts;
}

static bool share_heading(const MeasuredLabel *a, const MeasuredLabel *b) {
    return a->operation == b->operation && a->criterion == b->criterion;
}

// Counts the labels under the heading that starts at `first`.
static LabelCounts counts_from(const Coverage *coverage, const MeasuredLabel *first) {
    LabelCounts counts = {0};
    for (const MeasuredLabel *label = first; label <= &VEC_LAST(&coverage->labels) && share_heading(label, first);
         label++) {
        counts.labels[label->status]++;
    }
    return counts;
}

// How many labels are neither infeasible nor excluded.
static size_t goal_of(LabelCounts counts) {
    return counts.labels[LABEL_COVERED] + counts.labels[LABEL_MISSED] + counts.labels[LABEL_UNKNOWN];
}

// Rounded down, so that nothing short of all reads as 100%.
static const char *ratio_text(LabelCounts counts, Arena *arena) {
    const size_t goal = goal_of(counts);
    const size_t tenths = goal ? 1000 * counts.labels[LABEL_COVERED] / goal : 1000;
    Text text = {.arena = arena};
    text_printf(&text, "%zu of %s (%zu", counts.labels[LABEL_COVERED], counted(arena, goal, "label"), tenths / 10);
    text_put(&text, tenths % 10 ? string_format(arena, ".%zu%%)", tenths % 10) : "%)");
    for (LabelStatus status = LABEL_MISSED; status < (LabelStatus)LABEL_STATUS_COUNT; status++) {
        if (counts.labels[status]) {
            text_printf(&text, ", %zu %s%s", counts.labels[status], status_words[status],
                        status >= LABEL_INFEASIBLE ? " and left out" : "");
        }
    }
    return text_string(&text);
}

static void put_label(Page *page, const MeasuredLabel *label) {
    const char *subject = label->subject.in[page->markup];
    const char *mutant = label->mutant.in[page->markup];
    Flow *flow = &page->flow;
    flow_begin(flow, "  ", "      ");
    flow_put(flow, 0, label->status >= LABEL_INFEASIBLE ? EMPHASIS_FAINT : EMPHASIS_BOLD,
             page_joined(page, status_words[label->status], ","));
    if (label->code || label->place.file) {
        flow_put(flow, 1, EMPHASIS_PLAIN,
                 page_joined(page, label->code ? label->code : page_place(page, label->place), ":"));
    }
    if (subject && (!label->code || mutant)) {
        flow_put(flow, 1, EMPHASIS_PLAIN, page_joined(page, subject, ":"));
    }
    flow_put(flow, 1, EMPHASIS_PLAIN, mutant ? page_joined(page, "tell it from ", mutant) : label->aim);
    flow_end(flow);
    const char *remark = label->status == LABEL_MISSED ? page_name(page, label->by) : label->reason;
    page_put_row(page, "    ", label->status == LABEL_MISSED ? "new case" : "cause",
                 &(Strings){.items = &remark, .count = remark != NULL});
    if (label->example) {
        report_put_before(page, "    ", label->example);
    }
}

static void put_text(Page *page, const void *results) {
    const Coverage *coverage = results;
    FOR_EACH (label, &coverage->labels) {
        if (label == coverage->labels.items || !share_heading(label - 1, label)) {
            const LabelCounts counts = counts_from(coverage, label);
            const Status mark = counts.labels[LABEL_MISSED]    ? STATUS_INFEASIBLE
                                : counts.labels[LABEL_UNKNOWN] ? STATUS_UNKNOWN
                                                               : STATUS_COVERED;
            report_put_heading(page, mark, page_name(page, label->operation), label->criterion,
                               ratio_text(counts, page->scratch));
        }
        if (label->status != LABEL_COVERED) {
            put_label(page, label);
        }
    }
    fputs(coverage->labels.count ? "\n" : "", page->flow.out);
}

static void put_summary(Flow *flow, const void *results) {
    const Coverage *coverage = results;
    Arena *arena = flow->scratch;
    flow_put_line(flow, EMPHASIS_BOLD,
                  string_format(arena, "Coverage by %s", counted(arena, coverage->cases, "test case")));
    FOR_EACH (criterion, &coverage->criteria) {
        const LabelCounts counts = counts_of(coverage, *criterion);
        flow_put_line(flow, counts.labels[LABEL_COVERED] == goal_of(counts) ? EMPHASIS_GOOD : EMPHASIS_DOUBTFUL,
                      string_format(arena, "%s: %s", *criterion, ratio_text(counts, arena)));
    }
    const char *further = counted(arena, coverage->further_cases, "new case");
    if (coverage->added_to) {
        flow_put_line(flow, EMPHASIS_PLAIN,
                      string_format(arena, "%s has the suite and %s", coverage->added_to, further));
    } else if (coverage->further_cases) {
        flow_put_line(flow, EMPHASIS_PLAIN,
                      string_format(arena, "--add FILE saves the suite with %s for what it misses", further));
    }
}

static json_t *label_object(const JsonWriter *w, const MeasuredLabel *label) {
    json_t *object = json_object();
    member_set_text(w, object, "operation", label->operation);
    member_set_text(w, object, "criterion", label->criterion);
    member_set_place(w, object, label->place);
    member_set_text(w, object, "code", label->code);
    member_set_text(w, object, "subject", label->subject.in[w->markup]);
    member_set_text(w, object, "mutant", label->mutant.in[w->markup]);
    member_set_text(w, object, "aim", label->aim);
    member_set(object, "predicate", writer_formulas(w, &label->predicate));
    member_set_text(w, object, "status", status_words[label->status]);
    member_set_text(w, object, "by", label->by);
    member_set_text(w, object, "reason", label->reason);
    if (label->example) {
        member_set(object, "case", writer_case(w, label->example));
    }
    return object;
}

static json_t *counts_object(LabelCounts counts) {
    json_t *object = json_object();
    for (LabelStatus status = 0; status < (LabelStatus)LABEL_STATUS_COUNT; status++) {
        member_set_count(object, status_words[status], counts.labels[status]);
    }
    return object;
}

static void put_json(const JsonWriter *w, const void *results) {
    const Coverage *coverage = results;
    writer_begin_list(w, "labels");
    for (size_t i = 0; i < coverage->labels.count; i++) {
        writer_put_item(w, i, label_object(w, &coverage->labels.items[i]));
    }
    writer_end_list(w, coverage->labels.count);
    json_t *criteria = json_object();
    FOR_EACH (criterion, &coverage->criteria) {
        member_set(criteria, *criterion, counts_object(counts_of(coverage, *criterion)));
    }
    writer_put_member(w, "criteria", criteria);
    json_t *summary = counts_object(counts_of(coverage, NULL));
    member_set_count(summary, "cases", coverage->cases);
    member_set_count(summary, "new_cases", coverage->further_cases);
    writer_put_member(w, "summary", summary);
}

Report coverage_report(const Coverage *coverage) {
    const bool has_unknown = counts_of(coverage, NULL).labels[LABEL_UNKNOWN] > 0;
    return (Report){"cover",  coverage->files, coverage->cut, false,   has_unknown,
                    coverage, put_text,        put_summary,   put_json};
}
