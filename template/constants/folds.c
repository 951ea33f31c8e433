// The calls in a clause become variables over the function's target, which leaves a claim without recursion.
#include "template/constants/folds.h"

#include "template/build.h"
#include "template/constants/well_defined.h"
#include "template/inhabited.h"
#include "template/logic/rewrite.h"
#include "template/substitute.h"

// \forall declared | guard @ f~argument = result
typedef struct {
    VEC(Declared) declared;
    const Term *guard;
    const Term *argument; // NULL if there is no such clause
    const Term *result;
} Equation;

typedef struct {
    Terms *terms;
    Arena *arena;
    const Term *function;
    const Term *source; // \finset A, A \ffun B or \seq A
    const Term *target;
    Equation empty, single, step, join;
} Fold;

static bool is_call(const Fold *f, const Term *term) {
    return term->op == TERM_APPLY && term->args[0] == f->function;
}

static bool is_display_of(const Fold *f, const Term *term, size_t count) {
    term = term_unfold(term);
    const bool is_own_kind = term->op == (f->source->op == TERM_SEQ ? TERM_SEQUENCE : TERM_SET);
    return term->count == count && (is_own_kind || (count == 0 && (term->op == TERM_SET || term->op == TERM_SEQUENCE)));
}

// False if the axiom has none of the forms, or one that the fold already has.
static bool read_equation(Fold *f, const Term *axiom) {
    Equation e = {.guard = term_truth(f->terms, true)};
    if (axiom->op == TERM_FORALL) {
        for (size_t i = 0; i < binder_count(axiom); i++) {
            const Declared declared = {binder_variable(axiom, i), binder_set(axiom, i)};
            if (term_mentions(binder_constraint(axiom), declared.variable) ||
                term_mentions(binder_body(axiom), declared.variable) || !set_is_inhabited(f->terms, declared.set)) {
                VEC_PUSH(f->arena, &e.declared, declared);
            }
            if (term_mentions(binder_set(axiom, i), f->function)) {
                return false;
            }
        }
        e.guard = binder_constraint(axiom);
        axiom = binder_body(axiom);
    }
    if (axiom->op == TERM_IMPLIES) {
        e.guard = term_and(f->terms, e.guard, axiom->args[0]);
        axiom = axiom->args[1];
    }
    if (axiom->op != TERM_EQUAL || !is_call(f, axiom->args[0]) || term_mentions(e.guard, f->function)) {
        return false;
    }
    e.argument = term_unfold(axiom->args[0]->args[1]);
    e.result = axiom->args[1];
    Equation *place = NULL;
    if (e.argument->op == (f->source->op == TERM_SEQ ? TERM_CONCATENATE : TERM_UNION)) {
        place =
            is_display_of(f, e.argument->args[0], 1) || is_display_of(f, e.argument->args[1], 1) ? &f->step : &f->join;
    } else if (!term_mentions(e.result, f->function) &&
               (is_display_of(f, e.argument, 0) || is_display_of(f, e.argument, 1))) {
        place = e.argument->count ? &f->single : &f->empty;
    }
    if (!place || place->argument || term_mentions(e.argument, f->function)) {
        return false;
    }
    *place = e;
    return true;
}

typedef struct {
    const Fold *fold;
    const Term *collection;
    const Term *value;
} KnownCall;

// `term` with the value for each f~collection.
static const Term *with_known_call(Rewriter *rewriter, const Term *term) {
    const KnownCall *call = rewriter->context;
    if (is_call(call->fold, term) && term->args[1] == call->collection) {
        return call->value;
    }
    const bool is_free =
        term_mentions(term, call->collection) && !(term_is_binder(term) && binder_binds(term, call->collection));
    return is_free ? rewrite_operands(rewriter, term) : term;
}

static Declared any_result(const Fold *f, const char *name) {
    return (Declared){term_variable(f->terms, name, f->target->type->element), f->target};
}

// Puts `value` for the calls on `collection`, which leaves the equation. False unless that is a variable over the whole
// source that the result uses in no other way.
static bool abstract_calls(const Fold *f, Equation *e, const Term *collection, const Term *value) {
    const Equation before = *e;
    e->declared.items = NULL;
    e->declared.count = e->declared.capacity = 0;
    FOR_EACH (declared, &before.declared) {
        if (declared->variable != collection || term_unfold(declared->set) != f->source) {
            VEC_PUSH(f->arena, &e->declared, *declared);
        }
    }
    Rewriter rewriter = {f->terms, f->arena, with_known_call, .context = &(KnownCall){f, collection, value}};
    e->result = term_rewrite(&rewriter, e->result);
    return e->declared.count < before.declared.count && !term_mentions(e->result, collection);
}

