// Relations, looked at from one value: its partners, its one image, and whether every value has at most one.
#include <assert.h>

#include "embed/compile.h"
#include "embed/sets/lookups.h"
#include "embed/unknowns.h"

static Generators only(Embedder *e, Smt guard, const Form *element) {
    Generators list = {0};
    generators_add(e, &list, (Generator){.guard = guard, .element = element});
    return list;
}

static void add_guarded(Embedder *e, Generators *list, Smt guard, Generators more) {
    FOR_EACH (each, &more) {
        generators_add(e, list, generator_within(e, (Generator){.guard = guard}, *each));
    }
}

static Generators partners_among(Embedder *e, Generators pairs, size_t side, const Form *value) {
    Generators list = {0};
    FOR_EACH (pair, &pairs) {
        Smt guard = smt_and(e->f, pair->guard, form_equal(e, form_part(pair->element, side), value));
        generators_add(e, &list, (Generator){pair->variables, guard, form_part(pair->element, 1 - side)});
    }
    return list;
}

// Those of the candidates that `relation` pairs with the value, or does not.
static Generators partners_tested(Embedder *e, Generators candidates, const Form *relation, size_t side,
                                  const Form *value, bool is_member) {
    Generators list = {0};
    FOR_EACH (each, &candidates) {
        Smt inside =
            form_member(e, relation, side ? form_pair(e, each->element, value) : form_pair(e, value, each->element));
        Smt guard = smt_and(e->f, each->guard, is_member ? inside : smt_not(e->f, inside));
        generators_add(e, &list, (Generator){each->variables, guard, each->element});
    }
    return list;
}

static Generators restricted_partners(Embedder *e, const Form *relation, size_t side, const Form *value) {
    const Generators all = form_partners(e, form_part(relation, 0), side, value);
    Generators list = {0};
    FOR_EACH (each, &all) {
        Smt inside = form_member(e, form_part(relation, 1), relation->index == side ? value : each->element);
        Smt guard = smt_and(e->f, each->guard, relation->kind == FORM_RESTRICTION ? inside : smt_not(e->f, inside));
        generators_add(e, &list, (Generator){each->variables, guard, each->element});
    }
    return list;
}

static Generators composed_partners(Embedder *e, const Form *relation, size_t side, const Form *value) {
    const Form *near = form_part(relation, side);
    Generators middles = {0};
    if (side == 0 && near->is_function) {
        const Partial middle = form_apply(e, near, value);
        middles = only(e, middle.defined, middle.form);
    } else {
        middles = form_partners(e, near, side, value);
    }
    Generators list = {0};
    FOR_EACH (middle, &middles) {
        const Generators ends = form_partners(e, form_part(relation, 1 - side), side, middle->element);
        FOR_EACH (end, &ends) {
            generators_add(e, &list, generator_within(e, *middle, *end));
        }
    }
    return list;
}

static Generators partners_by_rule(Embedder *e, const Form *relation, size_t side, const Form *value) {
    Generators list = {0};
    switch (relation->kind) {
    case FORM_GRAPH:
        if (side == 0) {
            Replacement argument = {.variables = relation->formals};
            argument.values = relation->formals.count ? form_key(e, value) : (Smts){0};
            Smt inside = form_member(e, form_part(relation, 0), value);
            return only(e, inside, form_replace(e, &argument, form_part(relation, 1)));
        }
        break;
    case FORM_CARRIER:
    case FORM_PREDICATE:
    case FORM_HANDLE:
        return partners_tested(e, type_members(e, relation->type->parts[1 - side]), relation, side, value, true);
    case FORM_SEQUENCE:
    case FORM_CHOICE:
    case FORM_UNION:
    case FORM_OVERRIDE:
        for (size_t i = relation->kind == FORM_OVERRIDE; i < relation->args.count; i++) {
            Smt taken = relation->kind != FORM_CHOICE ? e->f->yes
                        : i                           ? smt_not(e->f, form_leaf(relation))
                                                      : form_leaf(relation);
            add_guarded(e, &list, taken, form_partners(e, form_part(relation, i), side, value));
        }
        return list;
    case FORM_INTERSECTION:
    case FORM_DIFFERENCE:
        return partners_tested(e, form_partners(e, form_part(relation, 0), side, value), form_part(relation, 1), side,
                               value, relation->kind == FORM_INTERSECTION);
    case FORM_PRODUCT: {
        Smt inside = form_member(e, form_part(relation, side), value);
        add_guarded(e, &list, inside, form_members(e, form_part(relation, 1 - side)));
        return list;
    }
    case FORM_RESTRICTION:
    case FORM_SUBTRACTION:
        return restricted_partners(e, relation, side, value);
    case FORM_INVERSE:
        return form_partners(e, form_part(relation, 0), 1 - side, value);
    case FORM_IDENTITY:
        return only(e, form_member(e, form_part(relation, 0), value), value);
    case FORM_COMPOSITION:
        return composed_partners(e, relation, side, value);
    case FORM_COMPREHENSION:
        return partners_among(e, comprehension_members(e, relation, side, value), side, value);
    default:
        break;
    }
    return partners_among(e, form_members(e, relation), side, value);
}

