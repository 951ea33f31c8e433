// A heading for each operation, and under it each difference with an input and both results:
//
//     ✗ Fee  differs
//       changed when age? ≥ 50; age? < 55
//         inputs   age? = 52
//         old      percent! = 65
//         new      percent! = 100
#include "export/comparison.h"

static const char *const change_words[] = {"added", "changed", "removed"};
static const char *const standing_words[] = {"unknown", "equivalent", "different"};

typedef struct {
    size_t operations[STATUS_COUNT]; // by their status
    size_t differences;
    size_t doubts;
} DiffCounts;

// The status whose mark is printed beside the operation.
static Status status_of(const OperationDiff *operation_diff) {
    return operation_diff->differences.count ? STATUS_INFEASIBLE
           : operation_diff->doubt           ? STATUS_UNKNOWN
                                             : STATUS_COVERED;
}

static DiffCounts counts_of(const Comparison *comparison) {
    DiffCounts counts = {0};
    FOR_EACH (operation_diff, &comparison->operations) {
        counts.operations[status_of(operation_diff)]++;
        counts.differences += operation_diff->differences.count;
        counts.doubts += operation_diff->doubt != NULL;
    }
    return counts;
}

static const Case *example_of(const Difference *difference) {
    return difference->runs[difference->runs[VERSION_NEW] ? VERSION_NEW : VERSION_OLD];
}

static void put_note(Page *page, const char *margin, const char *note) {
    flow_put_paragraph(&page->flow, margin, page_joined(page, margin, "  "), note);
}

static void put_difference(Page *page, const Difference *difference) {
    const char *word = change_words[difference->change];
    if (!difference->found_by) {
        put_note(page, "  ", string_format(page->scratch, "%s: %s", word, difference->remark));
        return;
    }
    report_put_condition(page, word, &difference->predicate);
    report_put_before(page, "    ", example_of(difference));
    for (Version version = 0; version < VERSION_COUNT; version++) {
        const Case *run = difference->runs[version];
        Strings results = run ? report_equations(page, run, PART_AFTER, PART_OUTPUT) : (Strings){0};
        if (!run && !difference->remark) {
            VEC_PUSH(page->scratch, &results, "no result: outside its precondition");
        }
        page_put_row(page, "    ", version_word(version), &results);
    }
    if (difference->remark) {
        put_note(page, "    ", difference->remark);
    }
}

static const char *method_of(const OperationDiff *operation_diff, Arena *arena) {
    size_t solved = 0;
    FOR_EACH (difference, &operation_diff->differences) {
        solved += difference->found_by && string_equal(difference->found_by, "solver");
    }
    return string_format(
        arena, "checked %zu old and %zu new cases%s%s; solving found %s", operation_diff->cases[VERSION_OLD],
        operation_diff->cases[VERSION_NEW],
        operation_diff->criterion ? string_format(arena, " by %s coverage", operation_diff->criterion) : "",
        operation_diff->groups > 1 ? string_format(arena, ", with the results in %zu groups", operation_diff->groups)
                                   : "",
        counted(arena, solved, "more difference"));
}

static void put_text(Page *page, const void *results) {
    const Comparison *comparison = results;
    const char *bound = comparison->within ? page_joined(page, "only within ", comparison->within) : NULL;
    FOR_EACH (operation_diff, &comparison->operations) {
        const Status standing = status_of(operation_diff);
        report_put_heading(page, standing, page_name(page, operation_diff->operation), standing_words[standing],
                           standing == STATUS_UNKNOWN   ? operation_diff->doubt
                           : standing == STATUS_COVERED ? bound
                                                        : NULL);
        FOR_EACH (difference, &operation_diff->differences) {
            put_difference(page, difference);
        }
        if (operation_diff->differences.count && operation_diff->doubt) {
            put_note(page, "  ", page_joined(page, "there may be more: ", operation_diff->doubt));
        }
        if (operation_diff->cases[VERSION_OLD] || operation_diff->cases[VERSION_NEW]) {
            put_note(page, "  ", method_of(operation_diff, page->scratch));
        }
        FOR_EACH (note, &operation_diff->notes) {
            put_note(page, "  ", page_joined(page, "note: ", *note));
        }
    }
    fputc('\n', page->flow.out);
}

