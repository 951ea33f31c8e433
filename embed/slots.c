// The unknowns of a bounded query: values in which each set has a few slots.
//
// A slot is a point, or a run of consecutive keys that share a value. Wide slots also run over given sets, and their
// values may climb with the key. Where there are few possible members or keys, each has a slot of its own instead.
// Slots are used in order and their keys increase, so that a set has few representations.
#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/tunables.h"

typedef struct {
    Embedder *e;
    Smts *variables;
    Smts *conditions;
    unsigned nesting;   // of sets
    unsigned recursion; // of recursive free types
} SlotBuilder;

static const Form *build(SlotBuilder b, const Type *type, const Term *shape);

static Smt new_leaf(SlotBuilder b, Sort sort, SmtBounds bounds) {
    if (!b.variables || bounds.low == bounds.high) {
        return smt_constant(b.e->f, sort, bounds);
    }
    VEC_PUSH(b.e->arena, b.variables, smt_variable(b.e->f, sort, bounds));
    return VEC_LAST(b.variables);
}

static Smt new_flag(SlotBuilder b) {
    return new_leaf(b, SORT_BOOL, UNBOUNDED);
}

static void require(SlotBuilder b, Smt condition) {
    VEC_PUSH(b.e->arena, b.conditions, condition);
}

// Whether the type, its parts or its payloads are of this kind. A recursive free type counts as holding every kind.
static bool holds_kind(const Type *type, TypeKind kind) {
    if (type->kind == kind || (type->kind == TYPE_FREE && type->free->is_recursive)) {
        return true;
    }
    const size_t count = type->kind == TYPE_FREE ? type->free->branches.count : type->count;
    for (size_t i = 0; i < count; i++) {
        const Type *part = type->kind == TYPE_FREE ? type->free->branches.items[i].payload : type->parts[i];
        if (part && holds_kind(part, kind)) {
            return true;
        }
    }
    return false;
}

static bool is_scalar(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_GIVEN || type_is_enumeration(type);
}

static bool has_runs(SlotBuilder b, const Type *key) {
    const SlotKind kind = b.variables ? SLOTS_POINTS : b.e->encoding.kind;
    return (key->kind == TYPE_INTEGER && kind != SLOTS_POINTS) || (key->kind == TYPE_GIVEN && kind == SLOTS_WIDE);
}

static bool is_at_bottom(SlotBuilder b) {
    return b.recursion > b.e->encoding.slots || b.recursion >= TUNE_TREE_DEPTH;
}

// `b` is the builder for the set's members.
static size_t slot_count(SlotBuilder b, const SetShape *shape) {
    const size_t ceiling = b.nesting > 1 && b.e->encoding.is_lean        ? 1
                           : b.variables || b.nesting > 2 || b.recursion ? TUNE_DEEP_SLOTS
                           : b.nesting == 2                              ? TUNE_NESTED_SLOTS
                                                                         : SIZE_MAX;
    const size_t slots = b.e->encoding.slots < ceiling ? b.e->encoding.slots : ceiling;
    return is_at_bottom(b) ? 0 : shape->most < slots ? shape->most : slots;
}

static const Form *build_member(SlotBuilder b, const Type *type, const SetShape *shape) {
    if (!type_is_pair(type)) {
        return build(b, type, shape->elements);
    }
    const Form *key = build(b, type->parts[0], shape->source);
    return form_pair(b.e, key, build(b, type->parts[1], shape->target));
}

// The lexicographic order on scalars and records of them. NULL for other forms.
static Smt precedes(Embedder *e, const Form *a, const Form *b) {
    if (a->kind != FORM_RECORD) {
        return a->kind == FORM_SCALAR ? smt_less(e->f, form_leaf(a), form_leaf(b)) : NULL;
    }
    Smt order = e->f->no;
    for (size_t i = a->args.count; i > 0 && order; i--) {
        Smt here = precedes(e, form_part(a, i - 1), form_part(b, i - 1));
        order = here ? smt_or(e->f, here, smt_and(e->f, order, form_equal(e, form_part(a, i - 1), form_part(b, i - 1))))
                     : NULL;
    }
    return order;
}

