// Membership, by one rule for each way to make a set, and inclusion and equality in terms of it.
#include "embed/compile.h"
#include "embed/sets/lookups.h"
#include "embed/unknowns.h"

// `combine` of the memberships in the operands, of the value or of its parts.
static Smt in_operands(Embedder *e, const Form *set, const Form *value, Smt combine(SmtTable *, Smts)) {
    Smts memberships = {0};
    for (size_t i = 0; i < set->args.count; i++) {
        const Form *member = set->kind == FORM_PRODUCT ? form_part(value, i) : value;
        VEC_PUSH(e->arena, &memberships, form_member(e, form_part(set, i), member));
    }
    return combine(e->f, memberships);
}

// x in \bigcup S  <=>  some s in S has x;  x in \bigcap S  <=>  no s in S lacks x
static Smt in_some(Embedder *e, const Form *sets, const Form *value, bool is_member) {
    Smts cases = {0};
    const Generators list = form_members(e, sets);
    FOR_EACH (each, &list) {
        Smt inside = form_member(e, each->element, value);
        Smt wanted = smt_and(e->f, each->guard, is_member ? inside : smt_not(e->f, inside));
        VEC_PUSH(e->arena, &cases, smt_exists(e->f, each->variables, wanted));
    }
    return smt_any(e->f, cases);
}

static Smt in_first_and(Embedder *e, const Form *set, const Form *value, const Form *tested, bool is_member) {
    Smt inside = form_member(e, form_part(set, 1), tested);
    Smt passes = is_member ? inside : smt_not(e->f, inside);
    return passes == e->f->no ? passes : smt_and(e->f, passes, form_member(e, form_part(set, 0), value));
}

static Smt in_relation(Embedder *e, const Form *set, const Form *pair) {
    const Form *first = form_part(pair, 0);
    const Form *second = form_part(pair, 1);
    switch (set->kind) {
    case FORM_RESTRICTION:
    case FORM_SUBTRACTION:
        return in_first_and(e, set, pair, form_part(pair, set->index), set->kind == FORM_RESTRICTION);
    case FORM_OVERRIDE: {
        Smt kept = form_member(e, form_part(set, 2), pair);
        return smt_or(e->f, kept, form_member(e, form_part(set, 1), pair));
    }
    case FORM_INVERSE:
        return form_member(e, form_part(set, 0), form_pair(e, second, first));
    default:
        return generators_contain(e, form_partners(e, set, 0, first), second);
    }
}

// Whether a list evidently has every number that the value can be.
static bool spans(Embedder *e, const Form *list, const Form *value) {
    if (value->kind != FORM_SCALAR || form_leaf(value)->sort != SORT_INT || !list->is_disjoint) {
        return false;
    }
    const SmtBounds bounds = form_leaf(value)->bounds;
    int64_t missing = bounds.high - bounds.low + 1;
    for (size_t i = 0; i < list->args.count; i++) {
        const SmtBounds member = form_leaf(form_part(list, i))->bounds;
        missing -= list->leaves.items[i] == e->f->yes && form_part(list, i)->is_literal && member.low == member.high &&
                   member.low >= bounds.low && member.low <= bounds.high;
    }
    return missing == 0;
}

static Smt member_by_rule(Embedder *e, const Form *set, const Form *value) {
    SmtTable *f = e->f;
    switch (set->kind) {
    case FORM_LISTED:
        return spans(e, set, value) ? f->yes : generators_contain(e, form_members(e, set), value);
    case FORM_RANGE:
        return smt_between(f, form_leaf(set), form_leaf(value), set->leaves.items[1]);
    case FORM_FROM:
        return smt_at_most(f, form_leaf(set), form_leaf(value));
    case FORM_CARRIER:
        return form_valid(e, set->type, value);
    case FORM_PREDICATE:
        return smt_replace(f, &(Replacement){.variables = set->formals, .values = form_key(e, value)}, form_leaf(set));
    case FORM_HANDLE:
        return handle_member(e, set, value);
    case FORM_SEQUENCE:
        return form_member(e, form_part(set, 0), value);
    case FORM_CHOICE: {
        Smt then = form_member(e, form_part(set, 0), value);
        return smt_if(f, form_leaf(set), then, form_member(e, form_part(set, 1), value));
    }
    case FORM_UNION:
        return in_operands(e, set, value, smt_any);
    case FORM_INTERSECTION:
    case FORM_PRODUCT:
        return in_operands(e, set, value, smt_all);
    case FORM_DIFFERENCE:
        return in_first_and(e, set, value, value, false);
    case FORM_SPACE:
        return form_in_space(e, set, value);
    case FORM_BIG_UNION:
        return in_some(e, form_part(set, 0), value, true);
    case FORM_BIG_INTERSECTION: {
        Smt valid = form_valid(e, set->type, value);
        return smt_and(f, valid, smt_not(f, in_some(e, form_part(set, 0), value, false)));
    }
    case FORM_COLUMN:
        return generators_inhabited(e, form_partners(e, form_part(set, 0), set->index, value));
    case FORM_COMPREHENSION:
        return generators_contain(e, comprehension_members(e, set, WHOLE_MEMBER, value), value);
    default:
        return in_relation(e, set, value);
    }
}

