// What the embedding reaches through each real solver, with no help from the value analysis or the enumerator.
#include "solvers/portfolio.h"
#include "tests/fixture/schemas.h"

static const char document[] =
    "\\begin{zed} [K, V, Entry] \\\\ Colour ::= red | green | blue \\\\\n"
    "Tree ::= leaf | node \\ldata Tree \\cross \\nat \\cross Tree \\rdata \\end{zed}\n"
    "\\begin{schema}{Card} owner : K \\\\ days : \\power \\nat \\\\ level : \\nat \\where level \\leq 9 \\end{schema}\n"
    "\\begin{schema}{Gold} Card \\where level > 6 \\end{schema}\n"
    "\\begin{zed} Slot ::= vacant | holds \\ldata Card \\rdata | code \\ldata 1 \\upto 4 \\rdata \\end{zed}\n"
    "\\begin{gendef}[X] maybe : \\power (\\finset X) \\where maybe = \\{ x : \\finset X | \\# x \\leq 1 \\} "
    "\\end{gendef}\n"
    "\\begin{axdef} triangle : \\nat \\fun \\nat \\where\n"
    "\\forall n : \\nat @ triangle~n = \\IF n = 0 \\THEN 0 \\ELSE n + triangle (n - 1) \\end{axdef}\n"
    "\\begin{axdef} nodes : Tree \\fun \\nat \\where nodes~leaf = 0 \\\\\n"
    "\\forall l, r : Tree; n : \\nat @ nodes (node (l, n, r)) = nodes~l + 1 + nodes~r \\end{axdef}\n"
    "\\begin{axdef} sum : \\seq \\nat \\fun \\nat \\where sum \\langle \\rangle = 0 \\\\\n"
    "\\forall n : \\nat; s : \\seq \\nat @ sum (\\langle n \\rangle \\cat s) = n + sum~s \\end{axdef}\n"
    "\\begin{axdef} newest : \\finset Entry \\fun \\nat \\where\n"
    "\\forall A, B : \\finset Entry @ newest (A \\cup B) \\geq newest~A \\end{axdef}\n"
    "\\begin{axdef} third : \\nat \\fun \\nat \\where\n"
    "\\forall n : \\nat @ 3 * third~n \\leq n < 3 * third~n + 3 \\end{axdef}\n"
    "\\begin{axdef} some : \\finset_1 \\nat \\fun \\nat \\where \\forall S : \\finset_1 \\nat @ some~S \\in S "
    "\\end{axdef}\n"
    "\\begin{axdef} digest : \\seq Colour \\inj \\nat \\end{axdef}\n"
    "\\begin{axdef} joined : \\seq \\nat \\fun \\nat \\where \\forall n : \\nat @ joined \\langle n \\rangle = n \\\\\n"
    "joined \\langle \\rangle = 0 \\\\ \\forall s, t : \\seq \\nat @ joined (s \\cat t) = joined~s + joined~t "
    "\\end{axdef}\n"
    "\\begin{axdef} total : \\finset \\nat \\fun \\nat \\where total~\\emptyset = 0 \\\\\n"
    "\\forall S : \\finset \\nat @ \\forall x : S @ total~S = x + total (S \\setminus \\{ x \\}) \\end{axdef}\n";

// The same declarations, with a predicate that has a witness and one that has none. Either may be NULL.
typedef struct {
    const char *declarations;
    const char *possible;
    const char *impossible;
} Row;

static void assert_status(Portfolio *portfolio, const Template *template, const char *predicate, Status expected) {
    const Verdict verdict = portfolio_decide(portfolio, template, (Request){.name = "reach", .is_quick = true});
    if (verdict.status != expected) {
        fail_msg("%s: status %d, not %d (%s)", predicate, verdict.status, expected,
                 verdict.reason ? verdict.reason : "");
    }
}

static void assert_rows(Arena *arena, const Row *rows, size_t count) {
    static const char *const names[] = {"z3", "cvc5"};
    Theory *theory = test_theory(arena, document);
    const Template **templates = NEW_ARRAY(arena, const Template *, 2 * count);
    for (size_t i = 0; i < 2 * count; i++) {
        const char *predicate = i % 2 ? rows[i / 2].impossible : rows[i / 2].possible;
        templates[i] = predicate ? test_template(theory, rows[i / 2].declarations, predicate) : NULL;
    }
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        Diagnostics diagnostics = {.arena = arena};
        Solvers *solvers = solvers_find((SolverOptions){.names = names[n], .prune = "solver"}, arena, &diagnostics);
        assert_non_null(solvers);
        Portfolio *portfolio = portfolio_open(solvers);
        portfolio_begin(portfolio, terms_new(arena, theory_terms(theory)));
        for (size_t i = 0; i < 2 * count; i++) {
            if (templates[i]) {
                assert_status(portfolio, templates[i], i % 2 ? rows[i / 2].impossible : rows[i / 2].possible,
                              i % 2 ? STATUS_INFEASIBLE : STATUS_COVERED);
            }
        }
        portfolio_close(portfolio);
        solvers_report_troubles(solvers, &diagnostics);
        assert_string_equal(diagnostics_render(arena, &diagnostics), "");
    }
}

