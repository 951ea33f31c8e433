// What an exact query knows about the sizes that it cannot compute. Each axiom is about finite sets alone.
#include "embed/sets/sets.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

typedef struct {
    Embedder *e;
    Map asked;   // the sets whose sizes the axioms mention
    Forms sets;  // the same, in order
    Map related; // pairs of them
} SizedSets;

static Smt size_of(Embedder *e, const Form *set) {
    return form_leaf(form_size(e, set).form);
}

static Smt finite(Embedder *e, const Form *set) {
    return form_size(e, set).defined;
}

static void track(SizedSets *sized, const Form *set) {
    if (sized->sets.count < TUNE_SIZED_SETS && set->variables.count == 0 &&
        map_add(sized->e->arena, &sized->asked, set)) {
        VEC_PUSH(sized->e->arena, &sized->sets, set);
    }
}

static bool is_tracked(const SizedSets *sized, const Form *set) {
    return map_get(&sized->asked, set) != NULL;
}

// Whether the size of a set has a formula, and so needs no UnknownSize.
static bool is_measured(Embedder *e, const Form *set) {
    return form_supply(e, set) == SUPPLY_POINTS || set->kind == FORM_RANGE || type_few_members(e, set->type);
}

// That all members have one key. This is the same as that they are all equal, but its instances need no new witnesses.
static Smt has_one_key(Embedder *e, const Form *predicate) {
    Replacement first = replacement_renaming(e->f, predicate->formals);
    Replacement second = replacement_renaming(e->f, predicate->formals);
    Smt one = smt_replace(e->f, &first, form_leaf(predicate));
    Smt both = smt_and(e->f, one, smt_replace(e->f, &second, form_leaf(predicate)));
    Smt same = smt_equal(e->f, first.values.items[0], second.values.items[0]);
    return smt_forall(e->f, smts_join(e->f, first.values, second.values), smt_implies(e->f, both, same));
}

// # S = 0 iff S is empty, and # S <= 1 iff its members are all equal. Such sets are finite.
static void assert_small_sizes(Embedder *e, UnknownSize unknown_size) {
    SmtTable *f = e->f;
    const Form *set = unknown_size.set;
    for (int64_t most = 0; most <= 1; most++) {
        Smt is_small = smt_and(f, form_finite(e, set), smt_at_most(f, unknown_size.size, smt_number(f, most)));
        Smt has_few = most ? generators_agree(e, form_members(e, set)) : smt_not(f, form_inhabited(e, set));
        const bool is_of_handles = most && set->kind == FORM_PREDICATE && set->type->kind == TYPE_SET;
        embedder_lemma(e, smt_implies(f, has_few, is_small));
        embedder_lemma(e, smt_implies(f, is_small, is_of_handles ? has_one_key(e, set) : has_few));
    }
}

// A <= B  =>  # A <= # B, and equal only if A = B
static void assert_monotone(Embedder *e, const Form *part, const Form *whole) {
    SmtTable *f = e->f;
    Smt small = size_of(e, part);
    Smt large = size_of(e, whole);
    Smts consequences = smts_of(f, finite(e, part));
    VEC_PUSH(e->arena, &consequences, smt_at_most(f, small, large));
    Smt covers = form_subset(e, whole, part);
    VEC_PUSH(e->arena, &consequences, smt_implies(f, smt_equal(f, small, large), covers));
    Smt premise = smt_and(f, finite(e, whole), form_subset(e, part, whole));
    embedder_lemma(e, smt_implies(f, premise, smt_all(f, consequences)));
}

static void relate(SizedSets *sized, const Form *part, const Form *whole) {
    if (part != whole && !map_get_pair(&sized->related, part, whole)) {
        map_put_pair(sized->e->arena, &sized->related, part, whole, part);
        assert_monotone(sized->e, part, whole);
    }
}

// # (\ran R) <= # R, and equal iff R is injective. Likewise for the domain.
static void assert_column(SizedSets *sized, const Form *relation, size_t side) {
    Embedder *e = sized->e;
    SmtTable *f = e->f;
    const Form *column = form_column(e, relation, side);
    if (map_get_pair(&sized->related, relation, column) || size_of(e, column) == size_of(e, relation)) {
        return;
    }
    map_put_pair(e->arena, &sized->related, relation, column, relation);
    Smt is_key = side ? form_injective(e, relation) : form_functional(e, relation);
    Smt small = size_of(e, column);
    Smt large = size_of(e, relation);
    Smt at_most = smt_at_most(f, small, large);
    Smt equal = smt_equal(f, is_key, smt_equal(f, small, large));
    embedder_lemma(e, smt_implies(f, finite(e, relation), smt_all(f, LEAVES(finite(e, column), at_most, equal))));
    embedder_lemma(e, smt_implies(f, smt_and(f, is_key, finite(e, column)), finite(e, relation)));
    track(sized, column);
    track(sized, relation->is_function ? form_column(e, relation, 0) : relation);
}

