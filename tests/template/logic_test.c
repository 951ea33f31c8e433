#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/logic/factoring.h"
#include "template/logic/one_point.h"
#include "template/logic/rewrite.h"
#include "template/logic/walk.h"
#include "tests/fixture/schemas.h"

static const char document[] = "\\begin{zed} T ::= leaf | node \\ldata \\nat \\rdata \\end{zed}\n"
                               "\\begin{schema}{S} a, b, x, y : \\num; p : \\num \\cross \\num; f : \\num \\pfun \\num "
                               "\\end{schema}\n";

static const Term *term_of(Theory *theory, const char *text) {
    return test_term(theory, &test_schema(theory, "S")->variables, text);
}

static const char *list_text(const Theory *theory, const TermList *terms) {
    Strings parts = {0};
    FOR_EACH (term, terms) {
        VEC_PUSH(theory_arena(theory), &parts, test_string(theory, *term));
    }
    return string_join(theory_arena(theory), &parts, "; ");
}

static TermList split(Theory *theory, const char *text, unsigned how) {
    TermList conjuncts = {0};
    conjuncts_split(theory_terms(theory), term_of(theory, text), how, theory_arena(theory), &conjuncts);
    return conjuncts;
}

static void an_opposite_atom_allows_the_other_orders(void **state) {
    (void)state;
    size_t pairs = 0;
    for (size_t op = 0; op < OP_COUNT; op++) {
        const OpRow *row = &op_table[op];
        if (row->opposite != TERM_VARIABLE) {
            const OpRow *other = &op_table[row->opposite];
            assert_int_equal(other->opposite, op);
            assert_int_equal(row->orders ^ other->orders, row->orders ? ANY_ORDER : 0);
            pairs++;
        }
    }
    assert_int_equal(pairs, 10);
    assert_int_equal(orders_mirrored(op_table[TERM_LESS_EQUAL].orders), op_table[TERM_GREATER_EQUAL].orders);
}

static void a_predicate_splits_only_as_far_as_asked(void **state) {
    static const struct {
        const char *predicate;
        unsigned how;
        const char *conjuncts;
    } rows[] = {
        {"a = 1 \\land \\lnot (b = 2 \\lor x < 3)", SPLIT_CONNECTIVES, "a = 1; b \\neq 2; x \\geq 3"},
        {"a = 1 \\land \\lnot (b = 2 \\lor x < 3)", SPLIT_CONJUNCTIONS, "a = 1; \\lnot (b = 2 \\lor x < 3)"},
        {"\\lnot (a = 1 \\implies \\lnot b = 2)", SPLIT_CONNECTIVES, "a = 1; b = 2"},
        {"\\lnot (a = 1 \\land b = 2)", SPLIT_CONNECTIVES, "\\lnot (a = 1 \\land b = 2)"},
        {"true", SPLIT_CONNECTIVES, ""},
        {"(a, (b, x)) = (1, (2, 3))", SPLIT_RECORDS, "a = 1; b = 2; x = 3"},
        {"(a, b, x) = (1, 2, 3)", SPLIT_BINDINGS, "(a, b, x) = (1, 2, 3)"},
        {"(f~a, 1, b) = (0, 2, 3)", SPLIT_RECORDS, "(f~a, 1, b) = (0, 2, 3)"},
        {"(f~a, 1, b) = (0, 2, 3)", SPLIT_RECORDS | SPLIT_PARTIAL, "f~a = 0; 1 = 2; b = 3"},
        {"node~a = node~b", SPLIT_RECORDS | SPLIT_PARTIAL, "node~a = node~b"},
        {"node~a = node~b", SPLIT_PAYLOADS | SPLIT_PARTIAL, "a = b"},
        {"node~a = leaf", SPLIT_PAYLOADS | SPLIT_PARTIAL, "node~a = leaf"},
    };
    Theory *theory = test_theory(*state, document);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const TermList conjuncts = split(theory, rows[i].predicate, rows[i].how);
        assert_string_equal(list_text(theory, &conjuncts), rows[i].conjuncts);
    }
}

static void equations_give_the_unknowns_their_values(void **state) {
    static const struct {
        const char *predicate;
        bool known_only;
        const char *values;
        const char *rest;
    } rows[] = {
        {"x < y \\land x = y + 1 \\land a = y", false, "a + 1; a", "a + 1 < a; true; true"},
        {"x < y \\land x = y + 1 \\land a = y", true, "a; a + 1", "a + 1 < a; true; true"},
        {"x = f~a", false, "f~a", "f~a = f~a"},
        {"x = f~a", true, "f~a", "true"},
        {"x = x + 1", false, "", "x = x + 1"},
        {"x = y + 1", true, "", "x = y + 1"},
        {"(x, 2) = p", false, "p.1", "true; true; 2 = p.2"},
    };
    Theory *theory = test_theory(*state, document);
    Map unknowns = {0};
    map_add(*state, &unknowns, term_of(theory, "x"));
    map_add(*state, &unknowns, term_of(theory, "y"));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TermList rest = split(theory, rows[i].predicate, SPLIT_CONJUNCTIONS);
        const Assignments found = (rows[i].known_only ? solve_known_equations : solve_equations)(
            theory_terms(theory), &unknowns, &rest, *state);
        TermList values = {0};
        FOR_EACH (assignment, &found) {
            VEC_PUSH(*state, &values, assignment->value);
        }
        assert_string_equal(list_text(theory, &values), rows[i].values);
        assert_string_equal(list_text(theory, &rest), rows[i].rest);
    }
}

