// The size of a set, whether it is finite, and its least and greatest members.
//
// A size comes from how the set was made, from counting its different points, or from adding up its stretches.
// Otherwise an exact query makes it an unknown, which cardinality.c relates to the others.
#include "embed/sets/sets.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

static Partial counted(Embedder *e, Smt size, Smt finite) {
    return (Partial){form_scalar(e, size), finite};
}

static Smt size_of(Embedder *e, const Form *set) {
    return form_leaf(form_size(e, set).form);
}

// How many different points there are that are in `tested` or are not. Without `tested`, all count.
static Smt count_points(Embedder *e, Generators points, bool are_distinct, const Form *tested, bool is_member) {
    Smts ones = {0};
    for (size_t i = 0; i < points.count; i++) {
        const Generator point = points.items[i];
        const Generators earlier = {.items = points.items, .count = are_distinct ? 0 : i};
        Smt counts = smt_and(e->f, point.guard, smt_not(e->f, generators_contain(e, earlier, point.element)));
        if (tested) {
            Smt inside = form_member(e, tested, point.element);
            counts = smt_and(e->f, counts, is_member ? inside : smt_not(e->f, inside));
        }
        VEC_PUSH(e->arena, &ones, smt_when(e->f, counts, smt_number(e->f, 1)));
    }
    return smt_total(e->f, ones);
}

// # (A \cup P) = # A + # (P \setminus A)  and  # (A \setminus P) = # A - # (P \cap A), for points P
static bool adjust_by_points(Embedder *e, const Form *set, Partial *size) {
    const bool adds = set->kind == FORM_UNION;
    const size_t side = adds && form_supply(e, form_part(set, 0)) == SUPPLY_POINTS ? 0 : 1;
    if (set->args.count != 2 || form_supply(e, form_part(set, side)) != SUPPLY_POINTS) {
        return false;
    }
    const Generators points = form_members(e, form_part(set, side));
    if (!generators_are_points(points)) {
        return false;
    }
    const Form *base = form_part(set, 1 - side);
    const Partial before = form_size(e, base);
    Smt change = count_points(e, points, false, base, !adds);
    Smt after = (adds ? smt_add : smt_subtract)(e->f, form_leaf(before.form), change);
    *size = counted(e, adds ? after : smt_when(e->f, before.defined, after), before.defined);
    return true;
}

static Partial product_size(Embedder *e, const Form *set) {
    Smt product = smt_number(e->f, 1);
    Smts finite = {0};
    Smts empty = {0};
    FOR_EACH (factor, &set->args) {
        const Partial size = form_size(e, *factor);
        product = smt_multiply(e->f, product, form_leaf(size.form));
        VEC_PUSH(e->arena, &finite, size.defined);
        VEC_PUSH(e->arena, &empty,
                 smt_and(e->f, size.defined, smt_equal(e->f, form_leaf(size.form), smt_number(e->f, 0))));
    }
    VEC_PUSH(e->arena, &empty, smt_all(e->f, finite));
    return counted(e, product, smt_any(e->f, empty));
}

// # (\power A) = 2 ^ # A, when A is evidently small.
static bool power_size(Embedder *e, const Form *set, Partial *size) {
    const Space *space = space_of((Op)set->index);
    if (space->is_arrow || space->is_sequence) {
        return false;
    }
    const Partial base = form_size(e, form_part(set, 0));
    Smt exponent = form_leaf(base.form);
    if (exponent->bounds.high > TUNE_POWER_EXPONENT) {
        return false;
    }
    Smt power = smt_number(e->f, 1);
    for (int64_t n = 1; n <= exponent->bounds.high; n++) {
        power = smt_if(e->f, smt_equal(e->f, exponent, smt_number(e->f, n)), smt_number(e->f, (int64_t)1 << n), power);
    }
    *size = counted(e, smt_offset(e->f, power, -space->is_nonempty), base.defined);
    return true;
}

static Partial disjoint_union_size(Embedder *e, const Form *set) {
    Smts sizes = {0};
    Smts finite = {0};
    FOR_EACH (part, &set->args) {
        VEC_PUSH(e->arena, &sizes, size_of(e, *part));
        VEC_PUSH(e->arena, &finite, form_size(e, *part).defined);
    }
    Smt total = smt_total(e->f, sizes);
    return counted(e, total, smt_all(e->f, finite));
}