// The members that formulas name are among those that are counted, and are all of them if they are as many.
static void assert_named(Embedder *e, UnknownSize unknown_size, Forms named) {
    Smts guards = {0};
    Forms members = {0};
    for (size_t i = 0; i < named.count && i < TUNE_SIZED_MEMBERS; i++) {
        VEC_PUSH(e->arena, &members, named.items[i]);
        VEC_PUSH(e->arena, &guards, form_member(e, unknown_size.set, named.items[i]));
    }
    if (members.count > 1) {
        assert_monotone(e, form_listed(e, unknown_size.set->type, guards, members), unknown_size.set);
    }
}

// The values that formulas test for membership of some set of this type. Of a whole type, also its variables.
static Forms named_values(const SizedSets *sized, const Form *set) {
    Embedder *e = sized->e;
    Forms values = {0};
    Map seen = {0};
    for (size_t i = 0; i <= sized->sets.count; i++) {
        const Form *other = i ? sized->sets.items[i - 1] : set;
        const Forms *named = type_equal(other->type, set->type) ? map_get(&e->named_members, other) : NULL;
        for (size_t j = 0; named && j < named->count; j++) {
            if (map_add(e->arena, &seen, named->items[j])) {
                VEC_PUSH(e->arena, &values, named->items[j]);
            }
        }
    }
    FOR_EACH (variable, &e->template->variables) {
        const bool is_member = set->kind == FORM_CARRIER && type_equal(variable->symbol->type, set->type);
        const Form *value = is_member ? map_get(&e->values, variable->symbol) : NULL;
        if (value && map_add(e->arena, &seen, value)) {
            VEC_PUSH(e->arena, &values, value);
        }
    }
    return values;
}

// Each region of the Venn diagram has a count, which is positive iff the region is inhabited. A finite set's size is
// the sum of its regions' counts.
static void assert_regions(Embedder *e, Forms sets) {
    SmtTable *f = e->f;
    Smts *counts = NEW_ARRAY(e->arena, Smts, sets.count);
    Generator any = {0};
    any.element = form_arbitrary(e, sets.items[0]->type, &any.variables, &any.guard);
    for (size_t region = 1; region < (size_t)1 << sets.count; region++) {
        Smts conditions = smts_of(f, any.guard);
        for (size_t i = 0; i < sets.count; i++) {
            Smt inside = form_member(e, sets.items[i], any.element);
            VEC_PUSH(e->arena, &conditions, region >> i & 1 ? inside : smt_not(f, inside));
        }
        Smt inhabited = smt_exists(f, any.variables, smt_all(f, conditions));
        Smt count = smt_constant(f, SORT_INT, (SmtBounds){0, inhabited == f->no ? 0 : NO_BOUND});
        embedder_lemma(e, smt_equal(f, inhabited, smt_less(f, smt_number(f, 0), count)));
        for (size_t i = 0; i < sets.count; i++) {
            if (region >> i & 1) {
                VEC_PUSH(e->arena, &counts[i], count);
            }
        }
    }
    for (size_t i = 0; i < sets.count; i++) {
        Smt sum = smt_equal(f, size_of(e, sets.items[i]), smt_total(f, counts[i]));
        embedder_lemma(e, smt_implies(f, finite(e, sets.items[i]), sum));
    }
}

// # (A \cup B) + # (A \cap B) = # A + # B  and  # (A \setminus B) + # (A \cap B) = # A
static void assert_combination(SizedSets *sized, const Form *set) {
    Embedder *e = sized->e;
    SmtTable *f = e->f;
    const Form *a = form_part(set, 0);
    const Form *b = form_part(set, 1);
    track(sized, a);
    track(sized, b);
    if (set->kind == FORM_INTERSECTION) {
        relate(sized, set, a);
        relate(sized, set, b);
        return;
    }
    const Form *common = form_intersection(e, a->id < b->id ? a : b, a->id < b->id ? b : a);
    track(sized, common);
    Smt parts = smt_add(f, size_of(e, set), size_of(e, common));
    Smt whole = set->kind == FORM_UNION ? smt_add(f, size_of(e, a), size_of(e, b)) : size_of(e, a);
    embedder_lemma(e, smt_implies(f, finite(e, set->kind == FORM_UNION ? set : a), smt_equal(f, parts, whole)));
}

