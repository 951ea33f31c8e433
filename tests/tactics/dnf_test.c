#include "tactics/disjuncts/formula.h"
#include "tests/tactics/trees.h"

#define ASSERT_DNF(tree, ...) ASSERT_SHOW(tree, &(tree)->root->children, __VA_ARGS__)

static Tree *dnf_of_document(Arena *arena, const char *document) {
    Theory *theory = test_theory(arena, document);
    Tree *tree = tree_new(theory, test_schema(theory, "Op"));
    tree_add_dnf(tree, DEFAULT_MAX_CLASSES, (Deadline){0});
    return tree;
}

static void an_operation_without_a_disjunction_has_one_class(void **state) {
    const Tree *tree = sample_dnf(*state, "x, x' : ℤ", "x > 0 ∧ x' = x + 1");
    ASSERT_DNF(tree, "x > 0");
    assert_string_equal(tree->root->name, "Op_VIS");
    assert_string_equal(tree->root->children.items[0]->name, "Op_DNF_1");
    const Conjuncts *conjuncts = &class_template(tree, tree->root->children.items[0], NULL, *state)->conjuncts;
    assert_string_equal(test_string(tree->theory, VEC_LAST(conjuncts).term), "x' = x + 1");
    assert_int_equal(VEC_LAST(conjuncts).role, ROLE_EFFECT);
}

static void connectives_split_in_source_order(void **state) {
    const char *const numbers = "a, b, c, r! : ℤ";
    const Tree *tree = sample_dnf(*state, numbers, "(a = 1 ∨ a = 2) ∧ (b = 1 ∨ b = 2)");
    ASSERT_DNF(tree, "a = 1 ∧ b = 1", "a = 1 ∧ b = 2", "a = 2 ∧ b = 1", "a = 2 ∧ b = 2");
    tree = sample_dnf(*state, numbers, "a < 1 ⇒ b = 1");
    ASSERT_DNF(tree, "a ≥ 1", "a < 1 ∧ b = 1");
    tree = sample_dnf(*state, numbers, "¬ (a = 1 ∧ b = 1 ∧ c = 1)");
    ASSERT_DNF(tree, "a ≠ 1", "a = 1 ∧ b ≠ 1", "a = 1 ∧ b = 1 ∧ c ≠ 1");
    tree = sample_dnf(*state, numbers, "a = 1 ⇔ b = 1");
    ASSERT_DNF(tree, "a ≠ 1 ∧ b ≠ 1", "a = 1 ∧ b = 1");
    tree = sample_dnf(*state, numbers, "r! = 1 + (if a < 0 then 0 else if b < 0 then 1 else 2)");
    ASSERT_DNF(tree, "a < 0", "a ≥ 0 ∧ b < 0", "a ≥ 0 ∧ b ≥ 0");
    tree = sample_dnf(*state, numbers, "∃ k : ℤ ⦁ a = 2 * k ∨ b = 2 * k");
    ASSERT_DNF(tree, "a = 2 * k", "b = 2 * k");
}

static void a_repeated_disjunction_takes_one_branch(void **state) {
    const Tree *tree = sample_dnf(*state, "a, b, c, r! : ℤ", "(a = 1 ∨ b = 1) ∧ (c = 0 ∨ c = 1 ∧ (a = 1 ∨ b = 1))");
    ASSERT_DNF(tree, "a = 1 ∧ c = 0", "a = 1 ∧ c = 1", "b = 1 ∧ c = 0", "b = 1 ∧ c = 1");
}

