// Compiles a predicate to two formulas, for when it is true and when it is false. An atom adds the definedness of its
// terms to both, and the connectives are Kleene's.
#include "embed/compile.h"
#include "embed/unknowns.h"

static Polarities two_valued(Embedder *e, Smt holds) {
    return (Polarities){holds, smt_not(e->f, holds)};
}

static Polarities negated(Polarities truth) {
    return (Polarities){truth.fails, truth.holds};
}

static Polarities provided(Embedder *e, Smt defined, Polarities truth) {
    Smt holds = smt_and(e->f, defined, truth.holds);
    return (Polarities){holds, smt_and(e->f, defined, truth.fails)};
}

// Different pairs of the family have no member in common.
static Smt is_disjoint(Embedder *e, Family kind, const Form *family) {
    const Generators pairs = form_members(e, family);
    const Generators others = generators_renamed(e, pairs);
    const bool is_function = kind == FAMILY_FUNCTION || family->is_function;
    Smts conditions = smts_of(e->f, is_function ? form_functional(e, family) : e->f->yes);
    for (size_t i = 0; i < pairs.count; i++) {
        for (size_t j = 0; j <= i; j++) {
            const Form *a = pairs.items[i].element;
            const Form *b = others.items[j].element;
            const Generator both = generator_within(e, pairs.items[i], others.items[j]);
            Smt same = is_function ? form_equal(e, form_part(a, 0), form_part(b, 0)) : form_equal(e, a, b);
            Smt differ = smt_and(e->f, both.guard, smt_not(e->f, same));
            if (differ != e->f->no) {
                Smt meet = form_inhabited(e, form_intersection(e, form_part(a, 1), form_part(b, 1)));
                VEC_PUSH(e->arena, &conditions,
                         smt_not(e->f, smt_exists(e->f, both.variables, smt_and(e->f, differ, meet))));
            }
        }
    }
    return smt_all(e->f, conditions);
}

static Polarities compare_sequences(Embedder *e, Op op, const Form *a, const Form *b) {
    SmtTable *f = e->f;
    const Partial part = form_as_sequence(e, a);
    const Partial whole = form_as_sequence(e, b);
    Smt skipped = op == TERM_PREFIX   ? smt_number(f, 0)
                  : op == TERM_SUFFIX ? smt_subtract(f, form_leaf(whole.form), form_leaf(part.form))
                                      : smt_variable(f, SORT_INT, UNBOUNDED);
    Smt occurs = sequence_occurs_at(e, part.form, whole.form, skipped);
    occurs = op == TERM_SEGMENT ? smt_exists(f, smts_of(f, skipped), occurs) : occurs;
    return two_valued(e, smt_all(f, LEAVES(part.defined, whole.defined, occurs)));
}

static Smt relate(Embedder *e, const Term *atom, const Form *a, const Form *b) {
    SmtTable *f = e->f;
    switch (atom->op) {
    case TERM_EQUAL:
        return form_equal(e, a, b);
    case TERM_NOT_EQUAL:
        return smt_not(f, form_equal(e, a, b));
    case TERM_SUBSET_EQUAL:
        return form_subset(e, a, b);
    case TERM_SUBSET: {
        Smt within = form_subset(e, a, b);
        return smt_and(f, within, smt_not(f, form_subset(e, b, a)));
    }
    case TERM_LESS:
        return smt_less(f, form_leaf(a), form_leaf(b));
    case TERM_LESS_EQUAL:
        return smt_at_most(f, form_leaf(a), form_leaf(b));
    case TERM_GREATER:
        return smt_less(f, form_leaf(b), form_leaf(a));
    case TERM_GREATER_EQUAL:
        return smt_at_most(f, form_leaf(b), form_leaf(a));
    case TERM_DISJOINT:
        return is_disjoint(e, (Family)atom->index, a);
    default: {
        const Form *sets = form_column(e, a, 1);
        const Form *all = form_intern(e, &(Form){.kind = FORM_BIG_UNION, .type = b->type, .args = FORMS(sets)});
        Smt covers = form_equal(e, all, b);
        return smt_and(f, covers, is_disjoint(e, (Family)atom->index, a));
    }
    }
}

static Polarities compile_membership(Embedder *e, const Term *member, const Term *set, const Form *scope) {
    const Partial value = compile_expression(e, member, scope);
    set = term_unfold(set);
    if (term_is_carrier(set)) {
        return provided(e, value.defined, two_valued(e, e->f->yes));
    }
    const bool is_partial = (set->op == TERM_COMPREHENSION || set->op == TERM_LAMBDA) && !set->is_total;
    if (is_partial && (!e->encoding.is_exact || e->is_strict)) {
        return provided(e, value.defined, compile_comprehension_member(e, set, scope, value.form));
    }
    const Partial members = compile_pointwise(e, set, scope);
    Smt defined = smt_and(e->f, value.defined, members.defined);
    return provided(e, defined, two_valued(e, form_member(e, members.form, value.form)));
}