#define ROWS(test, ...)                                                                                                \
    static void test(void **state) {                                                                                   \
        static const Row rows[] = {__VA_ARGS__};                                                                       \
        assert_rows(*state, rows, COUNT_OF(rows));                                                                     \
    }

// clang-format off
ROWS(numbers_round_down_and_may_be_undefined,
    {"a, b : \\num", "b < 0 \\land a \\div b = -4 \\land a \\mod b = -1", "b = -2 \\land a \\mod b > 0"},
    {"a, b : \\num", "b = 0 \\lor a \\div b = 7", "b = 0 \\land a \\div b \\neq 7"},
    {"f : K \\pfun \\nat; k : K", "\\lnot f~k = 1", "k \\notin \\dom f \\land \\lnot f~k = 1"},
    {"r : K \\rel V; k : K; v : V", "r~k = v \\land \\# r = 3", "r~k = v \\land \\# (r \\limg \\{ k \\} \\rimg) = 2"},
    {"S : \\power \\num", "min~S + 5 = max~S \\land \\# S = 3", "min~S > max~S"},
    {"S : \\finset \\nat; n : \\nat", "n = (\\mu x : S | x > 4 @ x + 1) \\land \\# S = 2",
     "(\\mu x : S | x > 4) < 2"},
    {"S : \\finset \\nat", "\\exists_1 x : S @ x > 3", "\\{ 4, 5 \\} \\subseteq S \\land (\\exists_1 x : S @ x > 3)"})

ROWS(sizes_are_related,
    {"A, B : \\finset K", "\\# (A \\cup B) = 5 \\land \\# A = 4 \\land \\# B = 4", "\\# (A \\cup B) > \\# A + \\# B"},
    {"A, B : \\finset K", "A \\subset B \\land \\# A = 2", "A \\subset B \\land \\# A \\geq \\# B"},
    {"A, B, C : \\finset K", NULL, "A \\cap B = \\emptyset \\land A \\cup B \\subseteq C \\land \\# A + \\# B > \\# C"},
    {"f : K \\ffun V", "\\# (\\ran f) < \\# f", "\\# (\\ran f) > \\# f"},
    {"s : \\iseq Colour", "\\# s = 3", "\\# s = 4"},
    {"f : K \\inj V", "\\# K = 3 \\land \\# V = 5", "\\# K = 5 \\land \\# V = 3"},
    {"S : \\power K", "\\# K = 40 \\land S = K", "\\# S = 3 \\land \\# K = 2"})

ROWS(collections_may_be_large,
    {"m : \\nat \\pfun V", "\\dom m = 1 \\upto 4096 \\land m~7 \\neq m~8", "\\dom m = 1 \\upto 4096 \\land \\# m < 9"},
    {"A, B : \\finset K", "\\# A = 300 \\land \\# (A \\cap B) = 120 \\land \\# B = 200", NULL},
    {"s : \\iseq K", "\\# s = 150", NULL},
    {"A, B : \\power \\nat", "\\langle A, B \\rangle \\partition \\nat \\land 3 \\in A \\land 4 \\in B", NULL},
    {"s : \\seq \\nat", "\\# s = 200 \\land (\\forall i, j : \\dom s | i < j @ s~i < s~j)", NULL},
    {"r : K \\rel V", "\\# r = 40 \\land \\# (\\dom r) = 1", NULL})

ROWS(sequence_operators_keep_order,
    {"s, t : \\seq K", "s \\cat t \\neq t \\cat s", "\\# (s \\cat t) < \\# s"},
    {"s : \\seq K", "rev~s \\neq s \\land head~s = last~s", "head (rev~s) \\neq last~s"},
    {"s : \\seq K", "tail~s = front~s \\land \\# s = 3", "\\langle head~s \\rangle \\cat tail~s \\neq s"},
    {"s : \\seq \\nat", "s \\filter \\{ 2, 3 \\} = \\langle 3, 2 \\rangle \\land \\# s = 3",
     "\\# (s \\filter \\{ 2, 3 \\}) > \\# s"},
    {"f : \\nat \\ffun K; k : K", "squash~f = \\langle k, k \\rangle \\land 7 \\in \\dom f", NULL},
    {"s : \\seq (\\seq K)", "\\# (\\dcat s) = 3 \\land \\# s = 2", NULL},
    {"s, t : \\seq K", "s \\inseq t \\land \\lnot s \\prefix t \\land \\lnot s \\suffix t",
     "s \\prefix t \\land \\# s > \\# t"},
    {"p : \\seq (\\power K); S : \\power K", "p \\partition S \\land \\# S = 2 \\land \\# p = 2",
     "\\disjoint p \\land p~1 \\cap p~2 \\neq \\emptyset"})

