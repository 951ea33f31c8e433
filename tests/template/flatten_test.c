#include "template/build.h"
#include "template/constants/parts.h"
#include "template/operations.h"
#include "template/substitute.h"
#include "tests/fixture/schemas.h"

#define ZED(text) "\\begin{zed} " text " \\end{zed}\n"
#define SCHEMA(name, declarations, predicate)                                                                          \
    "\\begin{schema}{" name "} " declarations " \\where " predicate " \\end{schema}\n"
#define AXDEF(declarations, predicate) "\\begin{axdef} " declarations " \\where " predicate " \\end{axdef}\n"

// clang-format off
static const char counter[] =
    SCHEMA("Counter", "n : \\nat", "n < 9")
    SCHEMA("Add", "\\Delta Counter; k? : \\num", "k? > 0 \\\\ n' = n + k?")
    SCHEMA("Read", "\\Xi Counter; v! : \\num", "v! = n")
    SCHEMA("Double", "v?, w! : \\num", "w! = 2 * v?")
    SCHEMA("Start", "Counter'", "n' = 0")
    SCHEMA("Even", "Counter", "n \\mod 2 = 0")
    SCHEMA("Zero", "Counter", "n = 0")
    SCHEMA("AddOne", "Add", "k? = 1")
    ZED("Either == Add \\lor Read");
// clang-format on

static const char *conjuncts_text(const Theory *theory, const Template *template) {
    Strings parts = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        VEC_PUSH(theory_arena(theory), &parts, test_string(theory, conjunct->term));
    }
    return string_join(theory_arena(theory), &parts, "; ");
}

static const char *variables_text(const Theory *theory, const Template *template) {
    Strings names = {0};
    FOR_EACH (variable, &template->variables) {
        VEC_PUSH(theory_arena(theory), &names, variable->symbol->name);
    }
    return string_join(theory_arena(theory), &names, " ");
}

static void conjuncts_keep_their_role_schema_and_line(void **state) {
    Theory *theory = test_theory(*state, counter);
    const Template *add = schema_template(theory, test_schema(theory, "Add"), *state);
    assert_string_equal(variables_text(theory, add), "n n' k?");
    assert_string_equal(conjuncts_text(theory, add), "n \\in \\nat; n < 9; n' \\in \\nat; n' < 9; k? > 0; n' = n + k?");
    const Conjunct *conjuncts = add->conjuncts.items;
    assert_true(conjuncts[0].is_declaration && !conjuncts[1].is_declaration);
    assert_int_equal(conjuncts[3].role, ROLE_INVARIANT);
    assert_string_equal(conjuncts[3].schema, "Counter");
    assert_int_equal(span_line(conjuncts[3].span), 1);
    assert_int_equal(conjuncts[4].role, ROLE_GUARD);
    assert_int_equal(conjuncts[5].role, ROLE_EFFECT);
    assert_string_equal(conjuncts[5].schema, "Add");
    assert_int_equal(span_line(conjuncts[5].span), 2);
}