static const Form *build_points(SlotBuilder b, const Type *type, const SetShape *shape) {
    Embedder *e = b.e;
    const bool is_function = shape->space.is_function;
    Form list = {.kind = FORM_LISTED, .type = type, .is_function = is_function, .is_disjoint = true};
    Forms keys = {0};
    for (size_t i = 0; i < slot_count(b, shape); i++) {
        Smt present = new_flag(b);
        const Form *member = build_member(b, type, shape);
        const Form *key = is_function ? form_part(member, 0) : member;
        Smt order = i ? precedes(e, keys.items[i - 1], key) : e->f->yes;
        require(b, smt_implies(e->f, present,
                               smt_and(e->f, i ? list.leaves.items[i - 1] : e->f->yes, order ? order : e->f->yes)));
        for (size_t j = 0; j < i && !order; j++) {
            require(b, smt_implies(e->f, present, smt_not(e->f, form_equal(e, keys.items[j], key))));
        }
        VEC_PUSH(e->arena, &keys, key);
        VEC_PUSH(e->arena, &list.leaves, present);
        VEC_PUSH(e->arena, &list.args, member);
    }
    // Lemmas about a bound value are also made where its conditions fail, so its flags may not depend on them.
    list.is_function &= !b.variables;
    list.is_disjoint &= !b.variables;
    return form_intern(e, &list);
}

// A slot for each of the points, which for a function are its keys.
static const Form *build_table(SlotBuilder b, const Type *type, const SetShape *shape, Generators points,
                               bool is_full) {
    Embedder *e = b.e;
    Form list = {.kind = FORM_LISTED, .type = type, .is_function = shape->space.is_function, .is_disjoint = true};
    const Form *result = NULL;
    for (size_t i = 0; i < points.count; i++) {
        const Form *key = points.items[i].element;
        if (list.is_function && !(result && e->encoding.is_lean && !is_scalar(type->parts[1]))) {
            result = build(b, type->parts[1], shape->target);
        }
        Smt repeats = is_full ? generators_contain(e, (Generators){.items = points.items, .count = i}, key) : e->f->no;
        Smt present = is_full ? smt_not(e->f, repeats) : new_flag(b);
        VEC_PUSH(e->arena, &list.leaves, smt_and(e->f, points.items[i].guard, present));
        VEC_PUSH(e->arena, &list.args, result ? form_pair(e, key, result) : key);
    }
    return form_intern(e, &list);
}

static Smt new_run_length(SlotBuilder b) {
    Smt length = new_leaf(b, SORT_INT, NOT_NEGATIVE);
    VEC_PUSH(b.e->arena, &b.e->run_lengths, length);
    return length;
}

// A range of keys from `low`, each paired with a value if `type` is that of pairs.
static const Form *build_run(SlotBuilder b, const Type *type, const Term *target, Smt low, Smt length) {
    Embedder *e = b.e;
    Smt high = smt_offset(e->f, smt_add(e->f, low, length), -1);
    if (!type_is_pair(type)) {
        return form_range(e, type, low, high);
    }
    const Form *keys = form_range(e, type->parts[0], low, high);
    const Form *value = build(b, type->parts[1], target);
    if (e->encoding.kind != SLOTS_WIDE || !has_runs(b, type->parts[1])) {
        return form_graph(e, type, keys, (Smts){0}, value);
    }
    Smt key = smt_variable(e->f, SORT_INT, UNBOUNDED);
    Smt climb = smt_when(e->f, new_flag(b), smt_subtract(e->f, key, low));
    return form_graph(e, type, keys, smts_of(e->f, key), form_scalar(e, smt_add(e->f, form_leaf(value), climb)));
}

// Runs in increasing order. Those of a sequence leave no gaps, and its length is returned in `end`.
static const Form *build_runs(SlotBuilder b, const Type *type, const SetShape *shape, Smt *end) {
    SmtTable *f = b.e->f;
    Form runs = {.kind = FORM_UNION, .type = type, .is_function = type_is_pair(type), .is_disjoint = true};
    Smt previous = NULL;
    *end = smt_number(f, 0);
    for (size_t i = 0; i < slot_count(b, shape); i++) {
        Smt low = shape->space.is_sequence ? smt_offset(f, *end, 1)
                                           : form_leaf(build(b, type_is_pair(type) ? type->parts[0] : type,
                                                             type_is_pair(type) ? shape->source : shape->elements));
        Smt length = new_run_length(b);
        if (previous) {
            Smt follows = smt_less(f, *end, low);
            follows = smt_and(f, follows, smt_less(f, smt_number(f, 0), previous));
            require(b, smt_implies(f, smt_less(f, smt_number(f, 0), length), follows));
        }
        VEC_PUSH(b.e->arena, &runs.args, build_run(b, type, shape->target, low, length));
        previous = length;
        *end = smt_offset(f, smt_add(f, low, length), -1);
    }
    return runs.args.count ? form_intern(b.e, &runs) : form_empty(b.e, type);
}

// A relation as functions with runs, in either direction. They may overlap.
static const Form *build_wide_relation(SlotBuilder b, const Type *type, const SetShape *shape) {
    Embedder *e = b.e;
    const Form *relation = form_empty(e, type);
    const Term *shapes[] = {shape->source, shape->target};
    for (size_t i = 0; i < 2 * slot_count(b, shape); i++) {
        const size_t side = has_runs(b, type->parts[i % 2]) ? i % 2 : 1 - i % 2;
        Smt low = form_leaf(build(b, type->parts[side], shapes[side]));
        const Type *oriented = type_pair(e->arena, type->parts[side], type->parts[1 - side]);
        const Form *run = build_run(b, oriented, shapes[1 - side], low, new_run_length(b));
        relation = form_union(e, relation, side ? form_inverse(e, run) : run);
    }
    return relation;
}