ROWS(sequences_may_be_members_and_keys,
    {"f : \\seq K \\pfun V; s : \\seq K", "s \\in \\dom f \\land (\\forall t : \\dom f @ \\# t \\leq 2) \\land \\# s > 1",
     "s \\in \\dom f \\land (\\forall t : \\dom f @ \\# t \\leq 2) \\land \\# s > 2"},
    {"S : \\power (\\seq K); s : \\seq K", "s \\notin S \\land \\{ t : S | s \\prefix t \\} \\neq \\emptyset",
     "s \\in S \\land \\{ t : S | s \\prefix t \\} = \\emptyset"})

ROWS(relations_compose_and_close,
    {"r : K \\rel K", "r \\plus \\neq r \\land (\\forall k : \\dom r @ (k, k) \\notin r \\plus)",
     "\\lnot r \\comp r \\subseteq r \\plus"},
    {"r : K \\rel K; a, b : K", "(a, b) \\in r \\star \\land a \\neq b \\land (a, b) \\notin r",
     "(a, b) \\in r \\plus \\land a \\notin \\dom r"},
    {"f, g : K \\pfun V", "f \\oplus g \\neq g \\oplus f", "f \\oplus g \\notin K \\pfun V"},
    {"b : \\bag K; k : K", "b \\bcount k = 3 \\land \\# b = 2", "k \\inbag b \\land b \\bcount k = 0"})

ROWS(structures_nest,
    {"c : Card", "c \\in Gold \\land 5 \\in c.days", "c \\in Gold \\land c.level = 2"},
    {"s : Slot", "\\exists Gold @ holds~\\theta Gold = s", "\\exists n : \\nat @ s = code~n \\land n > 4"},
    {"s : Slot", "s \\in \\ran holds \\land \\lnot (\\exists Gold @ holds~\\theta Gold = s)",
     "(holds \\inv~s).level > 9"},
    {"S : \\finset Card", "\\# S = 2 \\land (\\forall c, d : S @ c.owner = d.owner \\land c.level = d.level)",
     "\\exists c : S @ c.level = 10"},
    {"m : maybe[K]; a, b : K", "a \\in m \\land b \\notin m", "a \\neq b \\land \\{ a, b \\} \\subseteq m"},
    {"G : \\finset (\\finset K); A : \\finset K", "A \\in G \\land \\# G = 3 \\land \\# (\\bigcup G) = 2",
     "A \\in G \\land \\lnot A \\subseteq \\bigcup G"},
    {"f : Colour \\fun \\nat \\fun \\power \\nat", "3 \\in f~red~7 \\setminus f~red~8", "-1 \\in f~red~7"},
    {"f : \\seq K \\fun V; s : \\seq K", "f~s \\neq f (tail~s)", "s = \\langle \\rangle \\land f (rev~s) \\neq f~s"})

ROWS(recursion_and_axioms_are_unfolded,
    {"n : \\nat", "triangle~n = 10", "n < 2 \\land triangle~n = 10"},
    {"n : \\nat", "n < triangle~30 \\land n > 463", NULL},
    {"t : Tree", "nodes~t = 3", "t = leaf \\land t \\in \\ran node"},
    {"t, u : Tree", NULL, "node (t, 1, u) = node (u, 2, t)"},
    {"s : \\seq \\nat", "sum~s = 7 \\land \\# s = 3", NULL},
    {"A, B : \\finset Entry", "newest~A < newest~B \\land A \\neq \\emptyset", NULL},
    {"s : \\seq \\nat", "joined~s = 7 \\land \\# s = 3", NULL},
    {"S : \\finset \\nat", "total~S = 7 \\land \\# S = 2", NULL})

ROWS(a_function_without_a_definition_is_given_in_part,
    {"n : \\nat", "third~n = 5", "third~n = 5 \\land n > 17"},
    {"S : \\finset \\nat", "some~S = 4 \\land \\# S = 2", NULL},
    {"s : \\seq Colour", "digest~s < digest (tail~s)", NULL})
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(numbers_round_down_and_may_be_undefined),
        ARENA_TEST(sizes_are_related),
        ARENA_TEST(collections_may_be_large),
        ARENA_TEST(sequence_operators_keep_order),
        ARENA_TEST(sequences_may_be_members_and_keys),
        ARENA_TEST(relations_compose_and_close),
        ARENA_TEST(structures_nest),
        ARENA_TEST(recursion_and_axioms_are_unfolded),
        ARENA_TEST(a_function_without_a_definition_is_given_in_part),
    };
    return RUN_TESTS(tests);
}
