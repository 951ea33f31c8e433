// Random operations over small types, with partial terms. The evaluator gives each class its set of bindings, and
// those sets must add up.
#include "tests/tactics/trees.h"

#include "support/hash.h"
#include "template/build.h"
#include "template/substitute.h"
#include "zeval/evaluate.h"

// The variables are a, b and a', each from 0 to 2, and c, so that a set of bindings is 81 bits.
enum { VALUES = 3, BINDINGS = VALUES * VALUES * VALUES * VALUES, OPERATIONS = 250 };
__extension__ typedef unsigned __int128 Bindings;

static const char declarations[] = "a, b, a' : 0 .. 2; c : COLOUR";

typedef struct {
    Arena *arena;
    uint64_t state;
    bool has_k; // within a quantifier over k
} Generator;

static size_t pick(Generator *generator, size_t count) {
    generator->state = hash_mix(generator->state, 1);
    return generator->state % count;
}

#define PICK(generator, array) ((array)[pick(generator, COUNT_OF(array))])

static const char *random_predicate(Generator *generator, int depth);

static const char *random_number(Generator *generator, int depth) {
    static const char *const simple[] = {"a", "a", "b", "b", "a'", "0", "1", "2", "b + 1", "a - 1"};
    static const char *const partial[] = {"2 div a", "{0 ↦ 1, 1 ↦ 0} b", "max (1 .. b)", "# ({a} ∪ {b})"};
    const size_t kind = pick(generator, 12);
    if (kind == 0 && depth > 0) {
        const char *condition = random_predicate(generator, depth - 1);
        const char *first = random_number(generator, depth - 1);
        return string_format(generator->arena, "(if %s then %s else %s)", condition, first,
                             random_number(generator, 0));
    }
    return kind < 3 ? PICK(generator, partial) : kind < 6 && generator->has_k ? "k" : PICK(generator, simple);
}

static const char *random_atom(Generator *generator, int depth) {
    static const char *const relations[] = {"=", "=", "≠", "<", "≤", ">", "≥"};
    static const char *const memberships[] = {"∈ {0, 2}", "∉ {1, b}", "∈ 1 .. b", "∉ 0 .. 1", "∈ {a} ∪ {1}", "∈ ℕ"};
    static const char *const colours[] = {"c = red", "c ≠ green", "c = blue", "c ∈ {red, green}", "{a} ⊆ {b, 0}"};
    const size_t kind = pick(generator, 6);
    if (kind == 0) {
        return PICK(generator, colours);
    }
    const char *left = random_number(generator, depth);
    if (kind == 1) {
        return string_format(generator->arena, "%s %s", left, PICK(generator, memberships));
    }
    const char *relation = PICK(generator, relations);
    return string_format(generator->arena, "%s %s %s", left, relation, random_number(generator, depth));
}

static const char *random_predicate(Generator *generator, int depth) {
    static const char *const connectives[] = {"∧", "∧", "∧", "∨", "∨", "⇒", "⇒", "⇔"};
    static const char *const quantifiers[] = {"∃", "∃", "∀"};
    const size_t kind = depth > 0 ? pick(generator, 10) : 0;
    if (kind == 0) {
        return random_atom(generator, (int)pick(generator, 2));
    }
    const bool had_k = generator->has_k;
    generator->has_k = had_k || kind == 1;
    const char *first = random_predicate(generator, depth - 1);
    generator->has_k = had_k;
    if (kind == 1) {
        return string_format(generator->arena, "(%s k : 0 .. 2 ⦁ %s)", PICK(generator, quantifiers), first);
    }
    if (kind <= 3) {
        return string_format(generator->arena, "¬ (%s)", first);
    }
    const char *connective = PICK(generator, connectives);
    return string_format(generator->arena, "(%s %s %s)", first, connective, random_predicate(generator, depth - 1));
}

static Bindings bindings_of_predicate(const Tree *tree, const Term *predicate) {
    Arena *scratch = arena_new();
    Terms *terms = terms_new(scratch, theory_terms(tree->theory));
    Bindings found = 0;
    for (size_t binding = 0; binding < BINDINGS; binding++) {
        Substitution values = {.terms = terms, .arena = scratch};
        size_t digits = binding;
        FOR_EACH (variable, &tree->operation->variables) {
            const Type *type = variable->symbol->type;
            substitution_add(&values, variable->symbol,
                             type->kind == TYPE_FREE ? term_branch(terms, type, digits % VALUES, NULL)
                                                     : term_number(terms, integer_of((int64_t)(digits % VALUES))));
            digits /= VALUES;
        }
        const Truth truth = evaluate(substitute(&values, predicate), NULL, terms, (Deadline){0}).truth;
        assert_int_not_equal(truth, TRUTH_UNKNOWN);
        found |= (Bindings)(truth == TRUTH_TRUE) << binding;
    }
    arena_free(scratch);
    return found;
}