static void evident_contradictions_are_dropped(void **state) {
    const Tree *tree =
        sample_dnf(*state, "c : COLOUR; r! : ℤ", "(c = red ⇒ r! = 1) ∧ (c = green ⇒ r! = 2) ∧ (c = blue ⇒ r! = 3)");
    ASSERT_DNF(tree, "c = blue", "c = green", "c = red");
    tree = sample_dnf(*state, "a : ℕ; r! : ℤ", "(a < 5 ⇒ r! = 1) ∧ (a > 9 ⇒ r! = 2) ∧ (a < 0 ⇒ r! = 3)");
    ASSERT_DNF(tree, "a ≥ 5 ∧ a ≤ 9 ∧ a ≥ 0", "a ≥ 5 ∧ a > 9 ∧ a ≥ 0", "a < 5 ∧ a ≤ 9 ∧ a ≥ 0");
    tree = sample_dnf(*state, "a, b, r! : KEY; s : ℙ KEY", "a = b ∧ (a ∈ s ⇔ b ∈ s) ∧ (b ∈ s ⇒ r! = a)");
    ASSERT_DNF(tree, "a = b ∧ a ∉ s ∧ b ∉ s", "a = b ∧ a ∈ s ∧ b ∈ s");
    tree = sample_dnf(*state, "a, r! : ℤ", "((∃ k : ℤ ⦁ a = k * k) ⇒ r! = 1) ∧ (¬ (∃ k : ℤ ⦁ a = k * k) ⇒ r! = 0)");
    ASSERT_DNF(tree, "¬ (∃ k : ℤ ⦁ a = k * k)", "a = k * k");
}

static void many_exclusive_implications_give_one_class_each(void **state) {
    Strings lines = {0};
    for (int i = 1; i <= 60; i++) {
        VEC_PUSH(*state, &lines, string_format(*state, "(n? = %d ⇒ r! = %d)", i, 7 * i));
    }
    const Tree *tree = sample_dnf(*state, "n? : 1 .. 60; r! : ℤ", string_join(*state, &lines, " ∧ "));
    assert_int_equal(tree->root->children.count, 60);
    assert_false(tree->covers_branches);
}

static void identical_guards_merge(void **state) {
    const Tree *tree =
        sample_dnf(*state, "a, a', r! : ℤ", "a = 0 ∧ r! = 1 ∨ a = 1 ∧ r! = 2 ∨ a' = a ∧ a' = 0 ∧ r! = 3");
    ASSERT_DNF(tree, "a = 0", "a = 1");
    assert_int_equal(tree->root->children.items[0]->disjuncts.count, 2);
}

static const char lamp[] = "\\begin{schema}{Lamp} n : \\num \\where n = 0 \\lor n = 1 \\lor n = 2 \\end{schema}"
                           "\\begin{schema}{Low} \\Delta Lamp \\where n = 0 \\\\ n' = 1 \\end{schema}"
                           "\\begin{schema}{Dead} \\Xi Lamp \\where n = 1 \\\\ n' = 2 \\end{schema}"
                           "\\begin{schema}{High} \\Delta Lamp \\where n = 2 \\\\ n' = 0 \\end{schema}";

static void a_dead_disjunct_keeps_its_class_and_invariants_stay_whole(void **state) {
    const Tree *tree = dnf_of_document(
        *state, string_format(*state, "%s\\begin{zed} Op \\defs Low \\lor Dead \\lor High \\end{zed}", lamp));
    ASSERT_DNF(tree, "n = 0", "n = 1 ∧ n = 2", "n = 2");
    const Indices *held = &tree->root->children.items[1]->disjuncts;
    assert_int_equal(held->count, 1);
    assert_string_equal(tree->disjuncts.items[held->items[0]]->schema, "Dead");
}

static void a_negated_schema_is_split_only_on_its_own_predicate(void **state) {
    const Tree *tree = dnf_of_document(
        *state, string_format(*state, "%s\\begin{zed} Op \\defs [\\Delta Lamp] \\land \\lnot Low \\end{zed}", lamp));
    ASSERT_DNF(tree, "n ≠ 0", "n = 0");
}

static bool has_remainder(Arena *arena, const char *predicate) {
    const Tree *tree = sample_dnf(arena, "f : KEY ⇸ ℤ; s : seq ℤ; k? : KEY; r! : ℤ", predicate);
    return VEC_LAST(&tree->root->children)->is_remainder;
}

static void a_condition_that_may_be_undefined_leaves_a_remainder(void **state) {
    assert_true(has_remainder(*state, "f k? > 0 ⇒ r! = 1"));
    assert_true(has_remainder(*state, "¬ (head s = 1 ∧ r! = 1)"));
    assert_false(has_remainder(*state, "k? ∈ dom f ∧ (f k? > 0 ⇒ r! = 1)"));
    assert_false(has_remainder(*state, "k? ∈ dom f ∧ f k? > 0 ⇒ r! = 1"));
    assert_false(has_remainder(*state, "f k? > 0 ⇒ r! = f k?"));
    assert_false(has_remainder(*state, "¬ (# s > 0 ∧ head s = 1 ∧ r! = 1)"));
    assert_false(has_remainder(*state, "(∀ k : dom f ⦁ f k > 0) ⇒ r! = 1"));
}

