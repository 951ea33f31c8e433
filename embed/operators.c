// The toolkit's operators, on operands that are forms.
#include "embed/compile.h"

static Partial on_numbers(Embedder *e, Op op, Forms operands) {
    SmtTable *f = e->f;
    Smt a = form_leaf(operands.items[0]);
    Smt b = form_leaf(VEC_LAST(&operands));
    static Smt (*const rules[OP_COUNT])(SmtTable *, Smt, Smt) = {
        [TERM_ADD] = smt_add,       [TERM_SUBTRACT] = smt_subtract, [TERM_MULTIPLY] = smt_multiply,
        [TERM_DIVIDE] = smt_divide, [TERM_MODULO] = smt_modulo,
    };
    const Form *result = form_scalar(e, op == TERM_NEGATE ? smt_negate(f, a) : rules[op](f, a, b));
    return (Partial){result, op_is(op, OP_DIVISION) ? smt_not(f, smt_equal(f, b, smt_number(f, 0))) : f->yes};
}

static Partial on_sequence(Embedder *e, Op op, const Form *sequence, const Form *other) {
    SmtTable *f = e->f;
    Smt length = form_leaf(sequence);
    Smt has_items = smt_less(f, smt_number(f, 0), length);
    switch (op) {
    case TERM_CONCATENATE: {
        const Partial second = form_as_sequence(e, other);
        return (Partial){sequence_join(e, sequence, second.form), second.defined};
    }
    case TERM_REVERSE:
        return (Partial){sequence_reverse(e, sequence), f->yes};
    case TERM_HEAD:
    case TERM_LAST:
        return (Partial){sequence_item(e, sequence, op == TERM_HEAD ? smt_number(f, 1) : length), has_items};
    case TERM_TAIL:
    case TERM_FRONT: {
        Smt skipped = smt_number(f, op == TERM_TAIL);
        return (Partial){sequence_slice(e, sequence, skipped, smt_offset(f, length, -1)), has_items};
    }
    case TERM_FILTER:
    case TERM_EXTRACT:
        return form_squash(e, form_restrict(e, FORM_RESTRICTION, sequence, op == TERM_FILTER, other));
    default:
        return sequence_flatten(e, sequence);
    }
}

static const Form *compound_set(Embedder *e, FormKind kind, const Term *term, Forms operands) {
    return form_intern(e, &(Form){.kind = kind,
                                  .type = term->type->element,
                                  .args = operands,
                                  .index = kind == FORM_SPACE ? term->op : 0});
}

static const Form *on_relations(Embedder *e, Op op, const Form *a, const Form *b) {
    switch (op) {
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
        return form_column(e, a, op == TERM_CODOMAIN);
    case TERM_IDENTITY:
        return form_identity(e, a);
    case TERM_INVERSE:
        return form_inverse(e, a);
    case TERM_COMPOSE:
        return form_composition(e, a, b);
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
        return form_restrict(e, op == TERM_DOMAIN_RESTRICT ? FORM_RESTRICTION : FORM_SUBTRACTION, b, 0, a);
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        return form_restrict(e, op == TERM_RANGE_RESTRICT ? FORM_RESTRICTION : FORM_SUBTRACTION, a, 1, b);
    case TERM_IMAGE:
        return form_column(e, form_restrict(e, FORM_RESTRICTION, a, 0, b), 1);
    case TERM_OVERRIDE:
        return form_override(e, a, b);
    case TERM_CLOSURE:
        return form_closure(e, a);
    case TERM_REFLEXIVE_CLOSURE: {
        const Form *closure = form_closure(e, a);
        return form_union(e, closure, form_iterate(e, a, smt_number(e->f, 0)));
    }
    default:
        return form_iterate(e, a, form_leaf(b));
    }
}

static const Form *total_operator(Embedder *e, const Term *term, Forms operands) {
    const Form *a = operands.count ? operands.items[0] : NULL;
    const Form *b = operands.count > 1 ? operands.items[1] : NULL;
    switch (term->op) {
    case TERM_TUPLE:
    case TERM_BINDING:
        return form_record(e, operands);
    case TERM_SELECT:
        return form_part(a, term->index);
    case TERM_SET:
        return form_listed(e, term->type->element, (Smts){0}, operands);
    case TERM_SEQUENCE:
        return form_sequence_of(e, term->type->element, operands);
    case TERM_RANGE:
        return form_range(e, type_integer(), form_leaf(a), form_leaf(b));
    case TERM_UNION:
        return form_union(e, a, b);
    case TERM_INTERSECTION:
        return form_intersection(e, a, b);
    case TERM_DIFFERENCE:
        return form_difference(e, a, b);
    case TERM_BIG_UNION:
        return compound_set(e, FORM_BIG_UNION, term, operands);
    case TERM_BIG_INTERSECTION:
        return compound_set(e, FORM_BIG_INTERSECTION, term, operands);
    case TERM_PRODUCT:
        return compound_set(e, FORM_PRODUCT, term, operands);
    default:
        return space_of(term->op) ? compound_set(e, FORM_SPACE, term, operands) : on_relations(e, term->op, a, b);
    }
}

static Partial construct(Embedder *e, const Term *term, const Form *payload) {
    const Term *domain = payload ? terms_branch_domain(e->terms, term->type, term->index) : NULL;
    const Form *value = form_branch(e, term->type, term->index, payload);
    if (!domain || term_is_carrier(domain)) {
        return (Partial){value, e->f->yes};
    }
    return (Partial){value, form_member(e, compile_pointwise(e, domain, NULL).form, payload)};
}

Partial compile_operator(Embedder *e, const Term *term, Forms operands) {
    const Op op = term->op;
    if (op_is(op, OP_ARITHMETIC)) {
        return on_numbers(e, op, operands);
    }
    switch (op) {
    case TERM_BRANCH:
        return construct(e, term, operands.count ? operands.items[0] : NULL);
    case TERM_SIZE:
        return form_size(e, operands.items[0]);
    case TERM_MIN:
    case TERM_MAX:
        return form_extreme(e, operands.items[0], op == TERM_MAX);
    case TERM_APPLY:
        return form_apply(e, operands.items[0], operands.items[1]);
    case TERM_SQUASH:
        return form_squash(e, operands.items[0]);
    default:
        break;
    }
    if (!op_is(op, OP_ON_SEQUENCES)) {
        return (Partial){total_operator(e, term, operands), e->f->yes};
    }
    const size_t place = op == TERM_EXTRACT;
    const Partial sequence = form_as_sequence(e, operands.items[place]);
    const Partial result = on_sequence(e, op, sequence.form, operands.count > 1 ? operands.items[1 - place] : NULL);
    return (Partial){result.form, smt_and(e->f, sequence.defined, result.defined)};
}
