// The types and declarations that random templates are made from.
#include "tests/solvers/generator.h"

#include "template/build.h"
#include "template/substitute.h"

static const char specification[] = "\\begin{zed} [G] \\\\ E ::= red | green | blue \\\\"
                                    "F ::= none | some \\ldata 0 \\upto 2 \\rdata | tint \\ldata E \\rdata \\\\"
                                    "T ::= leaf | node \\ldata \\nat \\cross T \\rdata \\end{zed}"
                                    "\\begin{schema}{B} a : 0 \\upto 1; b : E \\end{schema}";

// A shape and the set of its samples. g0, g1 and g2 are elements of G.
static const char *const kinds[][2] = {
    {"\\num", "-3 \\upto 3"},
    {"\\nat", "-1 \\upto 4"},
    {"\\nat_1", "0 \\upto 3"},
    {"-2 \\upto 2", "-3 \\upto 3"},
    {"0 \\upto 2", "-1 \\upto 3"},
    {"E", "E"},
    {"G", "\\{ g0, g1, g2 \\}"},
    {"\\{ g0, g1 \\}", "\\{ g0, g1, g2 \\}"},
    {"F", "F"},
    {"T", "\\{ leaf, node(0, leaf), node(1, leaf), node(1, node(2, leaf)) \\}"},
    {"B", "[ a : 0 \\upto 2; b : E ]"},
    {"\\nat \\cross \\num", "(-1 \\upto 1) \\cross (0 \\upto 2)"},
    {"\\power \\num", "\\power (-1 \\upto 2) \\cup \\{ \\nat \\}"},
    {"\\finset \\nat", "\\power (-1 \\upto 2)"},
    {"\\power (0 \\upto 2)", "\\power (0 \\upto 3)"},
    {"\\power_1 E", "\\power E"},
    {"\\power G", "\\power \\{ g0, g1, g2 \\}"},
    {"\\finset G", "\\power \\{ g0, g1, g2 \\}"},
    {"\\power F", "\\power \\{ none, some~0, some~2, tint~red \\}"},
    {"\\power B", "\\power [ a : 0 \\upto 1; b : \\{ red, blue \\} ]"},
    {"\\power (\\power (0 \\upto 1))", "\\power (\\power (0 \\upto 1))"},
    {"\\finset (\\finset G)", "\\power (\\power \\{ g0, g1 \\})"},
    {"\\num \\rel \\num", "(1 \\upto 2) \\rel (1 \\upto 2)"},
    {"(1 \\upto 2) \\rel (0 \\upto 1)", "(1 \\upto 2) \\rel (0 \\upto 1)"},
    {"\\nat \\pfun \\nat", "((0 \\upto 2) \\pfun (1 \\upto 2)) \\cup \\{ \\{ 1 \\mapsto 1, 1 \\mapsto 2 \\} \\}"},
    {"(0 \\upto 1) \\fun (0 \\upto 2)", "(0 \\upto 1) \\pfun (0 \\upto 2)"},
    {"\\nat \\fun \\nat", "\\{ \\nat \\cross \\{ 1 \\}, (\\nat \\cross \\{ 0 \\}) \\oplus \\{ 1 \\mapsto 2 \\} \\}"},
    {"\\seq \\num", "(1 \\upto 3) \\pfun (0 \\upto 1)"},
    {"\\seq_1 (0 \\upto 2)", "(1 \\upto 2) \\pfun (0 \\upto 2)"},
    {"\\iseq E", "(1 \\upto 2) \\pfun E"},
    {"\\seq G", "(1 \\upto 3) \\pfun \\{ g0, g1 \\}"},
    {"\\seq (\\seq (0 \\upto 1))",
     "(1 \\upto 2) \\pfun \\{ \\langle \\rangle, \\langle 0 \\rangle, \\langle 1, 0 \\rangle \\}"},
    {"\\power (\\seq (0 \\upto 1))",
     "\\power \\{ \\langle \\rangle, \\langle 0 \\rangle, \\langle 1, 0 \\rangle, \\{ 2 \\mapsto 0 \\} \\}"},
    {"\\power (\\num \\rel \\num)", "\\power \\{ \\langle 1 \\rangle, \\langle 1, 1 \\rangle, \\{ 2 \\mapsto 1 \\}, "
                                    "\\{ 1 \\mapsto 1, 1 \\mapsto 2 \\} \\}"},
    {"E \\fun (0 \\upto 1)", "E \\pfun (0 \\upto 1)"},
    {"E \\pinj \\num", "E \\pfun (0 \\upto 1)"},
    {"G \\rel G", "\\{ g0, g1 \\} \\rel \\{ g0, g1 \\}"},
    {"G \\pfun \\nat", "\\{ g0, g1 \\} \\pfun (-1 \\upto 1)"},
    {"G \\ffun G", "\\{ g0, g1 \\} \\pfun \\{ g0, g1, g2 \\}"},
    {"G \\pfun F", "\\{ g0, g1 \\} \\pfun \\{ none, some~1, tint~blue \\}"},
    {"\\num \\pfun \\power \\num", "(1 \\upto 2) \\pfun \\power (0 \\upto 1)"},
};

static const char *const operand_types[] = {
    "\\num", "\\num", "\\num", "\\num", "E", "G", "F", "B", "\\num \\cross \\num", "\\power \\num",
};

static const Term *read_closed(Theory *theory, const char *text) {
    Terms *terms = theory_terms(theory);
    const Type *given = test_term(theory, NULL, "G")->type->element;
    Substitution elements = {.terms = terms, .arena = theory_arena(theory)};
    Variables locals = {0};
    for (size_t i = 0; i < 3; i++) {
        const Term *symbol = term_variable(terms, string_format(elements.arena, "g%zu", i), given);
        VEC_PUSH(elements.arena, &locals, (Variable){.symbol = symbol, .shape = term_carrier(terms, given)});
        substitution_add(&elements, symbol, term_element(terms, given, i));
    }
    return substitute(&elements, test_term(theory, &locals, text));
}

static Kind read_kind(Theory *theory, const char *shape, const char *samples) {
    Terms *terms = theory_terms(theory);
    Kind kind = {.shape = read_closed(theory, shape)};
    const Evaluation listed = evaluate(read_closed(theory, samples), NULL, terms, (Deadline){0});
    if (listed.truth != TRUTH_TRUE || listed.value->kind != VALUE_SET) {
        fail_msg("cannot list %s", samples);
        return kind;
    }
    for (size_t i = 0; i < listed.value->count; i++) {
        const Value *value = listed.value->items[i];
        VEC_PUSH(theory_arena(theory), &kind.samples,
                 (Bound){.value = value, .term = value_term(terms, value, kind.shape->type->element, kind.shape)});
    }
    return kind;
}

World world_new(Arena *arena) {
    World world = {.theory = test_theory(arena, specification)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        VEC_PUSH(arena, &world.kinds, read_kind(world.theory, kinds[i][0], kinds[i][1]));
    }
    for (size_t i = 0; i < COUNT_OF(operand_types); i++) {
        VEC_PUSH(arena, &world.types, read_closed(world.theory, operand_types[i])->type->element);
    }
    return world;
}
