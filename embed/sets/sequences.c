// Sequences. The result of each operator is a length and a formula for the item at an index.
#include <assert.h>

#include "embed/sets/sets.h"
#include "embed/unknowns.h"

const Form *form_sequence(Embedder *e, const Form *function, Smt length) {
    return form_intern(e, &(Form){.kind = FORM_SEQUENCE,
                                  .type = function->type,
                                  .leaves = LEAVES(length),
                                  .args = FORMS(function),
                                  .is_function = true});
}

const Form *form_sequence_of(Embedder *e, const Type *pair_type, Forms items) {
    Forms pairs = {0};
    FOR_EACH (item, &items) {
        VEC_PUSH(e->arena, &pairs, form_pair(e, form_number(e, (int64_t)pairs.count + 1), *item));
    }
    return form_sequence(e, form_listed(e, pair_type, (Smts){0}, pairs), smt_number(e->f, (int64_t)items.count));
}

// `length` is never negative.
static const Form *tabulate(Embedder *e, const Type *pair_type, Smt length, Smt index, const Form *item) {
    const Form *indices = form_range(e, type_integer(), smt_number(e->f, 1), length);
    return form_sequence(e, form_graph(e, pair_type, indices, smts_of(e->f, index), item), length);
}

static Smt new_index(Embedder *e) {
    return smt_variable(e->f, SORT_INT, UNBOUNDED);
}

Smt form_length(Embedder *e, const Form *relation) {
    if (relation->kind == FORM_CHOICE) {
        Smt then = form_length(e, form_part(relation, 0));
        Smt otherwise = then ? form_length(e, form_part(relation, 1)) : NULL;
        return otherwise ? smt_if(e->f, form_leaf(relation), then, otherwise) : NULL;
    }
    if (relation->kind == FORM_LISTED && relation->args.count == 0 && type_is_pair(relation->type) &&
        relation->type->parts[0]->kind == TYPE_INTEGER) {
        return smt_number(e->f, 0);
    }
    return relation->kind == FORM_SEQUENCE ? form_leaf(relation) : NULL;
}

const Form *sequence_item(Embedder *e, const Form *sequence, Smt index) {
    return form_apply(e, sequence, form_scalar(e, index)).form;
}

Partial form_as_sequence(Embedder *e, const Form *relation) {
    SmtTable *f = e->f;
    Smt length = form_length(e, relation);
    if (length) {
        return (Partial){relation->kind == FORM_SEQUENCE ? relation : form_sequence(e, relation, length), f->yes};
    }
    if (relation->kind == FORM_HANDLE) {
        return handle_as_sequence(e, relation);
    }
    static const char key = 0;
    const Partial *known = memo_get(e, MEMO_DERIVED, relation, &key);
    if (known) {
        return *known;
    }
    const Form *domain = form_column(e, relation, 0);
    const Partial size = form_size(e, domain);
    length = form_leaf(size.form);
    Smt is_function = form_functional(e, relation);
    Smt has_no_gap = form_equal(e, domain, form_range(e, type_integer(), smt_number(f, 1), length));
    Smt index = new_index(e);
    const Form *sequence = tabulate(e, relation->type, length, index, sequence_item(e, relation, index));
    return memo_put_partial(e, MEMO_DERIVED, relation, &key,
                            (Partial){sequence, smt_all(f, LEAVES(size.defined, is_function, has_no_gap))});
}

// The same operation on the same operands gives the same form, although it binds a new index.
static const Form *recall(Embedder *e, const Form *sequence, const Form *operands) {
    return memo_get(e, MEMO_DERIVED, sequence, operands);
}

static const Form *remember(Embedder *e, const Form *sequence, const Form *operands, const Form *result) {
    memo_put(e, MEMO_DERIVED, sequence, operands, result);
    return result;
}

const Form *sequence_slice(Embedder *e, const Form *sequence, Smt skipped, Smt length) {
    const Form *start = form_scalar(e, skipped);
    const Form *operands = form_pair(e, start, form_scalar(e, length));
    if (recall(e, sequence, operands)) {
        return recall(e, sequence, operands);
    }
    Smt index = new_index(e);
    const Form *item = sequence_item(e, sequence, smt_add(e->f, index, skipped));
    return remember(e, sequence, operands, tabulate(e, sequence->type, smt_at_least_zero(e->f, length), index, item));
}

const Form *sequence_join(Embedder *e, const Form *first, const Form *second) {
    assert(first->kind == FORM_SEQUENCE && second->kind == FORM_SEQUENCE);
    SmtTable *f = e->f;
    if (form_leaf(first)->bounds.high == 0 || form_leaf(second)->bounds.high == 0) {
        return form_leaf(first)->bounds.high == 0 ? second : first;
    }
    if (recall(e, first, second)) {
        return recall(e, first, second);
    }
    Smt index = new_index(e);
    const Form *early = sequence_item(e, first, index);
    const Form *late = sequence_item(e, second, smt_subtract(f, index, form_leaf(first)));
    const Form *item = form_if(e, smt_at_most(f, index, form_leaf(first)), early, late);
    const Form *both = tabulate(e, first->type, smt_add(f, form_leaf(first), form_leaf(second)), index, item);
    // \ran (s \cat t) = \ran s \cup \ran t
    const Form *early_items = form_column(e, first, 1);
    form_know_column(e, both, 1, form_union(e, early_items, form_column(e, second, 1)));
    return remember(e, first, second, both);
}

