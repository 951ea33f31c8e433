// Random predicates over small sets. Brute force substitutes every binding, and spells out each quantifier, so it
// uses no search. The search and the value analysis must agree with it.
#include "template/build.h"
#include "template/substitute.h"
#include "tests/fixture/schemas.h"
#include "tests/zeval/grammar.h"
#include "zeval/analysis.h"
#include "zeval/evaluate.h"

enum { ROUNDS = 200 };

static const char declarations[] = "x, y : -1 .. 2; a : ℙ {0, 1}; f : {0, 1} ⇸ {0, 2}";

static const char *const rows[] = {
    "N#x#y#1#x#y#0#2#(N + N)#(N - N)#(N * N)#(2 * N)#(N div N)#(N mod 2)#(- N)#(R N)#(\\# S)#(min S)#(if P then N else "
    "N)",
    "S#a#{x}#(dom f)#a#∅[ℤ]#{N, N}#(N .. N)#(S ∪ S)#(S ∩ S)#(S ∖ S)#(dom R)#(ran R)#(R ⦇ S ⦈)#(ℕ ∩ S)",
    "R#f#f#{x ↦ y}#f#(R ⊕ R)#(S ⩤ R)#(S ◁ R)#(R ▷ S)#(R ∼)#(R ⨾ R)#⟨N⟩#(tail R)#(R ⁀ R)#(R ∪ R)#(S × S)",
    "P#x < y#x = y#x ∈ a#N = N#N ≠ N#N < N#N ≥ N#N ∈ S#N ∉ S#N ∈ ℕ#S = S#S ≠ S#S ⊆ S#S ⊂ S#R = R#(N, N) ∈ R#"
    "(N, N) = (N, N)#R ∈ S → S#R ∈ seq S#¬ (P)#(P ∨ P)#(P ∧ P)#(P ⇒ P)#(P ⇔ P)#(∃ y : 0 .. 1 • P)#(∀ x : {0, 2} • P)",
};

typedef struct {
    Theory *theory;
    Terms *terms;
    Arena *arena;
} Lab;

static Evaluation evaluation_of(const Lab *lab, const Term *term) {
    return evaluate(term, NULL, lab->terms, (Deadline){0});
}

static const Term *spell_out(const Lab *lab, const Term *term);

// The instances of a quantifier's constraint and body, for the variables from `first` on.
static void add_instances(const Lab *lab, const Term *binder, size_t first, const Term *inside, TermList *instances) {
    if (first == binder_count(binder)) {
        VEC_PUSH(lab->arena, instances, spell_out(lab, inside));
        return;
    }
    const Term *variable = binder_variable(binder, first);
    const Value *set = evaluation_of(lab, binder_set(binder, first)).value;
    for (size_t i = 0; i < set->count; i++) {
        const Term *value = value_term(lab->terms, set->items[i], variable->type, NULL);
        add_instances(lab, binder, first + 1, term_substitute(lab->terms, inside, variable, value), instances);
    }
}

static const Term *spell_out(const Lab *lab, const Term *term) {
    TermList parts = {0};
    if (term->op == TERM_EXISTS || term->op == TERM_FORALL) {
        const Op join = term->op == TERM_EXISTS ? TERM_AND : TERM_IMPLIES;
        add_instances(lab, term, 0, term_binary(lab->terms, join, binder_constraint(term), binder_body(term)), &parts);
        return term_junction(lab->terms, term->op == TERM_EXISTS ? TERM_OR : TERM_AND, parts.items, parts.count);
    }
    for (size_t i = 0; i < term->count; i++) {
        VEC_PUSH(lab->arena, &parts, spell_out(lab, term->args[i]));
    }
    return parts.count ? term_rebuild(lab->terms, term, parts.items) : term;
}

static const Term *existential(const Lab *lab, const char *predicate) {
    return test_term(lab->theory, NULL, string_format(lab->arena, "∃ %s • %s", declarations, predicate));
}

static Truth by_brute_force(const Lab *lab, const Term *quantifier, const Term *body) {
    const Term **args = arena_copy(lab->arena, quantifier->args, quantifier->count, sizeof *args);
    args[1] = body;
    return evaluation_of(lab, spell_out(lab, term_rebuild(lab->terms, quantifier, args))).truth;
}

static const Term *conjunction(const Lab *lab, const Conjuncts *conjuncts) {
    const Term *all = term_truth(lab->terms, true);
    FOR_EACH (conjunct, conjuncts) {
        all = term_and(lab->terms, all, conjunct->term);
    }
    return all;
}

// Returns whether the analysis refutes the predicate.
static bool check_analysis(const Lab *lab, const char *predicate) {
    const Term *quantifier = existential(lab, "x = y");
    const Template *template = test_template(lab->theory, declarations, predicate);
    const Analysis *analysis = analyse(NULL, &template->conjuncts, lab->terms, lab->arena);
    if (analysis_refutes(analysis)) {
        const Conjuncts clash = analysis_clash(analysis, lab->arena);
        if (by_brute_force(lab, quantifier, conjunction(lab, &clash)) == TRUTH_TRUE) {
            fail_msg("wrong clash in %s", predicate);
        }
        return true;
    }
    const DerivedFacts facts = analysis_facts(analysis, lab->terms, lab->arena);
    FOR_EACH (fact, &facts) {
        const Term *breach =
            term_and(lab->terms, conjunction(lab, &fact->because), term_not_true(lab->terms, fact->term));
        if (by_brute_force(lab, quantifier, breach) == TRUTH_TRUE) {
            fail_msg("wrong fact %s from %s", test_string(lab->theory, fact->term), predicate);
        }
    }
    return false;
}

static void search_and_analysis_agree_with_brute_force(void **state) {
    const size_t rounds = random_rounds(ROUNDS);
    size_t truths[TRUTH_UNKNOWN + 1] = {0};
    size_t refuted = 0;
    for (size_t round = 0; round < rounds; round++) {
        arena_clear(*state);
        Theory *theory = test_theory(*state, "");
        Lab lab = {theory, theory_terms(theory), *state};
        Grammar grammar = {rows, COUNT_OF(rows), round};
        Text text = {.arena = *state};
        for (size_t i = 0; i < 1 + round % 4; i++) {
            text_put(&text, i ? " ∧ " : "");
            grammar_write(&grammar, &text, 'P', 2 + round % 2);
        }
        const Term *quantifier = existential(&lab, text_string(&text));
        const Truth truth = evaluation_of(&lab, quantifier).truth;
        if (quantifier->op == TERM_EXISTS && truth != by_brute_force(&lab, quantifier, binder_body(quantifier))) {
            fail_msg("round %zu: the search gives %d for %s", round, truth, text_string(&text));
        }
        truths[truth]++;
        refuted += check_analysis(&lab, text_string(&text));
    }
    assert_true(truths[TRUTH_TRUE] && truths[TRUTH_FALSE] && truths[TRUTH_UNDEFINED] && refuted);
    assert_int_equal(truths[TRUTH_UNKNOWN], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(search_and_analysis_agree_with_brute_force)};
    return RUN_TESTS(tests);
}
