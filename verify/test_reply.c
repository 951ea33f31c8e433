// A reply is read as values of the operation's results, and the operation is then evaluated on them. The case's own
// results serve only to explain a failure.
#include <stdlib.h>

#include "support/spelling.h"
#include "template/build.h"
#include "verify/test.h"
#include "zeval/evaluate.h"

enum { LONGEST_ERROR = 500, LONGEST_SHOWN = 1 << 16 };

typedef struct {
    Test *test;
    json_t *json;
    Candidate candidate; // the case's constants, state and inputs, and the reply's results
} Reply;

static const char *section_of(Part part) {
    return part == PART_AFTER ? "state" : "outputs";
}

static const Term *assigned(const Candidate *candidate, const Term *symbol) {
    FOR_EACH (assignment, &candidate->assignments) {
        if (assignment->symbol == symbol) {
            return assignment->value;
        }
    }
    return NULL;
}

static Truth are_equal(const Test *test, const Term *a, const Term *b) {
    if (a == b) {
        return TRUTH_TRUE;
    }
    const Witness bare = {.carriers = test->recalled.candidate.carriers};
    return evaluate(term_binary(test->terms, TERM_EQUAL, a, b), test->allowed ? test->allowed : &bare, test->terms,
                    campaign_search_deadline(test->examiner->campaign))
        .truth;
}

// A value that the case has too is shown as the case shows it, so that only real differences stand out.
static void record(Test *test, const Variable *variable, const char *name, const Term *value, json_t *json) {
    const Examiner *examiner = test->examiner;
    const Term *expected = assigned(&test->recalled.candidate, variable->symbol);
    const Entry *entry = entries_find(&test->example.parts[variable->part], name);
    if (!entry || !expected || are_equal(test, value, expected) != TRUTH_TRUE) {
        Entry *own = NEW(examiner->arena, Entry);
        *own = (Entry){.name = scribe_string(examiner->scribe, name), .z = {{"...", "..."}}};
        if (json_dumpb(json, NULL, 0, JSON_ENCODE_ANY) <= LONGEST_SHOWN) {
            char *plain = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
            own->plain = scribe_string(examiner->scribe, plain);
            own->z = test_formula(test, value);
            free(plain);
        }
        entry = own;
    }
    VEC_PUSH(examiner->arena, &test->run.parts[variable->part], entry);
}

// A name in the reply that the operation lacks, and that was probably meant to be `name`.
static const char *misspelling(const Test *test, json_t *section, Part part, const char *name) {
    Suggestion suggestion = {.written = name};
    for (void *field = json_object_iter(section); field; field = json_object_iter_next(section, field)) {
        const char *key = json_object_iter_key(field);
        if (string_equal(key, string_format(test->arena, "%s%s", name, part_decoration(part)))) {
            return key;
        }
        if (!entries_find(&test->example.parts[part], key)) {
            suggestion_consider(&suggestion, key);
        }
    }
    return suggestion.best;
}

static bool may_omit(const Test *test, const Variable *variable, const char *name) {
    const Entry *entry = entries_find(&test->example.parts[variable->part], name);
    return test->class->is_negative || (entry && !entry->plain) ||
           strings_hold(&test->example.free, variable->symbol->name);
}

static bool read_result(Reply *reply, const Variable *variable) {
    Test *test = reply->test;
    const char *name = recall_name(test->examiner->campaign->theory, variable, test->arena);
    const char *key = section_of(variable->part);
    json_t *section = json_object_get(reply->json, key);
    json_t *json = json_object_get(section, name);
    if (!json) {
        const char *other = test->class->is_negative ? NULL : misspelling(test, section, variable->part, name);
        return (!other && may_omit(test, variable, name)) ||
               test_conclude(test, RESULT_FAILED, "the reply lacks %s.%s%s", key, name,
                             other ? string_format(test->arena, ", but has %s.%s", key, other) : "");
    }
    const char *fault = NULL;
    const Term *value = plain_read(&test->recalled.reader, json, variable->symbol->type, variable->shape,
                                   string_format(test->arena, "%s.%s", key, name), &fault);
    if (!value) {
        return test_conclude(test, RESULT_FAILED, "the reply is ill-typed: %s", fault);
    }
    record(test, variable, name, value, json);
    VEC_PUSH(test->arena, &reply->candidate.assignments, (Assignment){variable->symbol, value});
    return true;
}

static bool read_results(Reply *reply) {
    Test *test = reply->test;
    reply->candidate.carriers = test->recalled.candidate.carriers;
    FOR_EACH (variable, &oracle_template(test->oracle)->variables) {
        const Term *value = variable->part < PART_AFTER ? assigned(&test->recalled.candidate, variable->symbol) : NULL;
        if (value) {
            VEC_PUSH(test->arena, &reply->candidate.assignments, (Assignment){variable->symbol, value});
        }
        if (part_is_result(variable->part) && !read_result(reply, variable)) {
            return false;
        }
    }
    return true;
}