const Form *sequence_reverse(Embedder *e, const Form *sequence) {
    assert(sequence->kind == FORM_SEQUENCE);
    if (recall(e, sequence, NULL)) {
        return recall(e, sequence, NULL);
    }
    Smt index = new_index(e);
    Smt mirrored = smt_offset(e->f, smt_subtract(e->f, form_leaf(sequence), index), 1);
    const Form *reversed =
        tabulate(e, sequence->type, form_leaf(sequence), index, sequence_item(e, sequence, mirrored));
    form_know_column(e, reversed, 1, form_column(e, sequence, 1));
    return remember(e, sequence, NULL, reversed);
}

Smt sequence_occurs_at(Embedder *e, const Form *part, const Form *whole, Smt skipped) {
    SmtTable *f = e->f;
    Smt fits = smt_between(f, smt_number(f, 0), skipped, smt_subtract(f, form_leaf(whole), form_leaf(part)));
    return smt_and(f, fits, form_equal(e, part, sequence_slice(e, whole, skipped, form_leaf(part))));
}

static const Form *unknown_sequence(Embedder *e, const Type *pair_type, Smt length, Smts parameters) {
    Smt index = new_index(e);
    const Smts arguments = smts_join(e->f, parameters, smts_of(e->f, index));
    return tabulate(e, pair_type, length, index, form_unknown(e, pair_type->parts[1], arguments));
}

Partial sequence_flatten(Embedder *e, const Form *sequence) {
    const Type *pair_type = sequence->type->parts[1]->element;
    const Form *nothing = form_sequence_of(e, pair_type, (Forms){0});
    Generators indices;
    if (!form_points(e, form_column(e, sequence, 0), &indices)) {
        embedder_gap(e, "\\dcat of a sequence of unknown length");
        Smt length = smt_unknown(e, SORT_INT, NOT_NEGATIVE, sequence->variables);
        const Form *flat = unknown_sequence(e, pair_type, length, sequence->variables);
        return (Partial){flat, smt_unknown(e, SORT_BOOL, UNBOUNDED, sequence->variables)};
    }
    Partial flat = {nothing, e->f->yes};
    FOR_EACH (index, &indices) {
        const Form *item = sequence_item(e, sequence, form_leaf(index->element));
        const Partial next = form_as_sequence(e, item);
        const Form *added = form_as_sequence(e, form_if(e, index->guard, next.form, nothing)).form;
        flat.form = sequence_join(e, flat.form, added);
        flat.defined = smt_and(e->f, flat.defined, smt_implies(e->f, index->guard, next.defined));
    }
    return flat;
}

// The item at an index is the one whose key has that many keys at or below it.
static const Form *squash_points(Embedder *e, const Form *function, Generators keys) {
    SmtTable *f = e->f;
    Smts ones = {0};
    for (size_t i = 0; i < keys.count; i++) {
        Smt repeats = generators_contain(e, (Generators){.items = keys.items, .count = i}, keys.items[i].element);
        VEC_PUSH(e->arena, &ones, smt_and(f, keys.items[i].guard, smt_not(f, repeats)));
    }
    Smt index = new_index(e);
    const Form *item = NULL;
    FOR_EACH (key, &keys) {
        Smts below = {0};
        for (size_t i = 0; i < keys.count; i++) {
            Smt counts =
                smt_and(f, ones.items[i], smt_at_most(f, form_leaf(keys.items[i].element), form_leaf(key->element)));
            VEC_PUSH(e->arena, &below, smt_when(f, counts, smt_number(f, 1)));
        }
        Smt is_here = smt_and(f, key->guard, smt_equal(f, index, smt_total(f, below)));
        item = form_if(e, is_here, form_apply(e, function, key->element).form, item);
    }
    FOR_EACH (one, &ones) {
        *one = smt_when(f, *one, smt_number(f, 1));
    }
    return tabulate(e, function->type, smt_total(f, ones), index,
                    item ? item : form_default(e, function->type->parts[1]));
}

// The keys, in order, are an unknown increasing sequence whose range is the domain.
static const Form *squash_by_lemmas(Embedder *e, const Form *function, const Form *domain) {
    SmtTable *f = e->f;
    const Partial size = form_size(e, domain);
    Smt length = form_leaf(size.form);
    const Form *keys = unknown_sequence(e, type_pair(e->arena, domain->type, domain->type), length, domain->variables);
    embedder_lemma(e, smt_implies(f, size.defined, form_equal(e, form_column(e, keys, 1), domain)));
    Smt index = new_index(e);
    Smt later = new_index(e);
    const Form *key = sequence_item(e, keys, index);
    Smt is_first = smt_at_most(f, smt_number(f, 1), index);
    Smt in_order = smt_and(f, is_first, smt_between(f, smt_offset(f, index, 1), later, length));
    Smt increases = smt_less(f, form_leaf(key), form_leaf(sequence_item(e, keys, later)));
    embedder_lemma(e, smt_implies(f, smt_and(f, size.defined, in_order), increases));
    return tabulate(e, function->type, length, index, form_apply(e, function, key).form);
}

Partial form_squash(Embedder *e, const Form *function) {
    static const char key = 0;
    const Partial *known = memo_get(e, MEMO_DERIVED, function, &key);
    if (known) {
        return *known;
    }
    const Form *domain = form_column(e, function, 0);
    Generators keys;
    const Form *sequence =
        form_points(e, domain, &keys) ? squash_points(e, function, keys) : squash_by_lemmas(e, function, domain);
    Smt is_function = form_functional(e, function);
    Smt defined = smt_and(e->f, is_function, form_finite(e, domain));
    if (defined == e->f->yes) {
        form_know_column(e, sequence, 1, form_column(e, function, 1));
    }
    return memo_put_partial(e, MEMO_DERIVED, function, &key, (Partial){sequence, defined});
}