static bool size_by_rule(Embedder *e, const Form *set, Partial *size) {
    SmtTable *f = e->f;
    switch (set->kind) {
    case FORM_LISTED:
        *size = counted(e, count_points(e, form_members(e, set), set->is_disjoint, NULL, false), f->yes);
        return true;
    case FORM_RANGE:
        *size = counted(
            e, smt_at_least_zero(f, smt_offset(f, smt_subtract(f, set->leaves.items[1], form_leaf(set)), 1)), f->yes);
        return true;
    case FORM_CARRIER:
        if (set->type->kind != TYPE_GIVEN || e->encoding.is_exact) {
            return false;
        }
        embedder_limit_carrier(e, set->type, false);
        *size = counted(e, embedder_carrier_size(e, set->type), f->yes);
        return true;
    case FORM_SEQUENCE:
        *size = counted(e, form_leaf(set), f->yes);
        return true;
    case FORM_CHOICE: {
        const Partial then = form_size(e, form_part(set, 0));
        const Partial otherwise = form_size(e, form_part(set, 1));
        size->form = form_if(e, form_leaf(set), then.form, otherwise.form);
        size->defined = smt_if(f, form_leaf(set), then.defined, otherwise.defined);
        return true;
    }
    case FORM_UNION:
    case FORM_DIFFERENCE:
        if (set->is_disjoint) {
            *size = disjoint_union_size(e, set);
            return true;
        }
        return adjust_by_points(e, set, size);
    case FORM_PRODUCT:
        *size = product_size(e, set);
        return true;
    case FORM_SPACE:
        return power_size(e, set, size);
    case FORM_GRAPH:
    case FORM_INVERSE:
    case FORM_IDENTITY:
        *size = form_size(e, form_part(set, 0));
        return true;
    default:
        return false;
    }
}

static bool count_stretches(Embedder *e, Smt formula, Smt variable, Partial *size) {
    Stretches stretches;
    if (!smt_stretches(e->f, formula, variable, &stretches) || stretches.starts.count > TUNE_COUNTED_STRETCHES) {
        return false;
    }
    Smt finite = smt_not(e->f, smt_or(e->f, stretches.far_below, stretches.far_above));
    *size = counted(e, smt_when(e->f, finite, stretches_count(e->f, &stretches, variable)), finite);
    return true;
}

// Whether different values of the variable evidently give different forms.
static bool tells_apart(Embedder *e, const Form *form, Smt variable) {
    Integer factor;
    Smt rest;
    for (size_t i = 0; form->kind == FORM_RECORD && i < form->args.count; i++) {
        if (tells_apart(e, form_part(form, i), variable)) {
            return true;
        }
    }
    return form->kind == FORM_SCALAR && form_leaf(form)->sort == SORT_INT &&
           smt_isolate(e->f, form_leaf(form), variable, &factor, &rest) && !integer_is(factor, 0);
}

// Counts, for each generator, the values that no earlier one gives.
static bool count_runs(Embedder *e, Generators list, Partial *size) {
    const Generators others = generators_renamed(e, list);
    Smts sizes = {0};
    Smts finite = {0};
    for (size_t i = 0; i < list.count; i++) {
        const Generator each = list.items[i];
        Smt variable = each.variables.count ? each.variables.items[0] : NULL;
        if (variable && (each.variables.count > 1 || variable->bounds.low > -NO_BOUND ||
                         variable->bounds.high < NO_BOUND || !tells_apart(e, each.element, variable))) {
            return false;
        }
        Smt repeats = generators_contain(e, (Generators){.items = others.items, .count = i}, each.element);
        Smt is_new = smt_and(e->f, each.guard, smt_not(e->f, repeats));
        Partial part = counted(e, smt_when(e->f, is_new, smt_number(e->f, 1)), e->f->yes);
        if (variable && !count_stretches(e, is_new, variable, &part)) {
            return false;
        }
        VEC_PUSH(e->arena, &sizes, form_leaf(part.form));
        VEC_PUSH(e->arena, &finite, part.defined);
    }
    Smt total = smt_total(e->f, sizes);
    *size = counted(e, total, smt_all(e->f, finite));
    return true;
}

static bool has_integer_members(const Embedder *e, const Form *set) {
    return set->type->kind == TYPE_INTEGER || (set->type->kind == TYPE_GIVEN && !e->encoding.is_exact);
}