// Z says nothing of what happens outside the precondition. Whoever asks for such cases wants to see them refused.
static void judge_negative(const Reply *reply) {
    Test *test = reply->test;
    const Variables *variables = &oracle_template(test->oracle)->variables;
    FOR_EACH (before, variables) {
        const char *primed = string_format(test->arena, "%s'", before->symbol->name);
        const Term *old = before->part == PART_STATE ? assigned(&reply->candidate, before->symbol) : NULL;
        const Term *new = assigned(&reply->candidate, term_variable(test->terms, primed, before->symbol->type));
        const Truth is_kept = old && new ? are_equal(test, old, new) : TRUTH_TRUE;
        if (is_kept == TRUTH_UNKNOWN) {
            test_conclude(test, RESULT_INCONCLUSIVE, "cannot tell whether %s has changed", before->symbol->name);
        } else if (is_kept != TRUTH_TRUE) {
            test_conclude(test, RESULT_FAILED, "the input is outside the precondition of %s, and yet %s was changed",
                          test->class->operation, before->symbol->name);
            return;
        }
    }
}

// A constructor outside its domain makes a term that has no value.
static bool has_values(const Reply *reply) {
    Test *test = reply->test;
    FOR_EACH (assignment, &reply->candidate.assignments) {
        if (assignment->value->is_total || !test->allowed) {
            continue;
        }
        const Evaluation evaluation =
            evaluate(assignment->value, test->allowed, test->terms, campaign_search_deadline(test->examiner->campaign));
        if (evaluation.truth == TRUTH_UNDEFINED) {
            return test_conclude(test, RESULT_FAILED, "the reply's %s is no value of its type: %s",
                                 assignment->symbol->name, evaluation.reason);
        }
    }
    return true;
}

static void judge_positive(const Reply *reply) {
    Test *test = reply->test;
    const Plea plea = test_plea(test, reply->candidate);
    const Verdict verdict = oracle_decide(&plea);
    if (verdict.status == STATUS_UNKNOWN) {
        test_conclude(test, RESULT_INCONCLUSIVE, "cannot tell whether %s allows the reply: %s", test->class->operation,
                      verdict.reason ? verdict.reason : "no method could decide it");
    } else if (verdict.status != STATUS_COVERED) {
        const Conjuncts objections = test->allowed ? oracle_objections(&plea, test->allowed) : (Conjuncts){0};
        test->run.violated = scribe_clash(test->examiner->scribe, objections.count ? &objections : &verdict.clash);
        test_conclude(test, RESULT_FAILED, "%s does not allow the reply", test->class->operation);
    }
}

static bool is_well_formed(Test *test, json_t *json) {
    json_t *id = json_object_get(json, "id");
    if (!json_is_object(json)) {
        return test_conclude(test, RESULT_FAILED, "the reply is malformed: it must be a JSON object");
    }
    if (json_is_string(id) && !string_equal(json_string_value(id), test->class->name)) {
        return test_conclude(test, RESULT_FAILED, "the reply is for another case, %.*s", LONGEST_ERROR,
                             json_string_value(id));
    }
    for (Part part = PART_AFTER; part <= PART_OUTPUT; part++) {
        json_t *section = json_object_get(json, section_of(part));
        if (section && !json_is_object(section) && !json_is_null(section)) {
            return test_conclude(test, RESULT_FAILED, "the reply is malformed: \"%s\" must be an object",
                                 section_of(part));
        }
    }
    return true;
}

static bool judge_json(Test *test, json_t *json) {
    Reply reply = {.test = test, .json = json};
    json_t *error = json_object_get(json, "error");
    if (error && !json_is_null(error)) {
        if (!test->class->is_negative) {
            test_conclude(test, RESULT_FAILED, "the adapter reported an error: %.*s", LONGEST_ERROR,
                          json_is_string(error) ? json_string_value(error) : "see the reply");
        }
        return true;
    }
    if (!read_results(&reply) || !has_values(&reply)) {
        return false;
    }
    (test->class->is_negative ? judge_negative : judge_positive)(&reply);
    return true;
}

bool test_judge(Test *test, const char *line, size_t length) {
    json_error_t error;
    json_t *json = json_loadb(line, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!json) {
        const bool is_large = json_error_code(&error) == json_error_numeric_overflow;
        return test_conclude(test, RESULT_FAILED, "the reply is malformed JSON: %s%s", error.text,
                             is_large ? "; write a large integer as a string of digits" : "");
    }
    const bool is_orderly = is_well_formed(test, json) && judge_json(test, json);
    json_decref(json);
    return is_orderly;
}
