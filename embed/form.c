// The table of forms, and what can be done with a value of any type: choosing, comparing and substituting.
#include <assert.h>
#include <string.h>

#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/hash.h"
#include "support/tunables.h"
#include "template/inhabited.h"

static uint64_t form_hash(const Form *form) {
    uint64_t hash = hash_mix(hash_mix(form->kind, form->index), form->term ? form->term->hash : 0);
    hash = hash_mix(hash, form->type ? form->type->hash : 0);
    FOR_EACH (leaf, &form->leaves) {
        hash = hash_mix(hash, (*leaf)->id);
    }
    FOR_EACH (arg, &form->args) {
        hash = hash_mix(hash, *arg ? (*arg)->id : 0);
    }
    return hash;
}

static bool same_pointers(const void *a, size_t a_count, const void *b, size_t b_count) {
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * sizeof(void *)) == 0);
}

static bool same_form(const void *first, const void *second) {
    const Form *a = first;
    const Form *b = second;
    return a->kind == b->kind && a->term == b->term && a->index == b->index && a->is_function == b->is_function &&
           a->is_disjoint == b->is_disjoint && a->is_finite == b->is_finite &&
           same_pointers(a->leaves.items, a->leaves.count, b->leaves.items, b->leaves.count) &&
           same_pointers(a->args.items, a->args.count, b->args.items, b->args.count) &&
           same_pointers(a->formals.items, a->formals.count, b->formals.items, b->formals.count) &&
           type_equal(a->type, b->type);
}

static const Form *copy_form(Embedder *e, const Form *prototype) {
    Form *form = arena_copy(e->arena, prototype, 1, sizeof *form);
    form->leaves =
        (Smts){arena_copy(e->arena, form->leaves.items, form->leaves.count, sizeof(Smt)), form->leaves.count, 0};
    form->args = (Forms){arena_copy(e->arena, form->args.items, form->args.count, sizeof form), form->args.count, 0};
    form->id = e->forms.count;
    form->is_literal = form->kind <= FORM_TAGGED;
    form->variables = (Smts){0};
    FOR_EACH (leaf, &form->leaves) {
        form->is_literal &= smt_is_number(*leaf);
        form->variables = smts_merge(e->f, form->variables, (*leaf)->variables);
    }
    for (size_t i = 0; i < form->args.count; i++) {
        const Form *arg = form_part(form, i);
        if (arg) {
            form->is_literal &= arg->is_literal;
            form->is_literal &= form->kind != FORM_TAGGED || integer_is(form_leaf(form)->constant, (int64_t)i);
            form->variables = smts_merge(e->f, form->variables, arg->variables);
        }
    }
    if (form->formals.count) {
        form->variables = smts_without(e->f, form->variables, form->formals);
    }
    return form;
}

const Form *form_intern(Embedder *e, const Form *prototype) {
    smt_table_spend(e->f, 1 + prototype->args.count);
    const void **slot = intern_slot(e->arena, &e->forms, prototype, form_hash(prototype), same_form);
    if (!*slot) {
        *slot = copy_form(e, prototype);
    }
    return *slot;
}

const Form *form_scalar(Embedder *e, Smt value) {
    return form_intern(e, &(Form){.kind = FORM_SCALAR, .leaves = {.items = &value, .count = 1}});
}

const Form *form_number(Embedder *e, int64_t number) {
    return form_scalar(e, smt_number(e->f, number));
}

const Form *form_record(Embedder *e, Forms parts) {
    return form_intern(e, &(Form){.kind = FORM_RECORD, .args = parts});
}

const Form *form_pair(Embedder *e, const Form *first, const Form *second) {
    return form_record(e, FORMS(first, second));
}