static Partial unknown_size(Embedder *e, const Form *set) {
    const UnknownSize unknown = {set, smt_unknown(e, SORT_INT, NOT_NEGATIVE, set->variables)};
    if (e->encoding.is_exact) {
        VEC_PUSH(e->arena, &e->unknown_sizes, unknown);
    } else {
        embedder_gap(e, "the size of a set that cannot be listed");
    }
    return counted(e, unknown.size, form_finite(e, set));
}

static Partial measure(Embedder *e, const Form *set) {
    Partial size;
    if (size_by_rule(e, set, &size)) {
        return size;
    }
    // A function is as large as its domain, unless that is counted by listing the same pairs.
    const bool is_relation = type_is_pair(set->type);
    if (is_relation &&
        (set->is_function || (form_supply(e, set) != SUPPLY_POINTS && form_functional(e, set) == e->f->yes))) {
        return form_size(e, form_column(e, set, 0));
    }
    Generators list = form_members(e, set);
    if (generators_are_points(list) || (type_few_members(e, set->type) && form_points(e, set, &list))) {
        return counted(e, count_points(e, list, false, NULL, false), e->f->yes);
    }
    Smt member = smt_variable(e->f, SORT_INT, UNBOUNDED);
    if (has_integer_members(e, set) && count_stretches(e, form_member(e, set, form_scalar(e, member)), member, &size)) {
        return size;
    }
    if (count_runs(e, list, &size)) {
        return size;
    }
    if (form_points(e, set, &list)) {
        return counted(e, count_points(e, list, false, NULL, false), e->f->yes);
    }
    return unknown_size(e, set);
}

Partial form_size(Embedder *e, const Form *set) {
    const Partial *known = memo_get(e, MEMO_SIZE, set, NULL);
    if (known) {
        return *known;
    }
    Partial size = measure(e, set);
    if (is_sequence_handle(e, set)) {
        const Partial sequence = handle_as_sequence(e, set);
        size = partial_if(e, sequence.defined, form_size(e, sequence.form), size);
    }
    return memo_put_partial(e, MEMO_SIZE, set, NULL, size);
}

static Smt all_finite(Embedder *e, const Form *set, size_t first, size_t count) {
    Smts conditions = {0};
    for (size_t i = first; i < first + count; i++) {
        VEC_PUSH(e->arena, &conditions, form_finite(e, form_part(set, i)));
    }
    return smt_all(e->f, conditions);
}

// Something that implies that the set is finite.
static Smt surely_finite(Embedder *e, const Form *set) {
    switch (set->kind) {
    case FORM_INTERSECTION: {
        Smt first = all_finite(e, set, 0, 1);
        return first == e->f->yes ? first : smt_or(e->f, first, all_finite(e, set, 1, 1));
    }
    case FORM_RESTRICTION:
        if (set->index == 0 && set->is_function && all_finite(e, set, 1, 1) == e->f->yes) {
            return e->f->yes;
        }
        return all_finite(e, set, 0, 1);
    case FORM_DIFFERENCE:
    case FORM_COLUMN:
    case FORM_SUBTRACTION:
        return all_finite(e, set, 0, 1);
    case FORM_PRODUCT:
    case FORM_COMPOSITION:
        return all_finite(e, set, 0, set->args.count);
    case FORM_SPACE:
        return space_of((Op)set->index)->is_sequence ? e->f->no : all_finite(e, set, 0, set->args.count);
    default:
        return set->is_finite || type_few_members(e, set->type) ? e->f->yes : e->f->no;
    }
}

// Whether each variable of each generator stays between two ends.
static bool is_confined(Embedder *e, Generators list) {
    FOR_EACH (each, &list) {
        FOR_EACH (variable, &each->variables) {
            Smt low = NULL;
            Smt high = NULL;
            if (!generator_confines(e, *each, *variable, &low, &high)) {
                return false;
            }
        }
    }
    return true;
}