static void note_member(Embedder *e, const Form *set, const Form *value) {
    Forms *named = map_get(&e->named_members, set);
    if (!named) {
        named = NEW(e->arena, Forms);
        map_put(e->arena, &e->named_members, set, named);
    }
    VEC_PUSH(e->arena, named, value);
}

Smt form_member(Embedder *e, const Form *set, const Form *value) {
    Smt inside = memo_get(e, MEMO_MEMBER, set, value);
    if (!inside) {
        embedder_enter(e);
        inside = lookup_member(e, set, value);
        inside = inside ? inside : member_by_rule(e, set, value);
        embedder_leave(e);
        memo_put(e, MEMO_MEMBER, set, value, inside);
        if (e->encoding.is_exact && set->variables.count == 0 && value->variables.count == 0) {
            note_member(e, set, value);
        }
    }
    return inside;
}

Smt form_inhabited(Embedder *e, const Form *set) {
    const bool is_given = set->kind == FORM_CARRIER && set->type->kind == TYPE_GIVEN;
    return is_given && !embedder_may_be_empty(e, set->type) ? e->f->yes : generators_inhabited(e, form_members(e, set));
}

// From how the two were made. Every set holds only valid forms if it is defined, but that is not evident.
static bool evidently_within(Embedder *e, const Form *part, const Form *whole) {
    if (part == whole || form_is_everything(e, whole)) {
        return true;
    }
    for (size_t i = 0; whole->kind == FORM_UNION && i < whole->args.count; i++) {
        if (evidently_within(e, part, form_part(whole, i))) {
            return true;
        }
    }
    const bool shrinks = part->kind == FORM_INTERSECTION || part->kind == FORM_DIFFERENCE ||
                         part->kind == FORM_RESTRICTION || part->kind == FORM_SUBTRACTION;
    smt_table_spend(e->f, 1);
    return shrinks && evidently_within(e, form_part(part, 0), whole);
}

static Smt subset_by_rule(Embedder *e, const Form *part, const Form *whole) {
    Smts conditions = {0};
    if (part->kind == FORM_UNION) {
        FOR_EACH (operand, &part->args) {
            VEC_PUSH(e->arena, &conditions, form_subset(e, *operand, whole));
        }
        return smt_all(e->f, conditions);
    }
    if (part->kind == FORM_CHOICE) {
        Smt if_so = form_subset(e, form_part(part, 0), whole);
        return smt_if(e->f, form_leaf(part), if_so, form_subset(e, form_part(part, 1), whole));
    }
    if (whole->kind == FORM_CARRIER && form_default_part(part)) {
        const Form *carriers[] = {form_carrier(e, part->type->parts[0]), form_carrier(e, part->type->parts[1])};
        const Form relations = {.kind = FORM_SPACE, .index = TERM_REL, .args = {.items = carriers, .count = 2}};
        return form_in_space(e, &relations, part);
    }
    // A declared set that is the domain of a default holds only valid forms, and need not be listed to see that.
    if (whole->kind == FORM_CARRIER && !e->encoding.is_exact && form_supply(e, part) == SUPPLY_BY_TYPE) {
        return e->f->yes;
    }
    const Generators list = form_members(e, part);
    FOR_EACH (each, &list) {
        Smt inside = smt_implies(e->f, each->guard, form_member(e, whole, each->element));
        VEC_PUSH(e->arena, &conditions, smt_forall(e->f, each->variables, inside));
    }
    return smt_all(e->f, conditions);
}

