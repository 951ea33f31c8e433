// Sets, relations and sequences as forms. A set is a description; the questions below turn it into formulas.
#pragma once

#include "embed/embedder.h"

// Making sets (sets.c). `type` is that of the members.
const Form *form_listed(Embedder *e, const Type *type, Smts guards, Forms members);
const Form *form_empty(Embedder *e, const Type *type);
const Form *form_range(Embedder *e, const Type *type, Smt low, Smt high);
const Form *form_from(Embedder *e, int64_t low);
const Form *form_carrier(Embedder *e, const Type *type);
const Form *form_graph(Embedder *e, const Type *type, const Form *domain, Smts formals, const Form *result);
const Form *form_union(Embedder *e, const Form *a, const Form *b);
const Form *form_intersection(Embedder *e, const Form *a, const Form *b);
const Form *form_difference(Embedder *e, const Form *a, const Form *b);
const Form *form_column(Embedder *e, const Form *relation, size_t side);
void form_know_column(Embedder *e, const Form *relation, size_t side, const Form *column); // a simpler one
const Form *form_restrict(Embedder *e, FormKind kind, const Form *relation, size_t side, const Form *set);
const Form *form_override(Embedder *e, const Form *old, const Form *new);
const Form *form_inverse(Embedder *e, const Form *relation);
const Form *form_identity(Embedder *e, const Form *set);
const Form *form_composition(Embedder *e, const Form *first, const Form *second);

// Whether a set evidently holds every form of its type.
bool form_is_everything(Embedder *e, const Form *set);

// How a set's members can be produced, from best to worst: listed one by one, by generators, or by filtering its type.
typedef enum { SUPPLY_POINTS, SUPPLY_GENERATORS, SUPPLY_BY_TYPE } Supply;
Supply form_supply(Embedder *e, const Form *set);

// Membership and inclusion (membership.c).
Smt form_member(Embedder *e, const Form *set, const Form *value);
Smt form_subset(Embedder *e, const Form *part, const Form *whole);
Smt form_same_set(Embedder *e, const Form *a, const Form *b);
Smt form_inhabited(Embedder *e, const Form *set);
Smt form_in_space(Embedder *e, const Form *space, const Form *set); // spaces.c

// The values { variables | guard @ element }. One without variables is a *point*.
typedef struct {
    Smts variables;
    Smt guard;
    const Form *element;
} Generator;

typedef VEC(Generator) Generators;

// Generators (generators.c). Adding one solves its guard for its variables where that is possible.
void generators_add(Embedder *e, Generators *list, Generator generator);
Generator generator_within(Embedder *e, Generator outer, Generator inner); // has the element of the inner
// Whether the guard keeps `variable` between two ends that mention none of the generator's variables.
bool generator_confines(Embedder *e, Generator generator, Smt variable, Smt *low, Smt *high);
bool generators_are_points(Generators list);
Generators generators_renamed(Embedder *e, Generators list);
Smt generators_inhabited(Embedder *e, Generators list);
Smt generators_contain(Embedder *e, Generators list, const Form *value);
Smt generators_agree(Embedder *e, Generators list); // they give one value at most

// One of the values if there are any, defined if there is exactly one. With `is_unique`, there are not two.
Partial generators_only(Embedder *e, Generators list, const Type *type, bool is_unique);

// The members of a set, perhaps with repeats (members.c).
Generators form_members(Embedder *e, const Form *set);

// Points if there are evidently no more than `longest`, and otherwise one generator.
Generators range_members(Embedder *e, Smt low, Smt high, int64_t longest);

// The members as points. In a bounded query this may assume that a run is short. False if there is no way.
bool form_points(Embedder *e, const Form *set, Generators *points);

// All forms of a type, valid or not.
Generators type_members(Embedder *e, const Type *type);

// How many those are, if they are few points. Otherwise 0.
size_t type_few_members(Embedder *e, const Type *type);

// Relations (relations.c). The partners are what the relation pairs with `value` in column `side`.
Generators form_partners(Embedder *e, const Form *relation, size_t side, const Form *value);
Partial form_apply(Embedder *e, const Form *relation, const Form *argument);
Smt form_functional(Embedder *e, const Form *relation);
Smt form_injective(Embedder *e, const Form *relation);

// The function that gives most results of a total function in a bounded query, or NULL.
const Form *form_default_part(const Form *function);

// Iteration (closure.c).
const Form *form_closure(Embedder *e, const Form *relation);
const Form *form_iterate(Embedder *e, const Form *relation, Smt count);

// Sizes (size.c). The size is defined where the set is finite, and is never negative.
Partial form_size(Embedder *e, const Form *set);
Smt form_finite(Embedder *e, const Form *set);
Partial form_extreme(Embedder *e, const Form *set, bool is_greatest);

// States what relates the unknown sizes to each other and to the members of their sets (cardinality.c).
void assert_cardinality_axioms(Embedder *e);

// Sequences (sequences.c).
const Form *form_sequence(Embedder *e, const Form *function, Smt length);
const Form *form_sequence_of(Embedder *e, const Type *pair_type, Forms items);
Smt form_length(Embedder *e, const Form *relation); // NULL unless it evidently is a sequence

// A FORM_SEQUENCE, defined where the relation is a sequence. The functions after this one take only such forms.
Partial form_as_sequence(Embedder *e, const Form *relation);
const Form *sequence_item(Embedder *e, const Form *sequence, Smt index);
const Form *sequence_slice(Embedder *e, const Form *sequence, Smt skipped, Smt length);
const Form *sequence_join(Embedder *e, const Form *first, const Form *second);
const Form *sequence_reverse(Embedder *e, const Form *sequence);
Smt sequence_occurs_at(Embedder *e, const Form *part, const Form *whole, Smt skipped);
Partial sequence_flatten(Embedder *e, const Form *sequence);
Partial form_squash(Embedder *e, const Form *function);
