// Compiles expressions, each once for the values of the bound variables that it mentions.
#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/tunables.h"
#include "template/build.h"

static Smts parameters_of(const Form *scope) {
    return scope ? scope->variables : (Smts){0};
}

static Partial total(Embedder *e, const Form *form) {
    return (Partial){form, e->f->yes};
}

static Partial compile_conditional(Embedder *e, const Term *term, const Form *scope) {
    SmtTable *f = e->f;
    const Polarities condition = compile_predicate(e, term->args[0], scope);
    if (condition.holds == f->no || condition.fails == f->no) {
        const Partial only = compile_expression(e, term->args[condition.holds == f->no ? 2 : 1], scope);
        return (Partial){only.form, smt_and(f, smt_or(f, condition.holds, condition.fails), only.defined)};
    }
    const Partial then = compile_expression(e, term->args[1], scope);
    const Partial otherwise = compile_expression(e, term->args[2], scope);
    Smt defined = smt_if(f, condition.holds, then.defined, smt_and(f, condition.fails, otherwise.defined));
    return (Partial){form_if(e, condition.holds, then.form, otherwise.form), defined};
}

// Whether a constructor is applied to a variable that is declared in its domain.
static bool is_evident_branch(Embedder *e, const Term *term, const Form *scope) {
    const Form *declared = term->op == TERM_BRANCH && term->count ? scope_set(scope, term->args[0]) : NULL;
    return declared &&
           declared == compile_pointwise(e, terms_branch_domain(e->terms, term->type, term->index), NULL).form;
}

static Partial compile_application(Embedder *e, const Term *term, const Form *scope) {
    if (is_evident_branch(e, term, scope)) {
        return total(e, form_branch(e, term->type, term->index, scope_value(scope, term->args[0])));
    }
    Forms operands = {0};
    Smts defined = {0};
    for (size_t i = 0; i < term->count; i++) {
        // Only one binding of a lambda matches, so it does not matter whether the others are defined.
        const bool is_applied =
            term->op == TERM_APPLY && i == 0 && (!e->is_strict || term_unfold(term->args[0])->op == TERM_LAMBDA);
        const Partial operand = (is_applied ? compile_pointwise : compile_expression)(e, term->args[i], scope);
        VEC_PUSH(e->arena, &operands, operand.form);
        VEC_PUSH(e->arena, &defined, operand.defined);
    }
    const Partial result = compile_operator(e, term, operands);
    // A set under \# that may be infinite is no sign of a missing guard.
    if (e->encoding.ignores_definedness && term->op == TERM_SIZE && result.defined != e->f->no) {
        embedder_lemma(e, result.defined);
    }
    VEC_PUSH(e->arena, &defined, result.defined);
    return (Partial){result.form, smt_all(e->f, defined)};
}

// The operands are sets, so the key of each is one handle.
static Partial compile_untold_function(Embedder *e, const Term *term, const Form *scope) {
    Smts handles = {0};
    Smts defined = {0};
    const Term **empty = NEW_ARRAY(e->arena, const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        const Partial operand = compile_expression(e, term->args[i], scope);
        VEC_PUSH(e->arena, &handles, form_key(e, operand.form).items[0]);
        VEC_PUSH(e->arena, &defined, operand.defined);
        empty[i] = term_display(e->terms, TERM_SET, term->args[i]->type, NULL, 0);
    }
    const Term *function = term_rebuild(e->terms, term, empty);
    const Generator *law = memo_get(e, MEMO_DERIVED, function, NULL);
    if (!law) {
        Generator general = {0};
        FOR_EACH (handle, &handles) {
            VEC_PUSH(e->arena, &general.variables, smt_variable(e->f, (*handle)->sort, UNBOUNDED));
        }
        general.element = form_unknown(e, term->type, general.variables);
        law = arena_copy(e->arena, &general, 1, sizeof general);
        memo_put(e, MEMO_DERIVED, function, NULL, law);
    }
    const Form *value = form_replace(e, &(Replacement){.variables = law->variables, .values = handles}, law->element);
    return (Partial){value, smt_all(e->f, defined)};
}

static Partial compile_by_rule(Embedder *e, const Term *term, const Form *scope) {
    switch (term->op) {
    case TERM_NUMBER:
        return total(e, form_scalar(e, smt_integer(e->f, term->number)));
    case TERM_ELEMENT:
        return total(e, form_element(e, term->type, term->index));
    case TERM_CARRIER:
        return total(e, form_carrier(e, term->type->element));
    case TERM_NATURALS:
    case TERM_POSITIVES:
        return total(e, form_from(e, term->op == TERM_POSITIVES));
    case TERM_OPAQUE: {
        embedder_gap(e, term->name);
        if (term_is_untold_function(term) && e->encoding.is_exact) {
            return compile_untold_function(e, term, scope);
        }
        const Form *unknown = form_unknown(e, term->type, parameters_of(scope));
        return (Partial){unknown, smt_unknown(e, SORT_BOOL, UNBOUNDED, parameters_of(scope))};
    }
    case TERM_IF:
        return compile_conditional(e, term, scope);
    case TERM_COMPREHENSION:
    case TERM_LAMBDA:
        return term_is_carrier(term) ? total(e, form_carrier(e, term->type->element))
                                     : compile_comprehension(e, term, scope, true);
    case TERM_MU:
        return compile_description(e, term, scope);
    default:
        return compile_application(e, term, scope);
    }
}

// The first bounded queries take a closed term to be defined where several variables are quantified around it.
// Otherwise no equation would fix them in the case that it is not.
static bool is_taken_as_defined(Embedder *e, const Term *term, const Form *scope) {
    return !e->encoding.is_exact && e->encoding.slots <= TUNE_DEFINED_TERM_SLOTS && !term->is_total &&
           parameters_of(scope).count > 1 && !scope_for(e, scope, term);
}

Partial compile_expression(Embedder *e, const Term *term, const Form *scope) {
    term = term_unfold(term);
    if (is_taken_as_defined(e, term, scope)) {
        const Partial closed = compile_expression(e, term, NULL);
        embedder_lemma(e, closed.defined);
        return total(e, closed.form);
    }
    if (term_is_symbol(term)) {
        const Form *bound = scope_value(scope, term);
        return bound ? total(e, bound) : compile_variable(e, term);
    }
    scope = scope_for(e, scope, term);
    const MemoKind kind = e->is_strict && !term->is_total ? MEMO_STRICT_TERM : MEMO_TERM;
    const Partial *known = memo_get(e, kind, term, scope);
    if (known) {
        return *known;
    }
    embedder_enter(e);
    Partial result = compile_by_rule(e, term, scope);
    embedder_leave(e);
    if (e->encoding.ignores_definedness && result.defined != e->f->yes) {
        const Form *anything = form_unknown(e, term->type, parameters_of(scope));
        result = total(e, form_if(e, result.defined, result.form, anything));
    }
    return memo_put_partial(e, kind, term, scope, result);
}

Partial compile_pointwise(Embedder *e, const Term *term, const Form *scope) {
    term = term_unfold(term);
    const bool is_partial_set = (term->op == TERM_COMPREHENSION || term->op == TERM_LAMBDA) && !term->is_total;
    return is_partial_set ? compile_comprehension(e, term, scope, false) : compile_expression(e, term, scope);
}
