// Random well-typed terms over every operator, on a few small types. The same seed gives the same terms.
#pragma once

#include "tests/fixture/schemas.h"
#include "zeval/evaluate.h"

// A way to declare a variable, with the values that brute force tries for it. Some lie outside the shape.
typedef struct {
    const Term *shape;
    VEC(Bound) samples;
} Kind;

// Made once, and then only read.
typedef struct {
    Theory *theory;
    VEC(Kind) kinds;
    VEC(const Type *) types; // for operands whose type is free to choose
} World;

World world_new(Arena *arena);

typedef struct {
    const World *world;
    Terms *terms;
    uint64_t state;
    TermList scope;
    size_t bound; // how many variables were bound so far
} Generator;

// From 0 to `limit` - 1.
size_t random_below(Generator *generator, size_t limit);

// Over the variables in scope.
const Term *random_predicate(Generator *generator, size_t depth);
const Term *random_expression(Generator *generator, const Type *type, size_t depth);
