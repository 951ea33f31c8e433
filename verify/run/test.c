// What every step of one test needs.
#include "verify/run/test.h"

OracleQuery test_query(const Test *test, Candidate candidate) {
    const Request request = {.name = test->class->name, .deadline = campaign_search_deadline(test->tester->campaign)};
    return (OracleQuery){test->oracle,
                         candidate,
                         .names = &test->recalled.reader.names,
                         .terms = test->terms,
                         .portfolio = test->tester->portfolio,
                         .request = request};
}

bool test_conclude(Test *test, Result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = string_vformat(test->arena, format, arguments);
    va_end(arguments);
    test->run.result = result;
    test->run.reason = renderer_string(test->tester->renderer, reason);
    return false;
}

Formula test_formula(const Test *test, const Term *value) {
    Notation notation = {.theory = campaign_theory(test->tester->campaign), .elements = test->recalled.reader.names};
    Formula formula;
    for (notation.markup = MARKUP_LATEX; notation.markup <= MARKUP_UNICODE; notation.markup++) {
        formula.in[notation.markup] =
            renderer_string(test->tester->renderer, term_string(test->arena, value, &notation));
    }
    return formula;
}