// Relates a set to those that it was made from.
static void assert_origin(SizedSets *sized, const Form *set) {
    Embedder *e = sized->e;
    const bool is_combination =
        set->kind == FORM_UNION || set->kind == FORM_INTERSECTION || set->kind == FORM_DIFFERENCE;
    if (map_get(&e->ranges, set)) {
        assert_column(sized, map_get(&e->ranges, set), 1);
    }
    if (is_combination && set->args.count == 2) {
        assert_combination(sized, set);
    } else if (set->kind == FORM_RESTRICTION || set->kind == FORM_SUBTRACTION) {
        track(sized, form_part(set, 0));
        relate(sized, set, form_part(set, 0));
    } else if (set->kind == FORM_COLUMN) {
        const Form *relation = form_part(set, 0);
        assert_column(sized, relation, set->index);
        if (relation->kind >= FORM_INTERSECTION && relation->kind <= FORM_SUBTRACTION && relation->args.count == 2 &&
            relation->kind != FORM_PRODUCT) {
            const Form *wider = form_column(e, form_part(relation, 0), set->index);
            track(sized, wider);
            relate(sized, set, wider);
        }
    }
}

static void assert_diagrams(SizedSets *sized) {
    Embedder *e = sized->e;
    Map done = {0};
    FOR_EACH (first, &sized->sets) {
        Forms group = {0};
        size_t bases = 0;
        FOR_EACH (set, &sized->sets) {
            if (type_equal((*set)->type, (*first)->type) && map_add(e->arena, &done, *set) &&
                form_supply(e, *set) != SUPPLY_POINTS) {
                const bool is_base = (*set)->kind < FORM_UNION || (*set)->kind > FORM_DIFFERENCE;
                if (group.count < 2 * TUNE_VENN_SETS - 2 && (!is_base || bases++ < TUNE_VENN_SETS)) {
                    VEC_PUSH(e->arena, &group, *set);
                }
            }
        }
        if (group.count > 1) {
            assert_regions(e, group);
        }
    }
}

// Tracks the sets that a formula compares with tracked ones. An injection carries sizes across, so it counts if either
// end is compared with a set of known size.
static void follow_inclusions(SizedSets *sized, size_t inclusions) {
    Embedder *e = sized->e;
    for (size_t i = 0; i < inclusions; i++) {
        const Inclusion each = e->inclusions.items[i];
        const bool is_idle = each.whole->kind == FORM_FROM || each.whole->kind == FORM_SPACE ||
                             (each.whole->kind == FORM_CARRIER && !is_tracked(sized, each.whole));
        if (!is_idle && (is_tracked(sized, each.part) || is_tracked(sized, each.whole))) {
            track(sized, each.part);
            track(sized, each.whole);
        }
        if (is_tracked(sized, each.part) && is_tracked(sized, each.whole)) {
            relate(sized, each.part, each.whole);
        }
    }
    for (size_t i = 0; i < e->injections.count; i++) {
        const Form *relation = e->injections.items[i];
        const Form *range = form_column(e, relation, 1);
        bool matters = type_few_members(e, range->type) || is_tracked(sized, range) ||
                       is_tracked(sized, form_column(e, relation, 0));
        for (size_t j = 0; j < inclusions; j++) {
            const Inclusion each = e->inclusions.items[j];
            matters |= (each.part == range && is_measured(e, each.whole)) ||
                       (each.whole == range && is_measured(e, each.part));
        }
        if (matters) {
            assert_column(sized, relation, 1);
        }
    }
}

void assert_cardinality_axioms(Embedder *e) {
    SizedSets sized = {.e = e};
    const size_t inclusions = e->inclusions.count;
    FOR_EACH (unknown_size, &e->unknown_sizes) {
        track(&sized, unknown_size->set);
    }
    size_t explained = 0;
    do {
        for (; explained < sized.sets.count; explained++) {
            assert_origin(&sized, sized.sets.items[explained]);
        }
        follow_inclusions(&sized, inclusions);
    } while (explained < sized.sets.count);
    if (e->encoding.is_thorough) {
        assert_diagrams(&sized);
    }
    const size_t unknown_sizes = e->unknown_sizes.count;
    for (size_t i = 0; i < unknown_sizes; i++) {
        const UnknownSize unknown_size = e->unknown_sizes.items[i];
        assert_small_sizes(e, unknown_size);
        if (e->encoding.is_thorough && is_tracked(&sized, unknown_size.set)) {
            assert_named(e, unknown_size, named_values(&sized, unknown_size.set));
        }
    }
}