static bool mentions_declared(const Equation *e, const Term *term) {
    FOR_EACH (declared, &e->declared) {
        if (term_mentions(term, declared->variable)) {
            return true;
        }
    }
    return false;
}

static const Term *bound_by(const Fold *f, Op op, const Equation *e, const Term *guard, const Term *body) {
    return term_binder(f->terms, op, e->declared.items, e->declared.count, guard, body);
}

// That the equation says something: its variables have values that meet `guard`.
static const Term *applies(const Fold *f, const Equation *e, const Term *guard) {
    return e->declared.count ? bound_by(f, TERM_EXISTS, e, term_truth(f->terms, true), guard) : guard;
}

static const Term *all_items(const Fold *f) {
    return f->source->op == TERM_FFUN ? term_make(f->terms, TERM_PRODUCT, f->source->args, 2) : f->source->args[0];
}

// That  \{ declared | guard @ argument \mapsto result \}  is a total function from `source` to the target.
static const Term *is_function(const Fold *f, const Equation *e, const Term *argument, const Term *source) {
    const Term *pair = term_binary(f->terms, TERM_TUPLE, argument, e->result);
    Variable graph = {
        .symbol = f->function,
        .shape = term_binary(f->terms, TERM_FUN, source, f->target),
        .definition = e->declared.count ? bound_by(f, TERM_COMPREHENSION, e, e->guard, pair) : NULL,
    };
    const TermList claims = graph.definition
                                ? definition_requirements(&(Variables){&graph, 1, 1}, f->terms, f->arena).claims
                                : (TermList){0};
    return claims.count ? claims.items[0] : term_truth(f->terms, false);
}

// What must differ for two items to be in one collection together.
static const Term *keys_of(const Fold *f, const Term *collection) {
    return f->source->op == TERM_FFUN ? term_unary(f->terms, TERM_DOMAIN, collection) : collection;
}

// Takes the conjunct that `item` is new to `rest` out of the guard. False if that is not all it says of `rest`.
static bool drop_freshness(const Fold *f, Equation *e, const Term *item, const Term *rest) {
    if (f->source->op == TERM_FFUN && item->op != TERM_TUPLE) {
        return false;
    }
    const Term *key = f->source->op == TERM_FFUN ? item->args[0] : item;
    const Term *is_fresh = term_binary(f->terms, TERM_NOT_MEMBER, key, keys_of(f, rest));
    const Term *guard = e->guard;
    bool is_found = false;
    e->guard = term_truth(f->terms, true);
    for (size_t i = 0; i < (guard->op == TERM_AND ? guard->count : 1); i++) {
        const Term *conjunct = guard->op == TERM_AND ? guard->args[i] : guard;
        is_found = is_found || conjunct == is_fresh;
        e->guard = conjunct == is_fresh ? e->guard : term_and(f->terms, e->guard, conjunct);
    }
    return is_found && !term_mentions(e->guard, rest) && !term_mentions(item, rest);
}

static const Term *step_requirement(const Fold *f) {
    Terms *terms = f->terms;
    Equation step = f->step;
    const bool is_item_first = is_display_of(f, step.argument->args[0], 1);
    const Term *item = term_unfold(step.argument->args[!is_item_first])->args[0];
    const Term *rest = step.argument->args[is_item_first];
    const Declared so_far = any_result(f, "so far");
    if (f->source->op == TERM_SEQ || !abstract_calls(f, &step, rest, so_far.variable) ||
        term_mentions(step.result, f->function) || !drop_freshness(f, &step, item, rest)) {
        return NULL;
    }
    Equation both = {0};
    Substitution renaming = {.terms = terms, .arena = f->arena};
    FOR_EACH (declared, &step.declared) {
        const char *name = string_format(f->arena, "other %zu", both.declared.count);
        VEC_PUSH(f->arena, &both.declared,
                 (Declared){term_variable(terms, name, declared->variable->type), declared->set});
        substitution_add(&renaming, declared->variable, VEC_LAST(&both.declared).variable);
    }
    VEC_PUSH(f->arena, &step.declared, so_far);
    VEC_APPEND(f->arena, &both.declared, &step.declared);
    const Term *other = substitute(&renaming, step.result);
    const Term *commutes = term_binary(terms, TERM_EQUAL, term_substitute(terms, step.result, so_far.variable, other),
                                       term_substitute(terms, other, so_far.variable, step.result));
    const Term *guards = term_and(terms, step.guard, substitute(&renaming, step.guard));
    const Term *arguments = term_binary(terms, TERM_PRODUCT, all_items(f), f->target);
    return term_and(terms, is_function(f, &step, term_binary(terms, TERM_TUPLE, item, so_far.variable), arguments),
                    bound_by(f, TERM_FORALL, &both, guards, commutes));
}