static const Form *build_sequence(SlotBuilder b, const Type *type, const SetShape *shape) {
    Embedder *e = b.e;
    Smt length = NULL;
    if (has_runs(b, type_integer())) {
        const Form *runs = build_runs(b, type, shape, &length);
        return form_sequence(e, runs, length);
    }
    const size_t slots = slot_count(b, shape);
    length = new_leaf(b, SORT_INT, (SmtBounds){0, (int64_t)slots});
    Smts guards = {0};
    Forms pairs = {0};
    for (int64_t index = 1; index <= (int64_t)slots; index++) {
        VEC_PUSH(e->arena, &guards, smt_at_most(e->f, smt_number(e->f, index), length));
        const Form *item = build(b, type->parts[1], shape->target);
        VEC_PUSH(e->arena, &pairs, form_pair(e, form_number(e, index), item));
    }
    return form_sequence(e, form_listed(e, type, guards, pairs), length);
}

static bool is_endless(const Term *set) {
    set = term_unfold(set);
    return set->op == TERM_NATURALS || set->op == TERM_POSITIVES;
}

// Whether a conjunct says that other sets make up all the naturals, as  used \cup free = \nat  does.
static bool needs_endless_set(const Embedder *e) {
    FOR_EACH (conjunct, &e->template->conjuncts) {
        const Term *term = conjunct->term;
        if (((term->op == TERM_EQUAL || term->op == TERM_SUBSET_EQUAL) && is_endless(term->args[0])) ||
            ((term->op == TERM_EQUAL || term->op == TERM_PARTITION) && is_endless(term->args[1]))) {
            return true;
        }
    }
    return false;
}

// The runs, and perhaps all numbers from some natural on.
static const Form *with_tail(SlotBuilder b, const Form *runs) {
    Smt low = new_leaf(b, SORT_INT, NOT_NEGATIVE);
    const Form *tail = form_intern(b.e, &(Form){.kind = FORM_FROM, .type = runs->type, .leaves = LEAVES(low)});
    return form_union(b.e, runs, form_if(b.e, new_flag(b), tail, form_empty(b.e, runs->type)));
}

static const Form *build_finite_set(SlotBuilder b, const Type *type, const SetShape *shape) {
    const bool is_function = shape->space.is_function;
    const Type *key = is_function ? type->parts[0] : type;
    const size_t few = type_few_members(b.e, key);
    const bool is_cheap = (!is_function || is_scalar(type->parts[1])) && shape->most > 1;
    if (few && (few <= 2 * slot_count(b, shape) || (is_cheap && few <= TUNE_OPTIONAL_TABLE_KEYS))) {
        return build_table(b, type, shape, type_members(b.e, key), false);
    }
    if (has_runs(b, key) && shape->most > 1) {
        const Form *runs = build_runs(b, type, shape, &(Smt){0});
        return type->kind == TYPE_INTEGER && !shape->space.is_finite && needs_endless_set(b.e) ? with_tail(b, runs)
                                                                                               : runs;
    }
    if (!is_function && type_is_pair(type) && b.e->encoding.kind == SLOTS_WIDE &&
        (has_runs(b, type->parts[0]) || has_runs(b, type->parts[1]))) {
        return build_wide_relation(b, type, shape);
    }
    return build_points(b, type, shape);
}

// Whether it is worth asking for the members of a total function's domain. That makes their given sets finite.
static bool may_be_few(Embedder *e, const Form *domain) {
    const Type *type = domain->type;
    if (type->kind == TYPE_SET && domain->kind == FORM_SPACE) {
        const size_t few = type_few_members(e, type->element);
        return few && few <= TUNE_SUBSET_KEYS &&
               (!holds_kind(type->element, TYPE_GIVEN) || embedder_is_tiny(e, type->element));
    }
    return !holds_kind(type, TYPE_SET) && (form_supply(e, domain) < SUPPLY_BY_TYPE || !holds_kind(type, TYPE_INTEGER));
}

// A table, or else a default with exceptions.
static const Form *build_total_function(SlotBuilder b, const Type *type, const SetShape *shape) {
    Embedder *e = b.e;
    const Form *domain = compile_pointwise(e, shape->source, NULL).form;
    if (may_be_few(e, domain)) {
        const Generators keys = form_members(e, domain);
        if (generators_are_points(keys) && keys.count <= TUNE_TABLE_KEYS) {
            return build_table(b, type, shape, keys, true);
        }
    }
    const Form *usual = build(b, type->parts[1], shape->target);
    const Form graph = {
        .kind = FORM_GRAPH, .type = type, .args = FORMS(domain, usual), .term = shape->source, .is_function = true};
    const Form *everywhere = form_intern(e, &graph);
    return form_override(e, everywhere, build_finite_set(b, type, shape));
}

