#include "support/hash.h"
#include "tests/fixture/schemas.h"

static const char document[] = "\\begin{zed} [G] \\\\ T ::= leaf | node \\ldata \\num \\cross T \\rdata \\end{zed}\n"
                               "\\begin{schema}{Point} px, py : \\nat \\where px \\leq py \\end{schema}\n"
                               "\\begin{zed} Small == 1 \\upto 9 \\\\ Pair[X] == X \\cross X \\end{zed}\n"
                               "\\begin{axdef} top : \\nat \\end{axdef}\n"
                               "\\begin{schema}{Locals} x, y?, z' : \\num; a, b! : \\power \\num; g : G \\\\\n"
                               "  r, f : \\num \\rel \\num; s : \\seq \\num; t : T; p : Point; w : \\bag \\num\n"
                               "\\end{schema}\n";

// A grammar of well-typed Z. A capital after $ is a phrase of that sort; the first two rules of each sort end it.
static const struct {
    char sort;
    const char *rules[32];
} grammar[] = {
    {'I',
     {"x",
      "7",
      "y?",
      "z'",
      "top",
      "-$I",
      "$I + $I",
      "$I - $I",
      "$I * $I",
      "$I \\div $I",
      "$I \\mod $I",
      "\\# $S",
      "min $S",
      "max $S",
      "$R $I",
      "head $Q",
      "last $Q",
      "$B.px",
      "$M.1",
      "second $M",
      "succ $I",
      "$W \\bcount $I",
      "\\mu x : $S | $P @ $I",
      "\\IF $P \\THEN $I \\ELSE $I",
      "\\LET x == $I @ $I"}},
    {'S',
     {"a", "\\nat", "b!", "Small", "\\emptyset[\\num]", "\\{ $I, $I \\}", "$I \\upto $I", "$S \\cup $S", "$S \\cap $S",
      "$S \\setminus $S", "\\dom $R", "\\ran $Q", "$R \\limg $S \\rimg", "\\bigcup $F", "\\bigcap $F",
      "\\{ x : $S | $P \\}", "\\{ x, z' : $S @ $I \\}", "\\{ Point | $P @ px + $I \\}"}},
    {'F', {"\\power a", "\\{ a \\}", "\\power $S", "\\power_1 $S", "\\finset $S", "\\finset_1 $S", "\\{ $S, $S \\}"}},
    {'M', {"(x, 1)", "2 \\mapsto x", "($I, $I)"}},
    {'R',
     {"r",
      "f",
      "$Q",
      "\\{ $M \\}",
      "$S \\cross $S",
      "\\id $S",
      "$R \\inv",
      "$R \\plus",
      "$R \\star",
      "$R \\comp $R",
      "$R \\circ $R",
      "$R \\oplus $R",
      "$S \\dres $R",
      "$S \\ndres $R",
      "$R \\rres $S",
      "$R \\nrres $S",
      "$R \\cup $R",
      "$R \\cap $R",
      "$R \\bsup $I \\esup",
      "\\lambda x : $S | $P @ $I",
      "Pair[$S]",
      "succ"}},
    {'Q',
     {"s", "\\langle 1 \\rangle", "\\langle $I, $I \\rangle", "$Q \\cat $Q", "rev $Q", "tail $Q", "front $Q",
      "$Q \\filter $S", "$S \\extract $Q", "squash $R", "\\dcat \\langle $Q, $Q \\rangle"}},
    {'A',
     {"a \\rel a", "\\seq a", "$S \\pfun $S", "$S \\fun $S", "$S \\pinj $S", "$S \\inj $S", "$S \\psurj $S",
      "$S \\surj $S", "$S \\bij $S", "$S \\ffun $S", "$S \\finj $S", "\\seq_1 $S", "\\iseq $S", "\\power $R"}},
    {'B', {"p", "\\mu Point", "\\lblot px == $I, py == $I \\rblot"}},
    {'T', {"t", "leaf", "node ($I, $T)", "second ((node \\inv) $T)"}},
    {'W', {"w", "\\lbag x \\rbag", "$W \\uplus $W", "items $Q"}},
    {'P',
     {"true",
      "g = g",
      "$I = $I",
      "$S \\neq $S",
      "$I \\in $S",
      "$M \\notin $R",
      "$R \\in $A",
      "$S \\subseteq $S",
      "$R \\subset $R",
      "$I < $I \\leq $I",
      "$I > $I",
      "$I \\geq $I",
      "$Q \\prefix $Q",
      "$Q \\inseq $Q",
      "$T = $T",
      "$B \\in Point",
      "$I \\inbag $W",
      "\\disjoint \\langle $S, $S \\rangle",
      "\\langle $S \\rangle \\partition $S",
      "\\lnot $P",
      "$P \\land $P",
      "$P \\lor $P",
      "$P \\implies $P",
      "$P \\iff $P",
      "\\forall x : $S | $P @ $P",
      "\\exists x, y? : $S; a : $F @ $P",
      "\\exists_1 z' : $S @ $P",
      "\\forall Point @ \\theta Point = $B"}},
};