static void put_summary(Flow *flow, const void *results) {
    const Comparison *comparison = results;
    const DiffCounts counts = counts_of(comparison);
    flow_put_line(flow, EMPHASIS_BOLD,
                  string_format(flow->scratch, "%s: %zu equivalent, %zu different, %zu unknown",
                                counted(flow->scratch, comparison->operations.count, "operation"),
                                counts.operations[STATUS_COVERED], counts.operations[STATUS_INFEASIBLE],
                                counts.operations[STATUS_UNKNOWN]));
    if (counts.differences) {
        flow_put_line(flow, EMPHASIS_BAD,
                      string_format(flow->scratch, "%s, and %s",
                                    counted(flow->scratch, counts.differences, "difference"),
                                    counts.doubts ? "there may be more" : "it is proved that there are no others"));
    }
    if (comparison->within) {
        flow_put_line(flow, EMPHASIS_DOUBTFUL,
                      string_format(flow->scratch, "Compared only within %s", comparison->within));
    }
}

static json_t *optional_case(const JsonWriter *w, const Case *example) {
    return example ? writer_case(w, example) : json_null();
}

static json_t *difference_object(const JsonWriter *w, const OperationDiff *operation_diff,
                                 const Difference *difference) {
    json_t *object = json_object();
    member_set_text(w, object, "operation", operation_diff->operation);
    member_set_text(w, object, "change", change_words[difference->change]);
    member_set(object, "predicate", writer_formulas(w, &difference->predicate));
    member_set(object, "case", optional_case(w, example_of(difference)));
    for (Version version = 0; version < VERSION_COUNT; version++) {
        member_set(object, version_word(version), optional_case(w, difference->runs[version]));
    }
    member_set_text(w, object, "found_by", difference->found_by);
    member_set_text(w, object, "remark", difference->remark);
    return object;
}

static json_t *operation_object(const JsonWriter *w, const OperationDiff *operation_diff, const char *within) {
    json_t *object = json_object();
    member_set_text(w, object, "name", operation_diff->operation);
    member_set_text(w, object, "status", standing_words[status_of(operation_diff)]);
    member_set_text(w, object, "reason", operation_diff->doubt);
    member_set_text(w, object, "within", within);
    member_set_count(object, "old_cases", operation_diff->cases[VERSION_OLD]);
    member_set_count(object, "new_cases", operation_diff->cases[VERSION_NEW]);
    member_set_count(object, "groups", operation_diff->groups);
    member_set_text(w, object, "criterion", operation_diff->criterion);
    member_set(object, "notes", writer_strings(w, &operation_diff->notes));
    return object;
}

static void put_json(const JsonWriter *w, const void *results) {
    const Comparison *comparison = results;
    size_t count = 0;
    writer_begin_list(w, "differences");
    FOR_EACH (operation_diff, &comparison->operations) {
        FOR_EACH (difference, &operation_diff->differences) {
            writer_put_item(w, count++, difference_object(w, operation_diff, difference));
        }
    }
    writer_end_list(w, count);
    writer_begin_list(w, "operations");
    for (size_t i = 0; i < comparison->operations.count; i++) {
        writer_put_item(w, i, operation_object(w, &comparison->operations.items[i], comparison->within));
    }
    writer_end_list(w, comparison->operations.count);
    const DiffCounts counts = counts_of(comparison);
    json_t *summary = json_object();
    for (size_t standing = 0; standing < COUNT_OF(standing_words); standing++) {
        member_set_count(summary, standing_words[standing], counts.operations[standing]);
    }
    member_set_count(summary, "differences", counts.differences);
    writer_put_member(w, "summary", summary);
}

Report comparison_report(const Comparison *comparison) {
    const DiffCounts counts = counts_of(comparison);
    return (Report){"diff",
                    comparison->files,
                    comparison->cut,
                    counts.differences > 0 || comparison->has_inconsistent_axioms,
                    counts.doubts > 0,
                    comparison,
                    put_text,
                    put_summary,
                    put_json};
}