static Smt finite_by_rule(Embedder *e, const Form *set) {
    switch (set->kind) {
    case FORM_LISTED:
    case FORM_RANGE:
    case FORM_SEQUENCE:
        return e->f->yes;
    case FORM_UNION:
        return all_finite(e, set, 0, set->args.count);
    case FORM_OVERRIDE:
        return all_finite(e, set, 1, 2);
    case FORM_GRAPH:
    case FORM_INVERSE:
    case FORM_IDENTITY:
        return all_finite(e, set, 0, 1);
    case FORM_CHOICE: {
        Smt then = all_finite(e, set, 0, 1);
        return smt_if(e->f, form_leaf(set), then, all_finite(e, set, 1, 1));
    }
    default:
        break;
    }
    if (set->kind == FORM_FROM || (set->kind == FORM_CARRIER && set->type->kind == TYPE_INTEGER)) {
        return e->f->no;
    }
    Smt surely = surely_finite(e, set);
    if (surely == e->f->yes || is_confined(e, form_members(e, set))) {
        return e->f->yes;
    }
    Partial size;
    Smt member = smt_variable(e->f, SORT_INT, UNBOUNDED);
    if (has_integer_members(e, set) && count_stretches(e, form_member(e, set, form_scalar(e, member)), member, &size)) {
        return size.defined;
    }
    // A bounded query takes the set to be finite, which is sound only because its candidate is judged.
    return e->encoding.is_exact ? smt_or(e->f, surely, smt_unknown(e, SORT_BOOL, UNBOUNDED, set->variables))
                                : e->f->yes;
}

Smt form_finite(Embedder *e, const Form *set) {
    Smt finite = memo_get(e, MEMO_FINITE, set, NULL);
    if (!finite) {
        finite = finite_by_rule(e, set);
        memo_put(e, MEMO_FINITE, set, NULL, finite);
    }
    return finite;
}

// That `value` is a member, and that none is beyond it.
static Smt is_extreme(Embedder *e, const Form *set, Smt value, bool is_greatest) {
    Smts conditions = smts_of(e->f, form_member(e, set, form_scalar(e, value)));
    const Generators list = form_members(e, set);
    FOR_EACH (each, &list) {
        Smt member = form_leaf(each->element);
        Smt within = is_greatest ? smt_at_most(e->f, member, value) : smt_at_most(e->f, value, member);
        VEC_PUSH(e->arena, &conditions, smt_forall(e->f, each->variables, smt_implies(e->f, each->guard, within)));
    }
    return smt_all(e->f, conditions);
}

static Partial best_point(Embedder *e, Generators points, bool is_greatest) {
    SmtTable *f = e->f;
    Smt best = NULL;
    Smt found = f->no;
    FOR_EACH (point, &points) {
        Smt value = form_leaf(point->element);
        Smt beats = !best ? f->yes : is_greatest ? smt_less(f, best, value) : smt_less(f, value, best);
        best = best ? smt_if(f, smt_and(f, point->guard, smt_implies(f, found, beats)), value, best) : value;
        found = smt_or(f, found, point->guard);
    }
    return counted(e, best ? best : smt_number(f, 0), found);
}

static Partial find_extreme(Embedder *e, const Form *set, bool is_greatest) {
    SmtTable *f = e->f;
    Generators points = form_members(e, set);
    if (generators_are_points(points)) {
        return best_point(e, points, is_greatest);
    }
    Smt variable = smt_variable(f, SORT_INT, UNBOUNDED);
    Stretches stretches;
    if (smt_stretches(f, form_member(e, set, form_scalar(e, variable)), variable, &stretches)) {
        points = (Generators){0};
        const Smts places = is_greatest ? stretches.stops : stretches.starts;
        FOR_EACH (place, &places) {
            Smt end = smt_offset(f, *place, -is_greatest);
            Smt inside = smt_at(f, stretches.formula, variable, end);
            generators_add(e, &points, (Generator){.guard = inside, .element = form_scalar(e, end)});
        }
        const Partial best = best_point(e, points, is_greatest);
        return (Partial){best.form,
                         smt_and(f, best.defined, smt_not(f, is_greatest ? stretches.far_above : stretches.far_below))};
    }
    if (form_points(e, set, &points)) {
        return best_point(e, points, is_greatest);
    }
    // The unknown is the extreme if there is one, as there is in a finite set that is not empty.
    Smt extreme = smt_unknown(e, SORT_INT, UNBOUNDED, set->variables);
    Smt defined = is_extreme(e, set, extreme, is_greatest);
    Smt inhabited = form_inhabited(e, set);
    embedder_lemma(e, smt_implies(f, smt_and(f, inhabited, form_finite(e, set)), defined));
    return counted(e, extreme, defined);
}

Partial form_extreme(Embedder *e, const Form *set, bool is_greatest) {
    static const char keys[2] = {0};
    const Partial *known = memo_get(e, MEMO_DERIVED, set, &keys[is_greatest]);
    return known ? *known
                 : memo_put_partial(e, MEMO_DERIVED, set, &keys[is_greatest], find_extreme(e, set, is_greatest));
}
