// Produces the members of a set, by one rule for each way to make one. Where there is no better way, they are those
// of all the forms of its type that pass the test of membership.
#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

static void add_point(Embedder *e, Generators *list, Smt guard, const Form *element) {
    generators_add(e, list, (Generator){.guard = guard, .element = element});
}

// Each combination of one value from each list, as a record.
static Generators combinations(Embedder *e, const Generators *lists, size_t count) {
    Generators partial = {0};
    add_point(e, &partial, e->f->yes, form_record(e, (Forms){0}));
    for (size_t i = 0; i < count; i++) {
        Generators longer = {0};
        FOR_EACH (start, &partial) {
            const Generators nexts = generators_renamed(e, lists[i]);
            FOR_EACH (next, &nexts) {
                Forms parts = start->element->args;
                VEC_PUSH(e->arena, &parts, next->element);
                Generator both = generator_within(e, *start, *next);
                both.element = form_record(e, parts);
                generators_add(e, &longer, both);
            }
        }
        partial = longer;
    }
    return partial;
}

size_t type_few_members(Embedder *e, const Type *type) {
    size_t count = type_is_record(type);
    if (type->kind == TYPE_GIVEN) {
        Smt size = embedder_carrier_size(e, type);
        count = size && size->bounds.high <= TUNE_LISTED_TYPE ? (size_t)size->bounds.high : 0;
    }
    for (size_t i = 0; i < type->count && count <= TUNE_LISTED_TYPE; i++) {
        count *= type_few_members(e, type->parts[i]);
    }
    for (size_t i = 0; type->kind == TYPE_FREE && !type->free->is_recursive && i < type->free->branches.count; i++) {
        const Type *payload = type->free->branches.items[i].payload;
        const size_t more = payload ? type_few_members(e, payload) : 1;
        if (more == 0) {
            return 0;
        }
        count += more;
    }
    return count <= TUNE_LISTED_TYPE ? count : 0;
}

// The values of a free type, whose payloads come from the constructors' domains or from the whole of their types.
static Generators branch_members(Embedder *e, const Type *type, bool are_valid) {
    Generators list = {0};
    for (size_t i = 0; i < type->free->branches.count; i++) {
        const Type *payload = type->free->branches.items[i].payload;
        if (!payload) {
            add_point(e, &list, e->f->yes, form_branch(e, type, i, NULL));
            continue;
        }
        const Term *domain = terms_branch_domain(e->terms, type, i);
        const Generators payloads =
            are_valid ? form_members(e, compile_pointwise(e, domain, NULL).form) : type_members(e, payload);
        FOR_EACH (each, &payloads) {
            generators_add(e, &list, (Generator){each->variables, each->guard, form_branch(e, type, i, each->element)});
        }
    }
    return list;
}

Generators range_members(Embedder *e, Smt low, Smt high, int64_t longest) {
    Generators list = {0};
    const int64_t last = smt_subtract(e->f, high, low)->bounds.high;
    for (int64_t i = 0; last < longest && i <= last; i++) {
        Smt member = smt_offset(e->f, low, i);
        add_point(e, &list, smt_at_most(e->f, member, high), form_scalar(e, member));
    }
    if (last >= longest) {
        Smt member = smt_variable(e->f, SORT_INT, UNBOUNDED);
        Smt inside = smt_between(e->f, low, member, high);
        generators_add(e, &list, (Generator){smts_of(e->f, member), inside, form_scalar(e, member)});
    }
    return list;
}

Generators type_members(Embedder *e, const Type *type) {
    if (type->kind == TYPE_GIVEN && !e->encoding.is_exact) {
        embedder_limit_carrier(e, type, false);
        return range_members(e, smt_number(e->f, 0), smt_offset(e->f, embedder_carrier_size(e, type), -1),
                             TUNE_LISTED_TYPE);
    }
    if (type->kind == TYPE_FREE && !type->free->is_recursive) {
        return branch_members(e, type, false);
    }
    if (type_few_members(e, type)) {
        Generators *lists = NEW_ARRAY(e->arena, Generators, type->count);
        for (size_t i = 0; i < type->count; i++) {
            lists[i] = type_members(e, type->parts[i]);
        }
        return combinations(e, lists, type->count);
    }
    Generator all = {0};
    all.element = form_arbitrary(e, type, &all.variables, &all.guard);
    Generators list = {0};
    generators_add(e, &list, all);
    return list;
}

// Those of `candidates` for which a part, or the whole for WHOLE_MEMBER, is in `set` or is not.
static Generators filtered(Embedder *e, Generators candidates, size_t side, const Form *set, bool is_member) {
    Generators list = {0};
    FOR_EACH (each, &candidates) {
        Smt inside = form_member(e, set, side == WHOLE_MEMBER ? each->element : form_part(each->element, side));
        Smt guard = smt_and(e->f, each->guard, is_member ? inside : smt_not(e->f, inside));
        generators_add(e, &list, (Generator){each->variables, guard, each->element});
    }
    return list;
}