static void a_conjunct_is_shared_only_if_every_disjunct_has_it(void **state) {
    Theory *theory = test_theory(*state, document);
    TermList disjuncts[] = {split(theory, "a = 1 \\land b = 1 \\land x = 1", SPLIT_CONJUNCTIONS),
                            split(theory, "b = 1 \\land a = 1", SPLIT_CONJUNCTIONS),
                            split(theory, "y = 1 \\land a = 1", SPLIT_CONJUNCTIONS)};
    VEC_PUSH(*state, &disjuncts[0], term_of(theory, "b = 1"));
    Map shared = disjunction_shared(disjuncts, 3, *state);
    assert_int_equal(shared.count, 1);
    TermList rests = {.items = disjuncts_without(theory_terms(theory), disjuncts, 3, &shared, *state), .count = 3};
    assert_string_equal(list_text(theory, &rests), "b = 1 \\land x = 1; b = 1; y = 1");
    shared = disjunction_shared(disjuncts, 2, *state);
    assert_int_equal(shared.count, 2);
    rests = (TermList){.items = disjuncts_without(theory_terms(theory), disjuncts, 2, &shared, *state), .count = 2};
    assert_string_equal(list_text(theory, &rests), "x = 1; true");
}

static void a_walk_meets_each_part_once_and_parents_first(void **state) {
    Theory *theory = test_theory(*state, document);
    const char *const texts[] = {"a * b + f~x < a * b", "y = a"};
    TermList parts = {0};
    TermWalk walk = {.arena = *state};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        FOR_EACH_SUBTERM (part, &walk, term_of(theory, texts[i])) {
            VEC_PUSH(*state, &parts, part);
            if (part->op == TERM_APPLY) {
                walk_skip_first(&walk);
            } else if (part->op == TERM_MULTIPLY) {
                walk_skip(&walk);
            }
        }
    }
    assert_string_equal(list_text(theory, &parts), "a * b + f~x < a * b; a * b + f~x; a * b; f~x; x; y = a; y; a");
}

static void only_free_variables_are_listed_and_captured(void **state) {
    Theory *theory = test_theory(*state, document);
    const Term *binder = term_of(theory, "\\forall k : \\nat @ y < k + a * y");
    const TermList variables = term_variables(binder, *state);
    assert_string_equal(list_text(theory, &variables), "y; a");
    assert_true(binder_captures(binder, binder_body(binder)));
    assert_false(binder_captures(binder, binder));
    const Term *pattern = term_of(theory, "(node~a, b + 1)");
    assert_true(pattern_has(pattern, term_of(theory, "a"), *state));
    assert_false(pattern_has(pattern, term_of(theory, "b"), *state));
}

// Turns 1 into 2 and gives up on 0. The context counts the calls.
static const Term *renumbered(Rewriter *rewriter, const Term *term) {
    ++*(size_t *)rewriter->context;
    if (term->op != TERM_NUMBER) {
        return rewrite_operands(rewriter, term);
    }
    return integer_is(term->number, 0) ? NULL : term_number(rewriter->terms, integer_of(2));
}

static void a_rule_is_asked_once_for_each_distinct_part(void **state) {
    Theory *theory = test_theory(*state, document);
    Terms *terms = theory_terms(theory);
    const Term *ones = term_of(theory, "1");
    const Term *twos = term_of(theory, "2");
    for (size_t i = 0; i < 100; i++) {
        ones = term_binary(terms, TERM_ADD, ones, ones);
        twos = term_binary(terms, TERM_ADD, twos, twos);
    }
    size_t calls = 0;
    Rewriter rewriter = {terms, *state, renumbered, .context = &calls};
    assert_ptr_equal(term_rewrite(&rewriter, ones), twos);
    assert_int_equal(calls, 101);
    assert_null(term_rewrite(&rewriter, term_of(theory, "a + 1 < b * 0")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_opposite_atom_allows_the_other_orders),
        ARENA_TEST(a_predicate_splits_only_as_far_as_asked),
        ARENA_TEST(equations_give_the_unknowns_their_values),
        ARENA_TEST(a_conjunct_is_shared_only_if_every_disjunct_has_it),
        ARENA_TEST(a_walk_meets_each_part_once_and_parents_first),
        ARENA_TEST(only_free_variables_are_listed_and_captured),
        ARENA_TEST(a_rule_is_asked_once_for_each_distinct_part),
    };
    return RUN_TESTS(tests);
}