const Form *form_branch(Embedder *e, const Type *type, size_t index, const Form *payload) {
    assert(type->kind == TYPE_FREE && index < type->free->branches.count);
    if (type->free->is_enumeration) {
        return form_number(e, (int64_t)index);
    }
    const size_t count = type->free->branches.count;
    const Forms payloads = {.items = NEW_ARRAY(e->arena, const Form *, count), .count = count};
    payloads.items[index] = payload;
    Smt tag = smt_number(e->f, (int64_t)index);
    return form_intern(e, &(Form){.kind = FORM_TAGGED, .type = type, .leaves = LEAVES(tag), .args = payloads});
}

static const Form *tagged(Embedder *e, const Form *value) {
    return value->kind == FORM_TREE ? tree_unfold(e, value) : value;
}

Smt form_is_branch(Embedder *e, const Form *value, size_t index) {
    value = tagged(e, value);
    if (value->kind == FORM_TAGGED && value->type->free->branches.items[index].payload && !form_part(value, index)) {
        return e->f->no;
    }
    return smt_equal(e->f, form_leaf(value), smt_number(e->f, (int64_t)index));
}

const Form *form_payload(Embedder *e, const Form *value, size_t index) {
    const Form *payload = form_part(tagged(e, value), index);
    return payload ? payload : form_default(e, value->type->free->branches.items[index].payload);
}

// Whether the type has a value in which constructors of recursive types nest at most `depth` deep.
static bool ends_within(const Type *type, size_t depth) {
    if (type && type->kind == TYPE_FREE && type->free->is_recursive) {
        FOR_EACH (branch, &type->free->branches) {
            if (depth > 0 && ends_within(branch->payload, depth - 1)) {
                return true;
            }
        }
        return false;
    }
    for (size_t i = 0; type && i < type->count; i++) {
        if (!ends_within(type->parts[i], depth)) {
            return false;
        }
    }
    return true;
}

size_t free_type_ending(Embedder *e, const Type *type) {
    for (size_t depth = 0; depth <= TUNE_ENDING_DEPTH; depth++) {
        for (size_t i = 0; i < type->free->branches.count; i++) {
            const Type *payload = type->free->branches.items[i].payload;
            if (depth == 0 ? !payload : ends_within(payload, depth - 1)) {
                return i;
            }
        }
    }
    embedder_gap(e, string_format(e->arena, "the free type %s, which has no finite value,", type->name));
    longjmp(*e->f->escape, 1);
}

static const Form *simplest(Embedder *e, const Type *type) {
    if (type->kind == TYPE_SET) {
        return form_empty(e, type->element);
    }
    if (type->kind == TYPE_FREE) {
        const size_t ending = free_type_ending(e, type);
        const Type *payload = type->free->branches.items[ending].payload;
        return form_branch(e, type, ending, payload ? form_default(e, payload) : NULL);
    }
    if (type->kind == TYPE_GIVEN && e->encoding.is_exact) {
        return form_unknown(e, type, (Smts){0});
    }
    Forms parts = {0};
    for (size_t i = 0; i < type->count; i++) {
        VEC_PUSH(e->arena, &parts, form_default(e, type->parts[i]));
    }
    return type_is_record(type) ? form_record(e, parts) : form_number(e, 0);
}

const Form *form_default(Embedder *e, const Type *type) {
    TypeFacts *facts = embedder_type(e, type);
    if (!facts->simplest) {
        embedder_enter(e);
        facts->simplest = simplest(e, type);
        embedder_leave(e);
    }
    return facts->simplest;
}

