// What an exact query knows about the sizes that it cannot compute. Each axiom is about finite sets alone.
#include "embed/sets.h"
#include "embed/unknowns.h"

enum { MOST_TALLIES = 24, MOST_NAMED = 8, MOST_VENN_SETS = 5 };

typedef struct {
    Embedder *e;
    Map asked;   // the sets whose sizes the axioms mention
    Forms sets;  // the same, in order
    Map related; // pairs of them
} Census;

static Smt size_of(Embedder *e, const Form *set) {
    return form_leaf(form_size(e, set).form);
}

static Smt finite(Embedder *e, const Form *set) {
    return form_size(e, set).defined;
}

static void enrol(Census *census, const Form *set) {
    if (census->sets.count < MOST_TALLIES && set->variables.count == 0 &&
        map_add(census->e->arena, &census->asked, set)) {
        VEC_PUSH(census->e->arena, &census->sets, set);
    }
}

static bool is_enrolled(const Census *census, const Form *set) {
    return map_get(&census->asked, set) != NULL;
}

// Whether the size of a set is known without a tally.
static bool is_measured(Embedder *e, const Form *set) {
    return form_supply(e, set) == SUPPLY_POINTS || set->kind == FORM_RANGE || type_few_members(e, set->type);
}

// Says the same as that the members are all equal, but its instances need no witnesses of their own.
static Smt has_one_key(Embedder *e, const Form *predicate) {
    Replacement first = replacement_renaming(e->f, predicate->formals);
    Replacement second = replacement_renaming(e->f, predicate->formals);
    Smt one = smt_replace(e->f, &first, form_leaf(predicate));
    Smt both = smt_and(e->f, one, smt_replace(e->f, &second, form_leaf(predicate)));
    Smt same = smt_equal(e->f, first.values.items[0], second.values.items[0]);
    return smt_forall(e->f, smts_join(e->f, first.values, second.values), smt_implies(e->f, both, same));
}

// # S = 0 iff S is empty, and # S <= 1 iff its members are all equal. Such sets are finite.
static void assert_small_sizes(Embedder *e, Tally tally) {
    Formulas *f = e->f;
    const Form *set = tally.set;
    for (int64_t most = 0; most <= 1; most++) {
        Smt is_small = smt_and(f, form_finite(e, set), smt_at_most(f, tally.size, smt_number(f, most)));
        Smt has_few = most ? generators_agree(e, form_members(e, set)) : smt_not(f, form_inhabited(e, set));
        const bool is_of_handles = most && set->kind == FORM_PREDICATE && set->type->kind == TYPE_SET;
        embedder_lemma(e, smt_implies(f, has_few, is_small));
        embedder_lemma(e, smt_implies(f, is_small, is_of_handles ? has_one_key(e, set) : has_few));
    }
}

// A <= B  =>  # A <= # B, and equal only if A = B
static void assert_monotone(Embedder *e, const Form *part, const Form *whole) {
    Formulas *f = e->f;
    Smt small = size_of(e, part);
    Smt large = size_of(e, whole);
    Smts consequences = smts_of(f, finite(e, part));
    VEC_PUSH(e->arena, &consequences, smt_at_most(f, small, large));
    Smt covers = form_subset(e, whole, part);
    VEC_PUSH(e->arena, &consequences, smt_implies(f, smt_equal(f, small, large), covers));
    Smt premise = smt_and(f, finite(e, whole), form_subset(e, part, whole));
    embedder_lemma(e, smt_implies(f, premise, smt_all(f, consequences)));
}

static void relate(Census *census, const Form *part, const Form *whole) {
    if (part != whole && !map_get_pair(&census->related, part, whole)) {
        map_put_pair(census->e->arena, &census->related, part, whole, part);
        assert_monotone(census->e, part, whole);
    }
}

// # (\ran R) <= # R, and equal iff R is injective. Likewise for the domain.
static void assert_column(Census *census, const Form *relation, size_t side) {
    Embedder *e = census->e;
    Formulas *f = e->f;
    const Form *column = form_column(e, relation, side);
    if (map_get_pair(&census->related, relation, column) || size_of(e, column) == size_of(e, relation)) {
        return;
    }
    map_put_pair(e->arena, &census->related, relation, column, relation);
    Smt is_key = side ? form_injective(e, relation) : form_functional(e, relation);
    Smt small = size_of(e, column);
    Smt large = size_of(e, relation);
    Smt at_most = smt_at_most(f, small, large);
    Smt equal = smt_equal(f, is_key, smt_equal(f, small, large));
    embedder_lemma(e, smt_implies(f, finite(e, relation), smt_all(f, LEAVES(finite(e, column), at_most, equal))));
    embedder_lemma(e, smt_implies(f, smt_and(f, is_key, finite(e, column)), finite(e, relation)));
    enrol(census, column);
    enrol(census, relation->is_function ? form_column(e, relation, 0) : relation);
}

// The members that formulas name are among those that are counted, and are all of them if they are as many.
static void assert_named(Embedder *e, Tally tally, Forms named) {
    Smts guards = {0};
    Forms members = {0};
    for (size_t i = 0; i < named.count && i < MOST_NAMED; i++) {
        VEC_PUSH(e->arena, &members, named.items[i]);
        VEC_PUSH(e->arena, &guards, form_member(e, tally.set, named.items[i]));
    }
    if (members.count > 1) {
        assert_monotone(e, form_listed(e, tally.set->type, guards, members), tally.set);
    }
}