// Each hidden variable is a k, so it has a value from 0 to 2 if it has any.
static Bindings bindings_of_class(const Tree *tree, const Class *class) {
    Arena *arena = theory_arena(tree->theory);
    Terms *terms = theory_terms(tree->theory);
    const Template *template = class_template(tree, class, NULL, arena);
    const Term *range =
        term_binary(terms, TERM_RANGE, term_number(terms, integer_of(0)), term_number(terms, integer_of(2)));
    const Term *whole = term_truth(terms, true);
    FOR_EACH (conjunct, &template->conjuncts) {
        whole = term_and(terms, whole, conjunct->term);
    }
    FOR_EACH (variable, &template->variables) {
        if (variable->part == PART_HIDDEN) {
            whole = term_binder(terms, TERM_EXISTS, &(Declared){variable->symbol, range}, 1, term_truth(terms, true),
                                whole);
        }
    }
    return bindings_of_predicate(tree, whole);
}

static void assert_partitions_cover(const Tree *tree, const Class *parent, Bindings whole, const char *text) {
    Bindings covered = 0;
    for (size_t i = 0; i < parent->children.count; i++) {
        const Class *child = parent->children.items[i];
        covered |= bindings_of_class(tree, child);
        if (i + 1 == parent->children.count || parent->children.items[i + 1]->split != child->split) {
            if (covered != whole) {
                fail_msg("the classes up to %s are not all of %s, in %s", child->name, parent->name, text);
            }
            covered = 0;
        }
    }
}

static void dnf_classes_are_together_the_operation(void **state) {
    Theory *theory = sample_theory(*state);
    Generator generator = {.arena = *state, .state = 1};
    size_t remainders = 0;
    for (size_t i = 0; i < OPERATIONS; i++) {
        const char *text = random_predicate(&generator, 3);
        Tree *tree = sample_tree(theory, declarations, text);
        tree_add_dnf(tree, DEFAULT_MAX_CLASSES, (Deadline){0});
        assert_true(tree->root->children.count > 0);
        assert_partitions_cover(tree, tree->root,
                                bindings_of_predicate(tree, theory_plain(theory, tree->operation->predicate)), text);
        remainders += VEC_LAST(&tree->root->children)->is_remainder;
    }
    assert_in_range(remainders, 1, OPERATIONS / 2);
}

static void every_tactics_children_cover_their_parent(void **state) {
    Theory *theory = sample_theory(*state);
    Partitions *partitions = partitions_standard(theory);
    Generator generator = {.arena = *state, .state = 2};
    Strategy strategy;
    assert_true(strategy_read("auto,ISE,SSE,NR,WEQ,SEQ,CE,SM", *state, &strategy, &(Diagnostics){.arena = *state}));
    size_t children = 0;
    for (size_t i = 0; i < OPERATIONS / 5; i++) {
        const char *text = random_predicate(&generator, 2);
        Tree *tree = sample_tree(theory, declarations, text);
        tree_add_dnf(tree, DEFAULT_MAX_CLASSES, (Deadline){0});
        Class *class = i % 4 ? tree->root->children.items[0] : tree->root;
        class->children.count = 0;
        strategy_apply(&strategy, &(TacticContext){tree, partitions}, class);
        assert_partitions_cover(tree, class, bindings_of_class(tree, class), text);
        children += class->children.count;
    }
    assert_true(children > OPERATIONS);
}

// The written disjuncts that lie in a class that is not empty, as bits, once retrying is over.
static uint64_t live_disjuncts(Theory *theory, const char *text, size_t max_classes) {
    Arena *arena = theory_arena(theory);
    Tree *tree = sample_tree(theory, declarations, text);
    tree_add_dnf(tree, max_classes, (Deadline){0});
    uint64_t live = 0;
    for (Classes round = tree->root->children; round.count > 0;) {
        Classes empty = {0};
        FOR_EACH (class, &round) {
            if (bindings_of_class(tree, *class) == 0) {
                VEC_PUSH(arena, &empty, *class);
                continue;
            }
            FOR_EACH (id, &(*class)->disjuncts) {
                live |= (uint64_t)1 << *id;
            }
        }
        round = tree_retry_branches(tree, &empty, arena);
    }
    return live;
}

static void a_branch_cover_reaches_every_disjunct_that_can_run(void **state) {
    Theory *theory = sample_theory(*state);
    Generator generator = {.arena = *state, .state = 3};
    static const char *const atoms[] = {"a + b = 1", "a * b = 2", "a + b > 2", "2 * a = b",
                                        "a * a = 4", "b * b < 1", "a + b = 7"};
    for (size_t i = 0; i < OPERATIONS / 10; i++) {
        Strings choices = {0};
        for (size_t j = 0; j < 4; j++) {
            const char *first = PICK(&generator, atoms);
            VEC_PUSH(
                *state, &choices,
                string_format(*state, "(%s ∧ a < %zu ∨ %s ∧ b < %zu)", first, j + 3, PICK(&generator, atoms), j + 3));
        }
        const char *text = string_join(*state, &choices, " ∧ ");
        assert_int_equal(live_disjuncts(theory, text, 2), live_disjuncts(theory, text, DEFAULT_MAX_CLASSES));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(dnf_classes_are_together_the_operation),
        ARENA_TEST(every_tactics_children_cover_their_parent),
        ARENA_TEST(a_branch_cover_reaches_every_disjunct_that_can_run),
    };
    return RUN_TESTS(tests);
}