Smt form_subset(Embedder *e, const Form *part, const Form *whole) {
    Smt within = memo_get(e, MEMO_SUBSET, part, whole);
    if (!within) {
        embedder_enter(e);
        within = evidently_within(e, part, whole) ? e->f->yes : subset_by_rule(e, part, whole);
        embedder_leave(e);
        memo_put(e, MEMO_SUBSET, part, whole, within);
        if (e->encoding.is_exact && part != whole && part->variables.count == 0 && whole->variables.count == 0) {
            VEC_PUSH(e->arena, &e->inclusions, (Inclusion){part, whole});
        }
    }
    return within;
}

// That two functions have the same result wherever a generator's element is the argument.
static Smt agree_on(Embedder *e, const Form *a, const Form *b, Generators arguments) {
    Smts conditions = {0};
    FOR_EACH (each, &arguments) {
        const Form *result = form_apply(e, a, each->element).form;
        Smt same = form_equal(e, result, form_apply(e, b, each->element).form);
        VEC_PUSH(e->arena, &conditions, smt_forall(e->f, each->variables, smt_implies(e->f, each->guard, same)));
    }
    return smt_all(e->f, conditions);
}

// That they agree on the exceptions of `function`, which is one of them.
static Smt agree_on_exceptions(Embedder *e, const Form *a, const Form *b, const Form *function) {
    if (function->kind != FORM_OVERRIDE) {
        return e->f->yes;
    }
    const Form *keys = form_column(e, form_part(function, 1), 0);
    Smt inside = form_subset(e, keys, form_part(form_default_part(function), 0));
    Smt here = smt_and(e->f, inside, agree_on(e, a, b, form_members(e, keys)));
    return smt_and(e->f, here, agree_on_exceptions(e, a, b, form_part(function, 0)));
}

static Smt same_members(Embedder *e, const Form *a, const Form *b) {
    Smt within = form_subset(e, a, b);
    return within == e->f->no ? within : smt_and(e->f, within, form_subset(e, b, a));
}

Smt form_same_set(Embedder *e, const Form *a, const Form *b) {
    SmtTable *f = e->f;
    if (!e->encoding.is_exact && (a->kind == FORM_CHOICE || b->kind == FORM_CHOICE)) {
        const Form *choice = a->kind == FORM_CHOICE ? a : b;
        const Form *other = choice == a ? b : a;
        Smt then = form_equal(e, form_part(choice, 0), other);
        return smt_if(f, form_leaf(choice), then, form_equal(e, form_part(choice, 1), other));
    }
    const Form *handle = a->kind == FORM_HANDLE ? a : b->kind == FORM_HANDLE ? b : NULL;
    if (handle && (a->kind == FORM_SEQUENCE || b->kind == FORM_SEQUENCE)) {
        const Partial sequence = handle_as_sequence(e, handle);
        return smt_and(f, sequence.defined, form_equal(e, sequence.form, handle == a ? b : a));
    }
    if (is_sequence_handle(e, a) && b->kind == FORM_HANDLE) {
        const Partial sequence = handle_as_sequence(e, a);
        return smt_if(f, sequence.defined, form_equal(e, sequence.form, b), same_members(e, a, b));
    }
    const Form *a_default = form_default_part(a);
    const Form *b_default = form_default_part(b);
    if (a_default && b_default && form_part(a_default, 0) == form_part(b_default, 0) && a->is_function &&
        b->is_function && form_supply(e, form_part(a_default, 0)) == SUPPLY_BY_TYPE) {
        Smt same = form_equal(e, form_part(a_default, 1), form_part(b_default, 1));
        same = smt_and(f, same, agree_on_exceptions(e, a, b, a));
        return smt_and(f, same, agree_on_exceptions(e, a, b, b));
    }
    Smt a_length = form_length(e, a);
    Smt b_length = a_length ? form_length(e, b) : NULL;
    if (b_length) {
        Smt same = smt_equal(f, a_length, b_length);
        const Form *shorter = a_length->bounds.high <= b_length->bounds.high ? a : b;
        return same == f->no ? same : smt_and(f, same, agree_on(e, a, b, form_members(e, form_column(e, shorter, 0))));
    }
    return same_members(e, a, b);
}