static const Form *build_set(SlotBuilder b, const Type *type, const Term *shape) {
    const SetShape sets = shape_of_sets(b.e, shape);
    b.nesting++;
    if (sets.space.is_sequence) {
        return build_sequence(b, type, &sets);
    }
    return sets.space.is_total ? build_total_function(b, type, &sets) : build_finite_set(b, type, &sets);
}

// In a lean query, all values with this branch have one payload if it is large.
static const Form *build_payload(SlotBuilder b, const Type *type, size_t index) {
    Embedder *e = b.e;
    const Branch *branch = &type->free->branches.items[index];
    const Form *payload = b.variables ? NULL : memo_get(e, MEMO_DERIVED, branch, NULL);
    if (!payload) {
        const size_t forms = e->forms.count;
        payload = build(b, branch->payload, b.variables ? NULL : terms_branch_domain(e->terms, type, index));
        if (e->encoding.is_lean && !b.variables && !b.recursion && e->forms.count - forms > TUNE_LEAN_PAYLOAD_FORMS) {
            memo_put(e, MEMO_DERIVED, branch, NULL, payload);
        }
    }
    return payload;
}

// A value has only one branch, so branches with the same domain can share their unknowns.
static const Form *shared_payload(SlotBuilder b, const Type *type, Forms earlier, size_t index) {
    const Term *domain = terms_branch_domain(b.e->terms, type, index);
    for (size_t i = 0; i < index; i++) {
        if (earlier.items[i] && terms_branch_domain(b.e->terms, type, i) == domain) {
            return earlier.items[i];
        }
    }
    return build_payload(b, type, index);
}

// At the bottom of a recursive type, only the branches that end there. No type is TYPE_UNKNOWN, so a payload holds that
// kind just when it holds a recursive type.
static const Form *build_tagged(SlotBuilder b, const Type *type) {
    Embedder *e = b.e;
    const size_t count = type->free->branches.count;
    Smt tag = new_leaf(b, SORT_INT, (SmtBounds){0, (int64_t)count - 1});
    if (type->free->is_enumeration) {
        return form_scalar(e, tag);
    }
    b.recursion += type->free->is_recursive;
    const size_t ending = type->free->is_recursive && is_at_bottom(b) ? free_type_ending(e, type) : count;
    Forms payloads = {.items = NEW_ARRAY(e->arena, const Form *, count), .count = count};
    for (size_t i = 0; i < count; i++) {
        const Type *payload = type->free->branches.items[i].payload;
        if (payload && ending < count && i != ending && holds_kind(payload, TYPE_UNKNOWN)) {
            require(b, smt_not(e->f, smt_equal(e->f, tag, smt_number(e->f, (int64_t)i))));
        } else if (payload) {
            payloads.items[i] = shared_payload(b, type, payloads, i);
        }
    }
    return form_intern(e, &(Form){.kind = FORM_TAGGED, .type = type, .leaves = LEAVES(tag), .args = payloads});
}

static const Form *build(SlotBuilder b, const Type *type, const Term *shape) {
    Embedder *e = b.e;
    switch (type->kind) {
    case TYPE_INTEGER:
        return form_scalar(e, new_leaf(b, SORT_INT, shape_of_integers(e, shape)));
    case TYPE_GIVEN: {
        if (b.variables) {
            embedder_limit_carrier(e, type, false);
        }
        Smt size = embedder_carrier_size(e, type);
        const bool is_small = size && size->bounds.high < NO_BOUND;
        const SmtBounds declared = shape_of_elements(e, shape);
        const bool is_narrower = is_small && size->bounds.high <= declared.high;
        return form_scalar(e, new_leaf(b, SORT_INT, is_narrower ? (SmtBounds){0, size->bounds.high - 1} : declared));
    }
    case TYPE_FREE:
        return build_tagged(b, type);
    case TYPE_SET:
        return build_set(b, type->element, shape);
    default: {
        Forms parts = {0};
        for (size_t i = 0; i < type->count; i++) {
            VEC_PUSH(e->arena, &parts, build(b, type->parts[i], shape_of_part(e, shape, i)));
        }
        return form_record(e, parts);
    }
    }
}

const Form *slots_new(Embedder *e, const Type *type, const Term *shape, Smts *variables, Smts *conditions) {
    return build((SlotBuilder){.e = e, .variables = variables, .conditions = conditions}, type, shape);
}