Generators form_partners(Embedder *e, const Form *relation, size_t side, const Form *value) {
    assert(side < 2);
    embedder_enter(e);
    const Generators list = partners_by_rule(e, relation, side, value);
    embedder_leave(e);
    return list;
}

static Partial apply_by_rule(Embedder *e, const Form *relation, const Form *argument) {
    if (relation->kind == FORM_CHOICE) {
        const Partial then = form_apply(e, form_part(relation, 0), argument);
        return partial_if(e, form_leaf(relation), then, form_apply(e, form_part(relation, 1), argument));
    }
    if (relation->kind == FORM_OVERRIDE) {
        Smt is_new = form_member(e, form_column(e, form_part(relation, 1), 0), argument);
        const Partial new = form_apply(e, form_part(relation, 1), argument);
        return is_new == e->f->yes ? new : partial_if(e, is_new, new, form_apply(e, form_part(relation, 0), argument));
    }
    const Partial found = lookup_result(e, relation, argument);
    if (found.form) {
        return found;
    }
    Partial result =
        generators_only(e, form_partners(e, relation, 0, argument), relation->type->parts[1], relation->is_function);
    if (is_sequence_handle(e, relation)) {
        const Partial sequence = handle_as_sequence(e, relation);
        return partial_if(e, sequence.defined, form_apply(e, sequence.form, argument), result);
    }
    if (relation->kind == FORM_SEQUENCE) {
        result.defined = form_member(e, form_column(e, relation, 0), argument);
    }
    return result;
}

Partial form_apply(Embedder *e, const Form *relation, const Form *argument) {
    const Partial *known = memo_get(e, MEMO_APPLY, relation, argument);
    return known ? *known : memo_put_partial(e, MEMO_APPLY, relation, argument, apply_by_rule(e, relation, argument));
}

// That pairs with the same column `side` are the same.
static Smt determined_by(Embedder *e, const Form *relation, size_t side) {
    const Generators pairs = form_members(e, relation);
    const Generators others = generators_renamed(e, pairs);
    Smts conditions = {0};
    for (size_t i = 0; i < pairs.count; i++) {
        for (size_t j = 0; j <= i; j++) {
            const Form *a = pairs.items[i].element;
            const Form *b = others.items[j].element;
            Smt meet = form_equal(e, form_part(a, side), form_part(b, side));
            if (meet != e->f->no) {
                const Generator both = generator_within(e, pairs.items[i], others.items[j]);
                Smt same = form_equal(e, form_part(a, 1 - side), form_part(b, 1 - side));
                Smt claim = smt_implies(e->f, smt_and(e->f, both.guard, meet), same);
                VEC_PUSH(e->arena, &conditions, smt_forall(e->f, both.variables, claim));
            }
        }
    }
    return smt_all(e->f, conditions);
}

Smt form_functional(Embedder *e, const Form *relation) {
    Smt is_function = relation->is_function ? e->f->yes : memo_get(e, MEMO_FUNCTIONAL, relation, NULL);
    if (is_function) {
        return is_function;
    }
    if (relation->kind == FORM_OVERRIDE || relation->kind == FORM_CHOICE) {
        const bool overrides = relation->kind == FORM_OVERRIDE;
        Smt first = form_functional(e, form_part(relation, overrides ? 2 : 0));
        Smt second = form_functional(e, form_part(relation, 1));
        is_function = overrides ? smt_and(e->f, first, second) : smt_if(e->f, form_leaf(relation), first, second);
    } else if (relation->kind == FORM_PRODUCT) {
        Smt one_result = generators_agree(e, form_members(e, form_part(relation, 1)));
        is_function = one_result == e->f->yes
                          ? one_result
                          : smt_implies(e->f, form_inhabited(e, form_part(relation, 0)), one_result);
    } else {
        is_function = determined_by(e, relation, 0);
    }
    memo_put(e, MEMO_FUNCTIONAL, relation, NULL, is_function);
    return is_function;
}

Smt form_injective(Embedder *e, const Form *relation) {
    return form_functional(e, form_inverse(e, relation));
}

const Form *form_default_part(const Form *function) {
    while (function->kind == FORM_OVERRIDE) {
        function = form_part(function, 0);
    }
    return function->kind == FORM_GRAPH && function->term ? function : NULL;
}