static void the_schema_calculus_hides_what_it_quantifies(void **state) {
    static const char *const rows[][3] = {
        {"Double \\hide (v?)", "w! v", "w! = 2 * v"},
        {"Double[a?/v?]", "a? w!", "w! = 2 * a?"},
        {"\\pre Add", "n k? n_1", "n_1 \\in \\nat; n \\in \\nat; n < 9; n_1 < 9; k? > 0; n_1 = n + k?"},
        {"[n, n' : \\num | n' = n + 1] \\semi [n, n' : \\num | n' = 3 * n]", "n n' n_1", "n_1 = n + 1; n' = 3 * n_1"},
        {"[v! : \\num | v! > 1] \\pipe Double", "w! v", "v > 1; w! = 2 * v"},
        {"Double \\project [w!, u : \\num]", "w! u v", "w! = 2 * v"},
        {"\\lnot Double", "v? w!", "w! \\neq 2 * v?"},
        {"\\forall v? : \\nat @ Double", "w!", "\\forall v? : \\nat @ w! = 2 * v?"},
        {"Double~'", "v?' w!'", "w!' = 2 * v?'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Theory *theory = test_theory(*state, string_format(*state, "%s" ZED("Test == %s"), counter, rows[i][0]));
        const Template *template = schema_template(theory, test_schema(theory, "Test"), *state);
        assert_string_equal(variables_text(theory, template), rows[i][1]);
        assert_string_equal(conjuncts_text(theory, template), rows[i][2]);
    }
}

static void a_variable_keeps_its_shape_where_a_disjunct_does_not_declare_it(void **state) {
    Theory *theory = test_theory(*state, ZED("S == [a : \\num | a = 1] \\lor [a : \\num; b : \\seq \\nat]"));
    const Template *template = schema_template(theory, test_schema(theory, "S"), *state);
    assert_string_equal(test_string(theory, template->variables.items[1].shape), "\\seq \\nat");
    assert_string_equal(conjuncts_text(theory, template), "a = 1 \\lor b \\in \\seq \\nat");
}

static void bound_variables_capture_nothing(void **state) {
    Theory *theory = test_theory(*state, ZED("Below == [x : \\num | \\forall y : \\nat @ x < y]"));
    const Template *template = test_template(theory, "y : \\num", "Below[y/x] \\land (\\forall y : \\{ y \\} @ y > 0)");
    assert_string_equal(conjuncts_text(theory, template),
                        "\\forall y_1 : \\nat @ y < y_1; \\forall y : \\{ y \\} @ y > 0");
    Terms *terms = theory_terms(theory);
    const Term *replaced =
        term_substitute(terms, template->conjuncts.items[0].term, template->variables.items[0].symbol,
                        term_variable(terms, "y_1", type_integer()));
    assert_string_equal(test_string(theory, replaced), "\\forall y\\_1\\_1 : \\nat @ y_1 < y\\_1\\_1");
}

static void only_the_axioms_that_matter_are_included(void **state) {
    // clang-format off
    Theory *theory = test_theory(*state,
        ZED("[A, B]")
        AXDEF("low, high, other : \\num", "low < high \\\\ other > 3")
        AXDEF("weight : A \\fun \\num", "true")
        AXDEF("one, two : A", "one \\neq two")
        AXDEF("only : B", "B = \\{ only \\}")
        AXDEF("Valid : \\power \\num", "0 \\notin Valid")
        ZED("T ::= wrap \\ldata Valid \\rdata"));
    // clang-format on
    static const char *const rows[][3] = {
        {"x : \\num", "x > low", "low high x"},
        {"x : \\power A", "x \\neq \\emptyset", "x"},
        {"x : \\power A", "x = A", "one two x"},
        {"x, y : B", "x \\neq y", "only x y"},
        {"x : T", "true", "Valid x"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(variables_text(theory, test_template(theory, rows[i][0], rows[i][1])), rows[i][2]);
    }
}

static void isolated_axioms_enter_only_through_their_own_constants(void **state) {
    Theory *theory = test_theory(*state, AXDEF("a : \\num", "a > 5") AXDEF("b == a", "b < 3"));
    assert_string_equal(conjuncts_text(theory, test_template(theory, "x : \\num", "x = a")),
                        "a > 5; b = a; b < 3; x = a");
    theory_isolate_axioms(theory, &theory_axioms(theory)->conjuncts);
    assert_string_equal(conjuncts_text(theory, test_template(theory, "x : \\num", "x = a")), "a > 5; x = a");
    assert_string_equal(conjuncts_text(theory, test_template(theory, "x : \\num", "x = b")),
                        "a > 5; b = a; b < 3; x = b");
}

static void only_a_function_constrained_pointwise_has_a_finite_part(void **state) {
    static const struct {
        const char *arrow;
        const char *axiom;
        const char *use;
        const char *part;
    } rows[] = {
        {"\\fun", "\\forall n : \\nat @ f~n > n", "x = f~3",
         "f \\in \\nat \\ffun \\nat; \\forall n : \\nat | n \\in \\dom f @ f~n > n; x = f~3"},
        {"\\inj", "true", "x = f~3", "f \\in \\nat \\finj \\nat; x = f~3"},
        {"\\inj", "\\forall n : \\nat @ f~n \\leq n", "x = f~3", NULL},
        {"\\surj", "\\forall n : \\nat @ f~n > n", "x = f~3", NULL},
        {"\\fun", "\\forall n : \\nat @ f~n < f(n + 1)", "x = f~3", NULL},
        {"\\fun", "\\forall n : \\nat @ f~n > 0 \\land f(f~n) < 9", "x = f~3", NULL},
        {"\\fun", "\\forall n : \\nat @ f~n > n \\lor (\\exists n : \\nat @ f~n = 0)", "x = f~3", NULL},
        {"\\fun", "\\forall n : \\nat @ f~n > f~0", "x = f~1", NULL},
        {"\\fun", "\\forall n : \\nat @ f~n > n", "x \\notin \\ran f", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Theory *theory = test_theory(
            *state, string_format(*state, AXDEF("f : \\nat %s \\nat; k : \\num", "%s"), rows[i].arrow, rows[i].axiom));
        const Template *whole = test_template(theory, "x : \\num", rows[i].use);
        const Template *part = template_with_finite_parts(whole, theory_terms(theory), *state).template;
        assert_string_equal(part ? conjuncts_text(theory, part) : "none", rows[i].part ? rows[i].part : "none");
    }
}

static void a_base_case_does_not_define_its_result(void **state) {
    Theory *theory =
        test_theory(*state, AXDEF("zero : \\num; sum : \\seq \\num \\fun \\num",
                                  "sum \\langle \\rangle = zero \\\\ \\forall n : \\num; s : \\seq \\num @ "
                                  "sum (\\langle n \\rangle \\cat s) = n + sum~s"));
    const Variable *constants = theory_axioms(theory)->variables.items;
    assert_null(constants[0].definition);
    assert_non_null(constants[1].definition);
}

static void axioms_that_define_a_constant_give_its_value(void **state) {
    static const struct {
        const char *declaration;
        const char *axioms;
        const char *definition;
        bool is_determined;
    } rows[] = {
        {"\\nat", "3 = c", "3", true},
        {"\\nat", "c = c * c", NULL, false},
        {"\\nat \\fun \\nat", "\\forall n : \\nat @ c~n = n + 1", "(\\lambda n : \\nat @ n + 1)", true},
        {"\\num \\pfun \\num", "\\forall n : \\nat @ c~n = n + 1", "(\\lambda n : \\nat @ n + 1)", false},
        {"\\num \\fun \\num", "\\forall n : \\nat @ c~n = n + 1", NULL, false},
        {"\\nat \\fun \\nat \\fun \\nat", "\\forall a, b : \\nat @ c~a~b = a",
         "(\\lambda a : \\nat @ (\\lambda b : \\nat @ a))", true},
        {"\\nat \\pfun \\nat \\pfun \\nat", "\\forall a, b : \\nat @ c~a~b = a",
         "(\\lambda a : \\nat @ (\\lambda b : \\nat @ a))", true},
        // With no b the axiom says nothing, so only the declaration can fix the domain.
        {"\\nat \\fun 1 \\upto 0 \\fun \\nat", "\\forall a : \\nat; b : 1 \\upto 0 @ c~a~b = a",
         "(\\lambda a : \\nat @ (\\lambda b : 1 \\upto 0 @ a))", true},
        {"\\nat \\pfun 1 \\upto 0 \\fun \\nat", "\\forall a : \\nat; b : 1 \\upto 0 @ c~a~b = a",
         "(\\lambda a : \\nat @ (\\lambda b : 1 \\upto 0 @ a))", false},
        {"\\nat \\fun 1 \\upto 0 \\fun \\nat", "\\forall a : \\num; b : 1 \\upto 0 @ c~a~b = a",
         "(\\lambda a : \\num @ (\\lambda b : 1 \\upto 0 @ a))", false},
        {"\\nat \\fun \\nat", "c~0 = 1 \\\\ \\forall n : \\nat_1 @ c~n = n * c(n - 1)",
         "\\{ 0 \\mapsto 1 \\} \\cup (\\lambda n : \\nat_1 @ n * c(n - 1))", false},
        {"\\nat \\cross \\nat \\fun \\nat", "\\forall a, b : \\nat @ c(a, b) = c(b, a)", NULL, false},
        {"\\nat \\fun \\nat", "\\forall n : \\nat @ \\exists h : \\nat @ n - 2 * h \\in \\{ 0, 1 \\} \\land c~n = h",
         "\\{ n, h : \\nat | n - 2 * h \\in \\{ 0, 1 \\} \\}", false},
        {"\\nat \\pfun \\nat", "\\forall n : \\nat @ \\exists h : \\nat @ n = 2 * h \\land c~n = h", NULL, false},
        {"\\bag \\nat \\fun \\nat", "c \\lbag \\rbag = 0 \\\\ \\forall b, x : \\bag \\nat @ c(b \\uplus x) = c~b + c~x",
         "\\{ \\emptyset \\mapsto 0 \\} \\cup \\{ b : \\bag \\nat; x : \\num | x \\in \\dom b \\land x = min(\\dom b) "
         "\\land "
         "b \\neq \\{ x \\mapsto 1 \\} @ b \\mapsto c~\\{ x \\mapsto 1 \\} + "
         "c(\\IF b~x = 1 \\THEN \\{ x \\} \\ndres b \\ELSE b \\oplus \\{ x \\mapsto b~x - 1 \\}) \\}",
         false},
        {"\\nat \\rel \\nat", "\\forall a, b : \\nat @ (a, b) \\in c \\iff a < b", "\\{ a, b : \\nat | a < b \\}",
         true},
        {"\\power \\num", "\\forall a : \\nat @ a \\in c \\iff a > 2", "\\{ a : \\nat | a > 2 \\}", false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Theory *theory =
            test_theory(*state, string_format(*state, AXDEF("c : %s", "%s"), rows[i].declaration, rows[i].axioms));
        const Variable *constant = &theory_axioms(theory)->variables.items[0];
        assert_string_equal(constant->definition ? test_string(theory, constant->definition) : "none",
                            rows[i].definition ? rows[i].definition : "none");
        assert_int_equal(constant->is_determined, rows[i].is_determined);
    }
}

static void operations_and_invariants_are_told_apart(void **state) {
    Theory *theory = test_theory(*state, counter);
    Text listing = {.arena = *state};
    const Operations operations = theory_operations(theory, *state);
    FOR_EACH (operation, &operations) {
        text_printf(&listing, "%s<%s ", operation->name->name, operation->part_of ? operation->part_of->name : "");
    }
    assert_string_equal(text_string(&listing), "Add<Either Read<Either Double< AddOne< Either< ");
    const Globals invariants = theory_unused_invariants(theory, *state);
    assert_int_equal(invariants.count, 1);
    assert_string_equal(invariants.items[0]->name, "Even");
    const Schema *assuming = schema_assuming(theory, test_schema(theory, "Add"), invariants.items[0]);
    assert_contains(conjuncts_text(theory, schema_template(theory, assuming, *state)), "n \\mod 2 = 0; n' \\mod 2 = 0");
    assert_ptr_equal(schema_assuming(theory, test_schema(theory, "Double"), invariants.items[0]),
                     test_schema(theory, "Double"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(conjuncts_keep_their_role_schema_and_line),
        ARENA_TEST(the_schema_calculus_hides_what_it_quantifies),
        ARENA_TEST(a_variable_keeps_its_shape_where_a_disjunct_does_not_declare_it),
        ARENA_TEST(bound_variables_capture_nothing),
        ARENA_TEST(only_the_axioms_that_matter_are_included),
        ARENA_TEST(isolated_axioms_enter_only_through_their_own_constants),
        ARENA_TEST(only_a_function_constrained_pointwise_has_a_finite_part),
        ARENA_TEST(a_base_case_does_not_define_its_result),
        ARENA_TEST(axioms_that_define_a_constant_give_its_value),
        ARENA_TEST(operations_and_invariants_are_told_apart),
    };
    return RUN_TESTS(tests);
}