// The values that formulas test for membership of some set of this type. Of a whole type, also its variables.
static Forms named_values(const Census *census, const Form *set) {
    Embedder *e = census->e;
    Forms values = {0};
    Map seen = {0};
    for (size_t i = 0; i <= census->sets.count; i++) {
        const Form *other = i ? census->sets.items[i - 1] : set;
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
    Formulas *f = e->f;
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
        Smt count = smt_constant(f, SORT_INT, (Bounds){0, inhabited == f->no ? 0 : NO_BOUND});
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
static void assert_combination(Census *census, const Form *set) {
    Embedder *e = census->e;
    Formulas *f = e->f;
    const Form *a = form_part(set, 0);
    const Form *b = form_part(set, 1);
    enrol(census, a);
    enrol(census, b);
    if (set->kind == FORM_INTERSECTION) {
        relate(census, set, a);
        relate(census, set, b);
        return;
    }
    const Form *common = form_intersection(e, a->id < b->id ? a : b, a->id < b->id ? b : a);
    enrol(census, common);
    Smt parts = smt_add(f, size_of(e, set), size_of(e, common));
    Smt whole = set->kind == FORM_UNION ? smt_add(f, size_of(e, a), size_of(e, b)) : size_of(e, a);
    embedder_lemma(e, smt_implies(f, finite(e, set->kind == FORM_UNION ? set : a), smt_equal(f, parts, whole)));
}

// Relates a set to those that it was made from.
static void assert_origin(Census *census, const Form *set) {
    Embedder *e = census->e;
    const bool is_combination =
        set->kind == FORM_UNION || set->kind == FORM_INTERSECTION || set->kind == FORM_DIFFERENCE;
    if (map_get(&e->ranges, set)) {
        assert_column(census, map_get(&e->ranges, set), 1);
    }
    if (is_combination && set->args.count == 2) {
        assert_combination(census, set);
    } else if (set->kind == FORM_RESTRICTION || set->kind == FORM_SUBTRACTION) {
        enrol(census, form_part(set, 0));
        relate(census, set, form_part(set, 0));
    } else if (set->kind == FORM_COLUMN) {
        const Form *relation = form_part(set, 0);
        assert_column(census, relation, set->index);
        if (relation->kind >= FORM_INTERSECTION && relation->kind <= FORM_SUBTRACTION && relation->args.count == 2 &&
            relation->kind != FORM_PRODUCT) {
            const Form *wider = form_column(e, form_part(relation, 0), set->index);
            enrol(census, wider);
            relate(census, set, wider);
        }
    }
}

static void assert_diagrams(Census *census) {
    Embedder *e = census->e;
    Map done = {0};
    FOR_EACH (first, &census->sets) {
        Forms group = {0};
        size_t bases = 0;
        FOR_EACH (set, &census->sets) {
            if (type_equal((*set)->type, (*first)->type) && map_add(e->arena, &done, *set) &&
                form_supply(e, *set) != SUPPLY_POINTS) {
                const bool is_base = (*set)->kind < FORM_UNION || (*set)->kind > FORM_DIFFERENCE;
                if (group.count < 2 * MOST_VENN_SETS - 2 && (!is_base || bases++ < MOST_VENN_SETS)) {
                    VEC_PUSH(e->arena, &group, *set);
                }
            }
        }
        if (group.count > 1) {
            assert_regions(e, group);
        }
    }
}

// Enrols the sets that a formula compares with enrolled ones. An injection carries sizes across, so it counts if either
// end is compared with a set of known size.
static void follow_inclusions(Census *census, size_t inclusions) {
    Embedder *e = census->e;
    for (size_t i = 0; i < inclusions; i++) {
        const Inclusion each = e->inclusions.items[i];
        const bool is_idle = each.whole->kind == FORM_FROM || each.whole->kind == FORM_SPACE ||
                             (each.whole->kind == FORM_CARRIER && !is_enrolled(census, each.whole));
        if (!is_idle && (is_enrolled(census, each.part) || is_enrolled(census, each.whole))) {
            enrol(census, each.part);
            enrol(census, each.whole);
        }
        if (is_enrolled(census, each.part) && is_enrolled(census, each.whole)) {
            relate(census, each.part, each.whole);
        }
    }
    for (size_t i = 0; i < e->injections.count; i++) {
        const Form *relation = e->injections.items[i];
        const Form *range = form_column(e, relation, 1);
        bool matters = type_few_members(e, range->type) || is_enrolled(census, range) ||
                       is_enrolled(census, form_column(e, relation, 0));
        for (size_t j = 0; j < inclusions; j++) {
            const Inclusion each = e->inclusions.items[j];
            matters |= (each.part == range && is_measured(e, each.whole)) ||
                       (each.whole == range && is_measured(e, each.part));
        }
        if (matters) {
            assert_column(census, relation, 1);
        }
    }
}

void assert_cardinality_axioms(Embedder *e) {
    Census census = {.e = e};
    const size_t inclusions = e->inclusions.count;
    FOR_EACH (tally, &e->tallies) {
        enrol(&census, tally->set);
    }
    size_t explained = 0;
    do {
        for (; explained < census.sets.count; explained++) {
            assert_origin(&census, census.sets.items[explained]);
        }
        follow_inclusions(&census, inclusions);
    } while (explained < census.sets.count);
    if (e->encoding.is_thorough) {
        assert_diagrams(&census);
    }
    const size_t tallies = e->tallies.count;
    for (size_t i = 0; i < tallies; i++) {
        const Tally tally = e->tallies.items[i];
        assert_small_sizes(e, tally);
        if (e->encoding.is_thorough && is_enrolled(&census, tally.set)) {
            assert_named(e, tally, named_values(&census, tally.set));
        }
    }
}
