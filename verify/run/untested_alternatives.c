// A guard leaves out whether results exist, so a case that satisfies it may still rule out some of its alternatives:
// with x' : \nat, a small x rules out x' = x - 100. The cases are tried in turn until every alternative has results.
#include "verify/run/untested.h"
#include "zeval/evaluate.h"

// An alternative with a hidden variable of its own cannot be put to the oracle.
static bool is_visible(const Oracle *oracle, const Term *alternative) {
    FOR_EACH (symbol, &alternative->symbols) {
        const Variable *variable = variables_find(&oracle_template(oracle)->variables, *symbol);
        if (!variable || variable->part == PART_HIDDEN) {
            return false;
        }
    }
    return true;
}

static bool fails_guard(const Test *test, const Class *class) {
    const Deadline deadline = campaign_search_deadline(test->tester->campaign);
    FOR_EACH (term, &class->predicate) {
        if (test->allowed && is_visible(test->oracle, *term) &&
            evaluate(*term, test->allowed, test->terms, deadline).truth == TRUTH_FALSE) {
            return true;
        }
    }
    return false;
}

static bool may_have_results(const Test *test, const Term *alternative) {
    OracleQuery query = test_query(test, test_before(test));
    query.request.is_quick = true;
    VEC_PUSH(test->arena, &query.equations, alternative);
    return !is_visible(test->oracle, alternative) || oracle_decide(&query).status != STATUS_INFEASIBLE;
}

// Adds the conjuncts of an alternative to the set `taken`. Returns whether any is new.
static bool take(const Term *alternative, Map *taken, Arena *arena) {
    if (alternative->op != TERM_AND) {
        return map_add(arena, taken, alternative);
    }
    bool is_new = false;
    for (size_t i = 0; i < alternative->count; i++) {
        is_new |= take(alternative->args[i], taken, arena);
    }
    return is_new;
}

TermList idle_alternatives(const Tester *tester, const Suite *part, const Class *class, Arena *arena) {
    const Oracle *oracle = tester_oracle(tester, part->classes.items[0].operation);
    TermList waiting = oracle ? class->alternatives : (TermList){0};
    Map taken = {0};
    for (size_t i = 0; waiting.count && i < part->classes.count; i++) {
        const SuiteClass *tested = &part->classes.items[i];
        if (!tested->outcome.example || tested->is_negative) {
            continue;
        }
        Test test = {tester, tested, oracle, .arena = arena_new()};
        if (test_prepare(&test) && !fails_guard(&test, class)) {
            const TermList tried = waiting;
            waiting = (TermList){0};
            FOR_EACH (alternative, &tried) {
                if (may_have_results(&test, *alternative)) {
                    take(*alternative, &taken, arena);
                } else {
                    VEC_PUSH(arena, &waiting, *alternative);
                }
            }
        }
        arena_free(test.arena);
    }
    TermList idle = {0};
    FOR_EACH (alternative, &waiting) {
        if (take(*alternative, &taken, arena)) {
            VEC_PUSH(arena, &idle, *alternative);
        }
    }
    return idle;
}