static void limit_carriers(Embedder *e, const Type *type) {
    if (type->kind == TYPE_GIVEN) {
        embedder_limit_carrier(e, type, true);
    }
    for (size_t i = 0; i < type->count; i++) {
        limit_carriers(e, type->parts[i]);
    }
}

// All subsets of a few points. False if the space's base has too many.
static bool list_subsets(Embedder *e, const Form *space, Generators *subsets) {
    const Space *kind = space_of((Op)space->index);
    if (kind->is_sequence) {
        return false;
    }
    const Type *type = space->type->element;
    const Form *base = kind->is_arrow ? form_intern(e, &(Form){.kind = FORM_PRODUCT, .type = type, .args = space->args})
                                      : form_part(space, 0);
    if (!e->encoding.is_exact && form_supply(e, base) != SUPPLY_POINTS &&
        (kind->is_arrow || base->kind == FORM_CARRIER)) {
        limit_carriers(e, type);
    }
    const Generators points = form_members(e, base);
    if (!generators_are_points(points) ||
        points.count > (e->encoding.is_exact ? TUNE_EXACT_SUBSET_POINTS : TUNE_SUBSET_POINTS)) {
        return false;
    }
    for (size_t chosen = 0; chosen < (size_t)1 << points.count; chosen++) {
        Smts guards = {0};
        Forms members = {0};
        for (size_t i = 0; i < points.count; i++) {
            if (chosen >> i & 1) {
                VEC_PUSH(e->arena, &guards, points.items[i].guard);
                VEC_PUSH(e->arena, &members, points.items[i].element);
            }
        }
        add_point(e, subsets, smt_all(e->f, guards), form_listed(e, type, (Smts){0}, members));
    }
    return true;
}

// The pairs of a relation whose column `side` is among `keys`.
static Generators pairs_from(Embedder *e, const Form *relation, size_t side, Generators keys) {
    Generators list = {0};
    FOR_EACH (key, &keys) {
        const Generators partners = form_partners(e, relation, side, key->element);
        FOR_EACH (partner, &partners) {
            Generator both = generator_within(e, *key, *partner);
            both.element =
                side ? form_pair(e, partner->element, key->element) : form_pair(e, key->element, partner->element);
            generators_add(e, &list, both);
        }
    }
    return list;
}

// Joins the pairs of the better supplied relation with their partners in the other.
static Generators composition_members(Embedder *e, const Form *set) {
    const size_t leader =
        form_supply(e, form_part(set, 0)) == SUPPLY_BY_TYPE && form_supply(e, form_part(set, 1)) < SUPPLY_BY_TYPE;
    const Generators pairs = form_members(e, form_part(set, leader));
    Generators list = {0};
    FOR_EACH (pair, &pairs) {
        const Form *end = form_part(pair->element, leader);
        const Generators partners =
            form_partners(e, form_part(set, 1 - leader), leader, form_part(pair->element, 1 - leader));
        FOR_EACH (partner, &partners) {
            Generator both = generator_within(e, *pair, *partner);
            both.element = leader ? form_pair(e, partner->element, end) : form_pair(e, end, partner->element);
            generators_add(e, &list, both);
        }
    }
    return list;
}

// For the kinds of set that have a member, or a set of them, for each member of their operand.
static Generators mapped(Embedder *e, const Form *set) {
    const Generators sources = form_members(e, form_part(set, 0));
    Generators list = {0};
    FOR_EACH (source, &sources) {
        Generator each = *source;
        if (set->kind == FORM_BIG_UNION) {
            const Generators members = form_members(e, each.element);
            FOR_EACH (member, &members) {
                generators_add(e, &list, generator_within(e, each, *member));
            }
            continue;
        }
        if (set->kind == FORM_COLUMN) {
            each.element = form_part(each.element, set->index);
        } else if (set->kind == FORM_INVERSE) {
            each.element = form_pair(e, form_part(each.element, 1), form_part(each.element, 0));
        } else {
            each.element = form_pair(e, each.element, each.element);
        }
        generators_add(e, &list, each);
    }
    return list;
}

// For the kinds of set that have all the members of some operands.
static Generators gathered(Embedder *e, const Form *set) {
    Generators list = {0};
    for (size_t i = set->kind == FORM_OVERRIDE; i < set->args.count; i++) {
        Smt taken = set->kind != FORM_CHOICE ? e->f->yes : i == 0 ? form_leaf(set) : smt_not(e->f, form_leaf(set));
        const Generators members = form_members(e, form_part(set, i));
        FOR_EACH (each, &members) {
            generators_add(e, &list, generator_within(e, (Generator){.guard = taken}, *each));
        }
    }
    return list;
}

static Generators by_type(Embedder *e, const Form *set) {
    return filtered(e, type_members(e, set->type), WHOLE_MEMBER, set, true);
}

