// Quantifiers, comprehensions and definite descriptions, over the bindings that bindings.c finds.
#include <assert.h>

#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

// The constraint, and the body or its negation.
static Polarities case_polarities(Embedder *e, const Term *binder, const Form *scope, bool negates_body) {
    const Polarities constraint = compile_predicate(e, binder_constraint(binder), scope);
    if (constraint.fails == e->f->yes) {
        return constraint;
    }
    const Polarities body = compile_predicate(e, binder_body(binder), scope);
    Smt holds = smt_and(e->f, constraint.holds, negates_body ? body.fails : body.holds);
    return (Polarities){holds, smt_or(e->f, constraint.fails, negates_body ? body.holds : body.fails)};
}

// When an existential is true and when it is false, from the same for each of its cases.
static Polarities in_some_case(Embedder *e, Bindings bindings, const Polarities *cases) {
    SmtTable *f = e->f;
    Smts holding = {0};
    Smts failing = smts_of(f, bindings.settled);
    for (size_t i = 0; i < bindings.scopes.count; i++) {
        const Generator each = bindings.scopes.items[i];
        VEC_PUSH(e->arena, &holding, smt_exists(f, each.variables, smt_and(f, each.guard, cases[i].holds)));
        const bool is_two_valued = cases[i].fails == smt_not(f, cases[i].holds);
        VEC_PUSH(e->arena, &failing,
                 is_two_valued ? smt_not(f, VEC_LAST(&holding))
                               : smt_forall(f, each.variables, smt_implies(f, each.guard, cases[i].fails)));
    }
    Smt holds = smt_and(f, bindings.defined, smt_any(f, holding));
    return (Polarities){holds, smt_and(f, bindings.defined, smt_all(f, failing))};
}

// The values of the binder's variables, in the cases that are true, or in those that are not false.
static Generators chosen_values(Embedder *e, const Term *binder, Generators scopes, const Polarities *cases,
                                bool are_true) {
    Generators list = {0};
    for (size_t i = 0; i < scopes.count; i++) {
        Forms values = {0};
        for (size_t j = 0; j < binder_count(binder); j++) {
            VEC_PUSH(e->arena, &values, scope_value(scopes.items[i].element, binder_variable(binder, j)));
        }
        Smt counts = are_true ? cases[i].holds : smt_not(e->f, cases[i].fails);
        Smt guard = smt_and(e->f, scopes.items[i].guard, counts);
        generators_add(e, &list, (Generator){scopes.items[i].variables, guard, form_record(e, values)});
    }
    return list;
}

Polarities compile_quantifier(Embedder *e, const Term *binder, const Form *scope) {
    SmtTable *f = e->f;
    const Bindings bindings = binder_bindings(e, binder, scope, (PatternMatch){0});
    Polarities *cases = NEW_ARRAY(e->arena, Polarities, bindings.scopes.count);
    for (size_t i = 0; i < bindings.scopes.count; i++) {
        cases[i] = case_polarities(e, binder, bindings.scopes.items[i].element, binder->op == TERM_FORALL);
    }
    const Polarities some = in_some_case(e, bindings, cases);
    if (binder->op != TERM_EXISTS_ONE) {
        return binder->op == TERM_EXISTS ? some : (Polarities){some.fails, some.holds};
    }
    Smt one_true = generators_agree(e, chosen_values(e, binder, bindings.scopes, cases, true));
    // Whether one true binding suffices while others are undefined is left open, as for a comprehension.
    Smt no_other = e->encoding.is_exact && !e->is_strict
                       ? one_true
                       : generators_agree(e, chosen_values(e, binder, bindings.scopes, cases, false));
    Smt holds = smt_all(f, LEAVES(some.holds, bindings.settled, no_other));
    return (Polarities){holds, smt_or(f, some.fails, smt_and(f, bindings.defined, smt_not(f, one_true)))};
}

Polarities compile_comprehension_member(Embedder *e, const Term *binder, const Form *scope, const Form *value) {
    SmtTable *f = e->f;
    const Bindings bindings = binder_bindings(e, binder, scope, (PatternMatch){binder_body(binder), value});
    Polarities *cases = NEW_ARRAY(e->arena, Polarities, bindings.scopes.count);
    for (size_t i = 0; i < bindings.scopes.count; i++) {
        const Form *inner = bindings.scopes.items[i].element;
        const Polarities constraint = compile_predicate(e, binder_constraint(binder), inner);
        const Partial body = compile_expression(e, binder_body(binder), inner);
        Smt same = form_equal(e, body.form, value);
        cases[i].holds = smt_all(f, LEAVES(constraint.holds, body.defined, same));
        cases[i].fails = smt_or(f, constraint.fails, smt_and(f, body.defined, smt_not(f, same)));
    }
    return in_some_case(e, bindings, cases);
}