const Form *form_if(Embedder *e, Smt condition, const Form *then, const Form *otherwise) {
    if (!then || !otherwise) {
        return then ? then : otherwise;
    }
    if (condition == e->f->yes || condition == e->f->no || then == otherwise) {
        return condition == e->f->no ? otherwise : then;
    }
    if (then->kind != otherwise->kind && then->kind < FORM_LISTED) {
        return form_if(e, condition, tagged(e, then), tagged(e, otherwise));
    }
    if (then->kind >= FORM_LISTED && (then->kind != FORM_HANDLE || otherwise->kind != FORM_HANDLE)) {
        return form_intern(e, &(Form){.kind = FORM_CHOICE,
                                      .type = then->type,
                                      .leaves = LEAVES(condition),
                                      .args = FORMS(then, otherwise),
                                      .is_function = then->is_function && otherwise->is_function});
    }
    Form merged = {.kind = then->kind, .type = then->type};
    if (then->leaves.count) {
        merged.leaves = smts_of(e->f, smt_if(e->f, condition, form_leaf(then), form_leaf(otherwise)));
    }
    for (size_t i = 0; i < then->args.count; i++) {
        VEC_PUSH(e->arena, &merged.args, form_if(e, condition, form_part(then, i), form_part(otherwise, i)));
    }
    return form_intern(e, &merged);
}

Partial partial_if(Embedder *e, Smt condition, Partial then, Partial otherwise) {
    const Form *form = form_if(e, condition, then.form, otherwise.form);
    return (Partial){form, smt_if(e->f, condition, then.defined, otherwise.defined)};
}

// Equal handles, or else the same constant, which the solver cannot know to imply that.
static Smt equal_trees(Embedder *e, const Form *a, const Form *b) {
    Smt same = smt_equal(e->f, form_leaf(a), form_leaf(b));
    Smts ways = smts_of(e->f, same);
    for (size_t i = 0; i < a->type->free->branches.count; i++) {
        if (!a->type->free->branches.items[i].payload) {
            Smt first = form_is_branch(e, a, i);
            VEC_PUSH(e->arena, &ways, smt_and(e->f, first, form_is_branch(e, b, i)));
        }
    }
    return a->variables.count || b->variables.count ? same : smt_any(e->f, ways);
}

static Smt equal_structures(Embedder *e, const Form *a, const Form *b) {
    Smts conditions = smts_of(e->f, a->leaves.count ? smt_equal(e->f, form_leaf(a), form_leaf(b)) : e->f->yes);
    for (size_t i = 0; i < a->args.count && VEC_LAST(&conditions) != e->f->no; i++) {
        if (form_part(a, i) && form_part(b, i)) {
            Smt matters =
                a->kind == FORM_TAGGED ? form_is_branch(e, smt_is_number(form_leaf(b)) ? b : a, i) : e->f->yes;
            Smt same = matters == e->f->no ? matters : form_equal(e, form_part(a, i), form_part(b, i));
            VEC_PUSH(e->arena, &conditions, smt_implies(e->f, matters, same));
        }
    }
    return smt_all(e->f, conditions);
}

Smt form_equal(Embedder *e, const Form *a, const Form *b) {
    if (a == b || (a->is_literal && b->is_literal)) {
        return a == b ? e->f->yes : e->f->no;
    }
    if (a->kind == FORM_SCALAR) {
        return smt_equal(e->f, form_leaf(a), form_leaf(b));
    }
    if (a->id > b->id) {
        return form_equal(e, b, a);
    }
    Smt same = memo_get(e, MEMO_EQUAL, a, b);
    if (!same) {
        if (a->kind >= FORM_LISTED) {
            same = form_same_set(e, a, b);
        } else if (a->kind == FORM_TREE && b->kind == FORM_TREE) {
            same = equal_trees(e, a, b);
        } else {
            same = equal_structures(e, tagged(e, a), tagged(e, b));
        }
        memo_put(e, MEMO_EQUAL, a, b, same);
    }
    return same;
}