static void generate(Text *out, char sort, uint64_t *seed, unsigned depth) {
    size_t row = 0;
    while (grammar[row].sort != sort) {
        row++;
    }
    size_t count = 2;
    while (depth > 0 && grammar[row].rules[count]) {
        count++;
    }
    *seed = hash_mix(*seed, 1);
    text_put_char(out, '(');
    for (const char *at = grammar[row].rules[*seed % count]; *at; at++) {
        if (*at == '$') {
            generate(out, *++at, seed, depth - 1);
        } else {
            text_put_char(out, *at);
        }
    }
    text_put_char(out, ')');
}

static void random_terms_read_back_as_themselves(void **state) {
    Theory *theory = test_theory(*state, document);
    const Variables *locals = &test_schema(theory, "Locals")->variables;
    uint64_t seed = 2012;
    for (unsigned round = 0; round < 1500; round++) {
        Text source = {.arena = *state};
        generate(&source, 'P', &seed, 2 + round % 3);
        const Term *term = test_term(theory, locals, text_string(&source));
        const Notation notation = {theory, round % 2 ? MARKUP_UNICODE : MARKUP_LATEX, .shows_types = true};
        const char *printed = term_string(*state, term, &notation);
        const Term *again = test_term(theory, locals, printed);
        if (again != term) {
            fail_msg("%s\nread back as\n%s", printed, term_string(*state, again, &notation));
        }
    }
}

static void terms_print_as_people_write_them(void **state) {
    static const char *const rows[][3] = {
        {"((x)+(1))*2 \\leq \\# (\\dom f)", "(x + 1) * 2 \\leq \\# (\\dom f)", "(x + 1) * 2 ≤ # (dom f)"},
        {"f \\oplus \\{(x, f(x)-1)\\} = r", "f \\oplus \\{ x \\mapsto f~x - 1 \\} = r", "f ⊕ {x ↦ f x - 1} = r"},
        {"x - (1 - \\negate 2) = 0", "x - (1 - (-2)) = 0", "x - (1 - (-2)) = 0"},
        {"\\forall i:\\nat;j:\\nat@i<j", "\\forall i, j : \\nat @ i < j", "∀ i, j : ℕ • i < j"},
        {"p \\in Point \\lor s = \\langle\\rangle", "p \\in Point \\lor s = \\langle \\rangle", "p ∈ Point ∨ s = ⟨⟩"},
    };
    Theory *theory = test_theory(*state, document);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Term *term = test_term(theory, &test_schema(theory, "Locals")->variables, rows[i][0]);
        assert_string_equal(test_string(theory, term), rows[i][1]);
        assert_string_equal(term_string(*state, term, &(Notation){theory, .markup = MARKUP_UNICODE}), rows[i][2]);
    }
}

static void elements_avoid_the_names_in_use(void **state) {
    Theory *theory = test_theory(*state, "\\begin{zed} [USER, User] \\\\ K ::= user3 \\end{zed}");
    const Term *set = test_term(theory, NULL, "\\{ alice, user2 \\} \\cap USER")->args[0];
    const Type *user = set->type->element;
    assert_string_equal(test_string(theory, set), "\\{ alice, user2 \\}");
    assert_string_equal(theory_element_name(theory, user, 2, *state), "user3x");
    assert_string_equal(theory_element_name(theory, user, 3, *state), "user4");
    assert_string_equal(theory_element_name(theory, test_term(theory, NULL, "User")->type->element, 3, *state),
                        "userx4");
}

static void a_generic_schema_reads_back_with_its_parameter(void **state) {
    Theory *theory = test_theory(*state, "\\begin{schema}{Queue}[X] q : \\seq X \\where \\ran q \\neq X \\end{schema}");
    const Schema *queue = test_schema(theory, "Queue");
    assert_ptr_equal(test_term(theory, &queue->variables, "q \\in \\seq X \\land \\ran q \\neq X"),
                     theory_plain(theory, queue->predicate));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_terms_read_back_as_themselves),
        ARENA_TEST(a_generic_schema_reads_back_with_its_parameter),
        ARENA_TEST(terms_print_as_people_write_them),
        ARENA_TEST(elements_avoid_the_names_in_use),
    };
    return RUN_TESTS(tests);
}