static Polarities compile_atom(Embedder *e, const Term *term, const Form *scope) {
    const Partial a = compile_expression(e, term->args[0], scope);
    const Partial b = compile_expression(e, term->args[term->count - 1], scope);
    const bool is_of_sequences = term_is(term, OP_SUBSEQUENCE);
    const Polarities truth = is_of_sequences ? compare_sequences(e, term->op, a.form, b.form)
                                             : two_valued(e, relate(e, term, a.form, b.form));
    return provided(e, smt_and(e->f, a.defined, b.defined), truth);
}

// A conjunction, or by De Morgan's laws a disjunction or an implication. It stops at an operand that decides it.
static Polarities compile_junction(Embedder *e, const Term *term, const Form *scope) {
    Smts holding = {0};
    Smts failing = {0};
    for (size_t i = 0; i < term->count && (i == 0 || VEC_LAST(&failing) != e->f->yes); i++) {
        Polarities operand = compile_predicate(e, term->args[i], scope);
        operand = term->op == TERM_AND || (term->op == TERM_IMPLIES && i == 0) ? operand : negated(operand);
        VEC_PUSH(e->arena, &holding, operand.holds);
        VEC_PUSH(e->arena, &failing, operand.fails);
    }
    Smt holds = smt_all(e->f, holding);
    const Polarities all = {holds, smt_any(e->f, failing)};
    return term->op == TERM_AND ? all : negated(all);
}

static Polarities compile_equivalence(Embedder *e, const Term *term, const Form *scope) {
    SmtTable *f = e->f;
    const Polarities a = compile_predicate(e, term->args[0], scope);
    const Polarities b = compile_predicate(e, term->args[1], scope);
    if (a.fails == smt_not(f, a.holds) && b.fails == smt_not(f, b.holds)) {
        return two_valued(e, smt_equal(f, a.holds, b.holds));
    }
    Smt holds = smt_if(f, a.holds, b.holds, smt_and(f, a.fails, b.fails));
    return (Polarities){holds, smt_if(f, a.holds, b.fails, smt_and(f, a.fails, b.holds))};
}

// Where the operand's truth depends on how a comprehension is evaluated, an exact query allows both answers.
static Polarities compile_not_true(Embedder *e, const Term *operand, const Form *scope) {
    Smt fails = compile_predicate(e, operand, scope).holds;
    e->is_strict ^= e->encoding.is_exact;
    Smt holds = smt_not(e->f, compile_predicate(e, operand, scope).holds);
    e->is_strict ^= e->encoding.is_exact;
    return (Polarities){holds, fails};
}

static Polarities compile_opaque(Embedder *e, const Term *term, const Form *scope) {
    embedder_gap(e, term->name);
    const Smts parameters = scope ? scope->variables : (Smts){0};
    const Polarities truth = two_valued(e, smt_unknown(e, SORT_BOOL, UNBOUNDED, parameters));
    return provided(e, smt_unknown(e, SORT_BOOL, UNBOUNDED, parameters), truth);
}

static Polarities compile_by_rule(Embedder *e, const Term *term, const Form *scope) {
    switch (term->op) {
    case TERM_TRUE:
    case TERM_FALSE:
        return two_valued(e, term->op == TERM_TRUE ? e->f->yes : e->f->no);
    case TERM_OPAQUE:
        return compile_opaque(e, term, scope);
    case TERM_NAMED:
    case TERM_MARK:
        return compile_predicate(e, term->args[0], scope);
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_EXISTS_ONE:
        return compile_quantifier(e, term, scope);
    case TERM_MEMBER:
        return compile_membership(e, term->args[0], term->args[1], scope);
    case TERM_NOT_MEMBER:
        return negated(compile_membership(e, term->args[0], term->args[1], scope));
    case TERM_NOT:
        return negated(compile_predicate(e, term->args[0], scope));
    case TERM_NOT_TRUE:
        return compile_not_true(e, term->args[0], scope);
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
        return compile_junction(e, term, scope);
    case TERM_IFF:
        return compile_equivalence(e, term, scope);
    default:
        return compile_atom(e, term, scope);
    }
}

Polarities compile_predicate(Embedder *e, const Term *term, const Form *scope) {
    scope = scope_for(e, scope, term);
    const MemoKind kind = e->is_strict ? MEMO_STRICT_TERM : MEMO_TERM;
    const Polarities *known = memo_get(e, kind, term, scope);
    if (known) {
        return *known;
    }
    embedder_enter(e);
    const Polarities truth = compile_by_rule(e, term, scope);
    embedder_leave(e);
    memo_put(e, kind, term, scope, arena_copy(e->arena, &truth, 1, sizeof truth));
    return truth;
}