// Whether the guard says just that the two collections can be joined without losing an item.
static bool keeps_apart(const Fold *f, const Term *guard, const Term *s, const Term *t) {
    if (f->source->op == TERM_SEQ) {
        return guard->op == TERM_TRUE;
    }
    const Term *pair = guard->op == TERM_DISJOINT ? guard->args[0] : NULL;
    if (guard->op == TERM_EQUAL && guard->args[0]->op == TERM_INTERSECTION && is_display_of(f, guard->args[1], 0)) {
        pair = guard->args[0];
    } else if (!pair || pair->op != TERM_SEQUENCE || pair->count != 2) {
        return false;
    }
    return (pair->args[0] == keys_of(f, s) && pair->args[1] == keys_of(f, t)) ||
           (pair->args[0] == keys_of(f, t) && pair->args[1] == keys_of(f, s));
}

// J(left, right), where `join` is J(operands[0], operands[1]).
static const Term *joined(const Fold *f, const Term *join, const Declared *operands, const Term *left,
                          const Term *right) {
    Substitution values = {.terms = f->terms, .arena = f->arena};
    substitution_add(&values, operands[0].variable, left);
    substitution_add(&values, operands[1].variable, right);
    return substitute(&values, join);
}

static const Term *join_requirement(const Fold *f) {
    Terms *terms = f->terms;
    Equation join = f->join;
    const Term *const *halves = join.argument->args;
    const Declared any[] = {any_result(f, "result a"), any_result(f, "result b"), any_result(f, "result c")};
    const Term *a = any[0].variable;
    const Term *b = any[1].variable;
    const Term *c = any[2].variable;
    if (!abstract_calls(f, &join, halves[0], a) || !abstract_calls(f, &join, halves[1], b) ||
        term_mentions(join.result, f->function) || mentions_declared(&join, join.result) ||
        !keeps_apart(f, join.guard, halves[0], halves[1])) {
        return NULL;
    }
    const Term *j = join.result;
    const Term *laws[] = {
        term_binary(terms, TERM_MEMBER, j, f->target),
        term_binary(terms, TERM_EQUAL, joined(f, j, any, f->empty.result, a), a),
        term_binary(terms, TERM_EQUAL, joined(f, j, any, a, f->empty.result), a),
        term_binary(terms, TERM_EQUAL, joined(f, j, any, j, c), joined(f, j, any, a, joined(f, j, any, b, c))),
        f->source->op == TERM_SEQ ? term_truth(terms, true)
                                  : term_binary(terms, TERM_EQUAL, j, joined(f, j, any, b, a)),
    };
    const Term *yes = term_truth(terms, true);
    const Term *claims[] = {
        applies(f, &join, yes),
        is_function(f, &f->single, f->single.argument->args[0], all_items(f)),
        term_binder(terms, TERM_FORALL, any, COUNT_OF(any), yes, term_junction(terms, TERM_AND, laws, COUNT_OF(laws))),
    };
    return term_junction(terms, TERM_AND, claims, COUNT_OF(claims));
}

const Term *fold_requirement(const Variable *constant, const Conjuncts *axioms, Terms *terms, Arena *arena) {
    const Term *shape = term_unfold(constant->shape);
    if (shape->op != TERM_FUN || !shape->is_total) {
        return NULL;
    }
    Fold f = {terms, arena, constant->symbol, term_unfold(shape->args[0]), .target = shape->args[1]};
    bool is_fold = f.source->op == TERM_FINITE || f.source->op == TERM_FFUN || f.source->op == TERM_SEQ;
    FOR_EACH (axiom, axioms) {
        is_fold = is_fold && (axiom->defines != f.function || read_equation(&f, axiom->term));
    }
    if (!is_fold || !f.empty.argument || !f.empty.guard->is_total || mentions_declared(&f.empty, f.empty.result)) {
        return NULL;
    }
    const Term *rest = NULL;
    if (f.step.argument && !f.single.argument && !f.join.argument) {
        rest = step_requirement(&f);
    } else if (!f.step.argument && f.single.argument && f.join.argument) {
        rest = join_requirement(&f);
    }
    const Term *starts = term_and(terms, applies(&f, &f.empty, f.empty.guard),
                                  term_binary(terms, TERM_MEMBER, f.empty.result, f.target));
    return rest ? term_and(terms, starts, rest) : NULL;
}