static Smt every_binding_defined(Embedder *e, const Term *binder, const Form *scope) {
    SmtTable *f = e->f;
    const Bindings bindings = binder_bindings(e, binder, scope, (PatternMatch){0});
    Smts conditions = smts_of(f, bindings.settled);
    FOR_EACH (each, &bindings.scopes) {
        const Polarities constraint = compile_predicate(e, binder_constraint(binder), each->element);
        Smt body =
            constraint.holds == f->no ? f->no : compile_expression(e, binder_body(binder), each->element).defined;
        Smt is_decided = smt_or(f, constraint.fails, smt_and(f, constraint.holds, body));
        VEC_PUSH(e->arena, &conditions, smt_forall(f, each->variables, smt_implies(f, each->guard, is_decided)));
    }
    return smt_all(f, conditions);
}

Partial compile_comprehension(Embedder *e, const Term *binder, const Form *scope, bool is_whole) {
    scope = scope_for(e, scope, binder);
    Smts defined = {0};
    bool is_listed = true;
    for (size_t i = 0; i < binder_count(binder) && !binder->is_total; i++) {
        const Partial set = compile_expression(e, binder_set(binder, i), scope);
        VEC_PUSH(e->arena, &defined, set.defined);
        is_listed &= form_supply(e, set.form) < SUPPLY_BY_TYPE;
    }
    if (is_whole && !binder->is_total && (e->encoding.is_exact ? e->is_strict : is_listed)) {
        VEC_PUSH(e->arena, &defined, every_binding_defined(e, binder, scope));
    }
    const Form set = {.kind = FORM_COMPREHENSION,
                      .type = binder_body(binder)->type,
                      .term = binder,
                      .args = FORMS(scope),
                      .is_function = binder->op == TERM_LAMBDA};
    const Form *form = form_intern(e, &set);
    return (Partial){form, smt_all(e->f, defined)};
}

Partial compile_description(Embedder *e, const Term *binder, const Form *scope) {
    const Partial set = compile_comprehension(e, binder, scope, true);
    const Partial only = generators_only(e, form_members(e, set.form), binder->type, false);
    return (Partial){only.form, smt_and(e->f, set.defined, only.defined)};
}

// Past its fuel, an exact query leaves the set unknown, and a bounded one leaves it empty.
static Generators beyond_fuel(Embedder *e, const Form *comprehension, size_t side, const Form *value) {
    Generators list = {0};
    if (!e->encoding.is_exact) {
        return list;
    }
    static const char key = 0;
    const Form *unknown = memo_get(e, MEMO_DERIVED, comprehension, &key);
    if (!unknown) {
        embedder_gap(e, "a recursive definition");
        unknown = form_unknown(e, type_set(e->arena, comprehension->type), comprehension->variables);
        memo_put(e, MEMO_DERIVED, comprehension, &key, unknown);
    }
    if (value && side == WHOLE_MEMBER) {
        generators_add(e, &list, (Generator){.guard = form_member(e, unknown, value), .element = value});
        return list;
    }
    if (!value) {
        return form_members(e, unknown);
    }
    const Generators partners = form_partners(e, unknown, side, value);
    FOR_EACH (each, &partners) {
        const Form *pair = side ? form_pair(e, each->element, value) : form_pair(e, value, each->element);
        generators_add(e, &list, (Generator){each->variables, each->guard, pair});
    }
    return list;
}

static Generators unfold(Embedder *e, const Form *comprehension, size_t side, const Form *value) {
    const Term *binder = comprehension->term;
    const Term *body = binder_body(binder);
    PatternMatch wanted = {0};
    if (value && (side == WHOLE_MEMBER || body->op == TERM_TUPLE)) {
        wanted = (PatternMatch){side == WHOLE_MEMBER ? body : body->args[side], value};
    }
    const Bindings bindings = binder_bindings(e, binder, form_part(comprehension, 0), wanted);
    Generators list = {0};
    FOR_EACH (each, &bindings.scopes) {
        Smt guard = smt_and(e->f, each->guard, compile_predicate(e, binder_constraint(binder), each->element).holds);
        if (guard != e->f->no) {
            const Partial member = compile_expression(e, body, each->element);
            generators_add(e, &list, (Generator){each->variables, smt_and(e->f, guard, member.defined), member.form});
        }
    }
    return list;
}

Generators comprehension_members(Embedder *e, const Form *comprehension, size_t side, const Form *value) {
    assert(comprehension->kind == FORM_COMPREHENSION && side <= WHOLE_MEMBER);
    unsigned *depth = embedder_unfoldings(e, comprehension->term);
    const unsigned fuel =
        e->encoding.is_exact ? TUNE_EXACT_UNFOLDINGS : 2 * e->encoding.slots + TUNE_BOUNDED_UNFOLDINGS;
    if (*depth >= (value && value->is_literal ? TUNE_LITERAL_UNFOLDINGS : fuel)) {
        return beyond_fuel(e, comprehension, side, value);
    }
    const bool was_strict = e->is_strict;
    e->is_strict = false;
    ++*depth;
    const Generators list = unfold(e, comprehension, side, value);
    --*depth;
    e->is_strict = was_strict;
    return list;
}
