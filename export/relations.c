// The JSON is that of conjectures, with more keys. The text is:
//
//     ✗ f(x, y) = f(y, x)  refuted
//       false when x < y
//         where    x = 0; y = 1
//         call     f (x, y): a? = 0; b? = 1; gives r! = -1
#include "export/relations.h"

static void count_answers(const RelationResults *decided, size_t counts[ANSWER_COUNT]) {
    FOR_EACH (outcome, &decided->relations) {
        counts[outcome->answer]++;
    }
}

static void put_instance(Page *page, const RelationInstance *instance, bool has_run) {
    Case values = *instance->values;
    values.parts[PART_INPUT] = (Entries){0};
    report_put_before(page, "    ", &values);
    Strings items = {0};
    FOR_EACH (entry, &instance->values->parts[PART_INPUT]) {
        VEC_PUSH(page->scratch, &items, page_equation(page, *entry, PART_CONSTANT));
    }
    page_put_row(page, "    ", "where", &items);
    FOR_EACH (call, &instance->calls) {
        const Strings inputs = report_equations(page, call->example, PART_INPUT, PART_INPUT);
        const Strings outputs = report_equations(page, call->example, PART_OUTPUT, PART_OUTPUT);
        const char *result = outputs.count ? page_joined(page, " gives ", outputs.items[0])
                             : has_run     ? " has no result"
                                           : "";
        const char *row =
            string_format(page->scratch, "%s%s%s%s", call->written.in[page->markup], inputs.count ? " with " : "",
                          string_join(page->scratch, &inputs, ", "), result);
        page_put_row(page, "    ", "call", &(Strings){.items = &row, .count = 1});
    }
}

static void put_remark(Page *page, const char *opening, const char *remark) {
    flow_put_paragraph(&page->flow, "  ", "    ", page_joined(page, opening, remark));
}

static void put_text(Page *page, const void *results) {
    static const Status marks[] = {STATUS_COVERED, STATUS_INFEASIBLE, STATUS_INFEASIBLE, STATUS_UNKNOWN};
    const RelationResults *decided = results;
    FOR_EACH (outcome, &decided->relations) {
        report_put_heading(page, marks[outcome->answer], outcome->name, answer_word(outcome->answer),
                           outcome->violations.count ? NULL : outcome->reason);
        FOR_EACH (violation, &outcome->violations) {
            report_put_condition(page, violation->answer == ANSWER_REFUTED ? "false" : "undefined",
                                 &violation->predicate);
            put_instance(page, &violation->instance, true);
        }
        if (outcome->violations.count && outcome->reason) {
            put_remark(page, "it may fail elsewhere too: ", outcome->reason);
        }
        for (size_t i = 0; i < outcome->tests.count; i++) {
            put_remark(page, "metamorphic test ", string_format(page->scratch, "%zu", i + 1));
            put_instance(page, &outcome->tests.items[i], false);
        }
        if (outcome->note) {
            put_remark(page, "note: ", outcome->note);
        }
    }
    fputc('\n', page->flow.out);
}

static void put_summary(Flow *flow, const void *results) {
    const RelationResults *decided = results;
    size_t counts[ANSWER_COUNT] = {0};
    count_answers(decided, counts);
    Text line = {.arena = flow->scratch};
    text_printf(&line, "%s: ", counted(flow->scratch, decided->relations.count, "relation"));
    for (Answer answer = 0; answer < (Answer)ANSWER_COUNT; answer++) {
        if (answer != ANSWER_UNDEFINED || counts[answer]) {
            text_printf(&line, "%s%zu %s", answer ? ", " : "", counts[answer], answer_word(answer));
        }
    }
    flow_put_line(flow, EMPHASIS_BOLD, text_string(&line));
}

static json_t *with_instance(const JsonWriter *w, json_t *object, const RelationInstance *instance) {
    json_t *calls = json_array();
    FOR_EACH (call, &instance->calls) {
        json_t *one = json_object();
        member_set_text(w, one, "operation", call->operation);
        member_set_text(w, one, "z", call->written.in[w->markup]);
        member_set(one, "case", writer_case(w, call->example));
        json_array_append_new(calls, one);
    }
    member_set(object, "case", writer_case(w, instance->values));
    member_set(object, "calls", calls);
    return object;
}

static json_t *relation_object(const JsonWriter *w, const RelationResult *outcome) {
    json_t *failures = json_array();
    json_t *example = json_null();
    FOR_EACH (violation, &outcome->violations) {
        json_t *object = json_object();
        member_set_text(w, object, "status", answer_word(violation->answer));
        member_set(object, "predicate", writer_formulas(w, &violation->predicate));
        json_array_append_new(failures, with_instance(w, object, &violation->instance));
        if (json_is_null(example) && violation->answer == outcome->answer) {
            example = writer_case(w, violation->instance.values);
        }
    }
    json_t *tests = json_array();
    FOR_EACH (test, &outcome->tests) {
        json_array_append_new(tests, with_instance(w, json_object(), test));
    }
    json_t *object = json_object();
    member_set_text(w, object, "name", outcome->name);
    member_set_text(w, object, "status", answer_word(outcome->answer));
    member_set_text(w, object, "reason", outcome->reason);
    member_set_text(w, object, "note", outcome->note);
    member_set(object, "case", example);
    member_set(object, "failures", failures);
    member_set(object, "tests", tests);
    return object;
}

static void put_json(const JsonWriter *w, const void *results) {
    const RelationResults *decided = results;
    writer_begin_list(w, "conjectures");
    for (size_t i = 0; i < decided->relations.count; i++) {
        writer_put_item(w, i, relation_object(w, &decided->relations.items[i]));
    }
    writer_end_list(w, decided->relations.count);
    size_t counts[ANSWER_COUNT] = {0};
    count_answers(decided, counts);
    json_t *summary = json_object();
    for (Answer answer = 0; answer < (Answer)ANSWER_COUNT; answer++) {
        member_set_count(summary, answer_word(answer), counts[answer]);
    }
    writer_put_member(w, "summary", summary);
}

Report relations_report(const RelationResults *decided) {
    size_t counts[ANSWER_COUNT] = {0};
    count_answers(decided, counts);
    return (Report){"prove",
                    decided->files,
                    decided->cut,
                    counts[ANSWER_REFUTED] || counts[ANSWER_UNDEFINED] || decided->has_inconsistent_axioms,
                    counts[ANSWER_UNKNOWN] > 0,
                    decided,
                    put_text,
                    put_summary,
                    put_json};
}