static Generators members_by_rule(Embedder *e, const Form *set) {
    Generators list = {0};
    switch (set->kind) {
    case FORM_LISTED:
        for (size_t i = 0; i < set->args.count; i++) {
            add_point(e, &list, set->leaves.items[i], form_part(set, i));
        }
        return list;
    case FORM_RANGE:
        return range_members(e, form_leaf(set), set->leaves.items[1], TUNE_LISTED_RANGE);
    case FORM_CARRIER:
        return set->type->kind == TYPE_FREE && !set->type->free->is_recursive ? branch_members(e, set->type, true)
                                                                              : by_type(e, set);
    case FORM_GRAPH:
        return pairs_from(e, set, 0, form_members(e, form_part(set, 0)));
    case FORM_SEQUENCE:
    case FORM_CHOICE:
    case FORM_UNION:
    case FORM_OVERRIDE:
        return gathered(e, set);
    case FORM_INTERSECTION:
    case FORM_DIFFERENCE:
        return filtered(e, form_members(e, form_part(set, 0)), WHOLE_MEMBER, form_part(set, 1),
                        set->kind == FORM_INTERSECTION);
    case FORM_PRODUCT: {
        Generators *lists = NEW_ARRAY(e->arena, Generators, set->args.count);
        for (size_t i = 0; i < set->args.count; i++) {
            lists[i] = form_members(e, form_part(set, i));
        }
        return combinations(e, lists, set->args.count);
    }
    case FORM_SPACE:
        return list_subsets(e, set, &list) ? filtered(e, list, WHOLE_MEMBER, set, true) : by_type(e, set);
    case FORM_BIG_INTERSECTION:
        // One of the sets is there, unless the whole type is.
        if (!e->encoding.is_exact) {
            embedder_lemma(e, form_inhabited(e, form_part(set, 0)));
            const Form all = {.kind = FORM_BIG_UNION, .type = set->type, .args = set->args};
            return filtered(e, mapped(e, &all), WHOLE_MEMBER, set, true);
        }
        return by_type(e, set);
    case FORM_BIG_UNION:
    case FORM_COLUMN:
    case FORM_INVERSE:
    case FORM_IDENTITY:
        return mapped(e, set);
    case FORM_RESTRICTION:
    case FORM_SUBTRACTION:
        if (set->kind == FORM_RESTRICTION && form_supply(e, form_part(set, 1)) < form_supply(e, form_part(set, 0))) {
            return pairs_from(e, form_part(set, 0), set->index, form_members(e, form_part(set, 1)));
        }
        return filtered(e, form_members(e, form_part(set, 0)), set->index, form_part(set, 1),
                        set->kind == FORM_RESTRICTION);
    case FORM_COMPOSITION:
        return composition_members(e, set);
    case FORM_COMPREHENSION:
        return comprehension_members(e, set, WHOLE_MEMBER, NULL);
    default:
        return by_type(e, set);
    }
}

// Points are kept. Other generators are made afresh, for the sake of new variables.
Generators form_members(Embedder *e, const Form *set) {
    const Generators *known = memo_get(e, MEMO_POINTS, set, NULL);
    if (known) {
        return *known;
    }
    embedder_enter(e);
    Generators list = members_by_rule(e, set);
    embedder_leave(e);
    list.capacity = 0;
    if (generators_are_points(list)) {
        memo_put(e, MEMO_POINTS, set, NULL, arena_copy(e->arena, &list, 1, sizeof list));
    }
    return list;
}

// Adds the points of a generator that runs between two ends. A bounded query assumes that they are close.
static bool add_run_points(Embedder *e, Generator run, Generators *points) {
    if (run.variables.count == 0) {
        VEC_PUSH(e->arena, points, run);
        return points->count <= TUNE_FORCED_POINTS;
    }
    Smt variable = NULL;
    Smt low = NULL;
    Smt high = NULL;
    for (size_t i = 0; i < run.variables.count && !variable; i++) {
        variable = generator_confines(e, run, run.variables.items[i], &low, &high) ? run.variables.items[i] : NULL;
    }
    if (!variable) {
        return false;
    }
    Smt span = smt_subtract(e->f, high, low);
    int64_t last = span->bounds.high;
    if (last >= TUNE_FORCED_RANGE) {
        if (e->encoding.is_exact || span->bounds.low >= TUNE_FORCED_RANGE) {
            return false;
        }
        last = 2 * (int64_t)e->encoding.slots + 1;
        Smt is_short = smt_at_most(e->f, variable, smt_offset(e->f, low, last));
        embedder_lemma(e, smt_implies(e->f, run.guard, is_short));
    }
    for (int64_t i = 0; i <= last; i++) {
        Smt here = smt_equal(e->f, variable, smt_offset(e->f, low, i));
        Generators rest = {0};
        generators_add(e, &rest, (Generator){run.variables, smt_and(e->f, here, run.guard), run.element});
        FOR_EACH (each, &rest) {
            if (!add_run_points(e, *each, points)) {
                return false;
            }
        }
    }
    return true;
}

bool form_points(Embedder *e, const Form *set, Generators *points) {
    Generators list = form_members(e, set);
    list = generators_are_points(list) || !type_few_members(e, set->type) ? list : by_type(e, set);
    *points = (Generators){0};
    FOR_EACH (each, &list) {
        if (!add_run_points(e, *each, points)) {
            return false;
        }
    }
    return true;
}