// Formals are never free outside their form, so nothing replaces or captures them.
const Form *form_replace(Embedder *e, Replacement *replacement, const Form *form) {
    if (!form || !replacement_touches(replacement, form->variables)) {
        return form;
    }
    const Form *result = map_get(&replacement->memo, form);
    if (result) {
        return result;
    }
    Form changed = *form;
    changed.leaves = (Smts){0};
    changed.args = (Forms){0};
    FOR_EACH (leaf, &form->leaves) {
        VEC_PUSH(e->arena, &changed.leaves, smt_replace(e->f, replacement, *leaf));
    }
    if (form->kind == FORM_CHOICE && (form_leaf(&changed) == e->f->yes || form_leaf(&changed) == e->f->no)) {
        return form_replace(e, replacement, form_part(form, form_leaf(&changed) == e->f->no));
    }
    FOR_EACH (arg, &form->args) {
        VEC_PUSH(e->arena, &changed.args, form_replace(e, replacement, *arg));
    }
    result = form_intern(e, &changed);
    map_put(e->arena, &replacement->memo, form, result);
    return result;
}

static bool has_invalid_forms(Embedder *e, const Type *type, Map *seen) {
    if (type->kind == TYPE_GIVEN) {
        return e->encoding.is_exact ? embedder_may_be_empty(e, type) : embedder_carrier_size(e, type) != NULL;
    }
    if (type->kind == TYPE_SET) {
        return has_invalid_forms(e, type->element, seen);
    }
    const bool is_new = type->kind == TYPE_FREE && map_add(e->arena, seen, type->free);
    if (is_new && !type_is_inhabited(e->terms, type)) {
        return true;
    }
    for (size_t i = 0; is_new && i < type->free->branches.count; i++) {
        const Type *payload = type->free->branches.items[i].payload;
        if (payload &&
            (!term_is_carrier(terms_branch_domain(e->terms, type, i)) || has_invalid_forms(e, payload, seen))) {
            return true;
        }
    }
    for (size_t i = 0; i < type->count; i++) {
        if (has_invalid_forms(e, type->parts[i], seen)) {
            return true;
        }
    }
    return false;
}

bool type_always_valid(Embedder *e, const Type *type) {
    TypeFacts *facts = embedder_type(e, type);
    if (facts->validity_need == VALIDITY_UNSEEN) {
        facts->validity_need = has_invalid_forms(e, type, &(Map){0}) ? VALIDITY_TO_CHECK : VALIDITY_ALWAYS;
    }
    return facts->validity_need == VALIDITY_ALWAYS;
}

// A sort is never empty, so that of an empty set holds only invalid forms.
static Smt parameter_is_inhabited(Embedder *e, const Type *parameter) {
    TypeFacts *facts = embedder_type(e, parameter);
    if (!facts->is_inhabited) {
        facts->is_inhabited = smt_constant(e->f, SORT_BOOL, UNBOUNDED);
    }
    return facts->is_inhabited;
}

Smt form_valid(Embedder *e, const Type *type, const Form *value) {
    if (type_always_valid(e, type)) {
        return e->f->yes;
    }
    if (type->kind == TYPE_GIVEN && e->encoding.is_exact) {
        return parameter_is_inhabited(e, type);
    }
    if (type->kind == TYPE_FREE && type->free->is_recursive && type_is_void(e->terms, type)) {
        return e->f->no;
    }
    if (type->kind == TYPE_GIVEN) {
        Smt last = smt_offset(e->f, embedder_carrier_size(e, type), -1);
        return smt_between(e->f, smt_number(e->f, 0), form_leaf(value), last);
    }
    if (type->kind == TYPE_SET) {
        return form_subset(e, value, form_carrier(e, type->element));
    }
    if (value->kind == FORM_TREE) {
        return tree_valid(e, value);
    }
    Smts conditions = {0};
    for (size_t i = 0; i < value->args.count; i++) {
        const Form *part = form_part(value, i);
        if (value->kind == FORM_RECORD) {
            VEC_PUSH(e->arena, &conditions, form_valid(e, type->parts[i], part));
        } else if (part) {
            const Form *domain = compile_pointwise(e, terms_branch_domain(e->terms, type, i), NULL).form;
            Smt inside = form_member(e, domain, part);
            VEC_PUSH(e->arena, &conditions, smt_implies(e->f, form_is_branch(e, value, i), inside));
        }
    }
    return smt_all(e->f, conditions);
}