static Tree *independent_choices(Arena *arena, int count, size_t max_classes) {
    Strings names = {0};
    Strings choices = {0};
    for (int i = 0; i < count; i++) {
        VEC_PUSH(arena, &names, string_format(arena, "v%d", i));
        VEC_PUSH(arena, &choices, string_format(arena, "(v%d = 0 ∨ v%d = 1)", i, i));
    }
    Tree *tree = sample_tree(sample_theory(arena), string_format(arena, "r!, %s : ℤ", string_join(arena, &names, ", ")),
                             string_join(arena, &choices, " ∧ "));
    tree_add_dnf(tree, max_classes, (Deadline){0});
    return tree;
}

static void past_the_limit_each_branch_is_taken_once(void **state) {
    assert_false(independent_choices(*state, 3, 8)->covers_branches);
    Tree *tree = independent_choices(*state, 3, 7);
    assert_true(tree->covers_branches);
    ASSERT_DNF(tree, "v0 = 0 ∧ v1 = 0 ∧ v2 = 0", "v0 = 1 ∧ v1 = 1 ∧ v2 = 1");
    assert_string_equal(tree->root->children.items[1]->name, "Op_DNF_8");

    const Classes retried = tree_retry_branches(tree, &(Classes){tree->root->children.items, .count = 1}, *state);
    ASSERT_SHOW(tree, &retried, "v0 = 0 ∧ v1 = 0 ∧ v2 = 1", "v0 = 0 ∧ v1 = 1 ∧ v2 = 0");
    assert_string_equal(retried.items[0]->name, "Op_DNF_2");
    assert_int_equal(tree_retry_branches(tree, &(Classes){0}, *state).count, 0);
}

static void conditionals_with_many_ways_are_split_one_by_one(void **state) {
    Arena *arena = *state;
    Strings sum = {0};
    for (const char *name = "abcd"; *name; name++) {
        const char *chain = "0";
        for (int i = 1; i < 20; i++) {
            chain = string_format(arena, "(if %c = %d then %d else %s)", *name, i, i, chain);
        }
        VEC_PUSH(arena, &sum, chain);
    }
    Tree *tree = sample_tree(sample_theory(arena), "r!, a, b, c, d : ℤ",
                             string_format(arena, "r! = %s", string_join(arena, &sum, " + ")));
    const atomic_bool interrupted = true;
    tree_add_dnf(tree, DEFAULT_MAX_CLASSES, (Deadline){.interrupted = &interrupted});
    assert_int_equal(tree->root->children.count, 0);
    assert_int_equal(formula_of(tree, (Deadline){0})->choices, 4 * 19);
}

static void combinations_too_many_to_list_are_covered_too(void **state) {
    Tree *tree = independent_choices(*state, 18, DEFAULT_MAX_CLASSES);
    assert_true(tree->covers_branches);
    assert_int_equal(tree->root->children.count, 2);
    Classes retried = tree_retry_branches(tree, &(Classes){tree->root->children.items, .count = 1}, *state);
    assert_int_equal(retried.count, 18);
    assert_int_equal(tree_retry_branches(tree, &retried, *state).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_operation_without_a_disjunction_has_one_class),
        ARENA_TEST(connectives_split_in_source_order),
        ARENA_TEST(a_repeated_disjunction_takes_one_branch),
        ARENA_TEST(evident_contradictions_are_dropped),
        ARENA_TEST(many_exclusive_implications_give_one_class_each),
        ARENA_TEST(identical_guards_merge),
        ARENA_TEST(a_dead_disjunct_keeps_its_class_and_invariants_stay_whole),
        ARENA_TEST(a_negated_schema_is_split_only_on_its_own_predicate),
        ARENA_TEST(a_condition_that_may_be_undefined_leaves_a_remainder),
        ARENA_TEST(past_the_limit_each_branch_is_taken_once),
        ARENA_TEST(combinations_too_many_to_list_are_covered_too),
        ARENA_TEST(conditionals_with_many_ways_are_split_one_by_one),
    };
    return RUN_TESTS(tests);
}
