// The types of Z. A Type is immutable, and two are the same when type_equal says so, wherever each was made.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/text.h"
#include "zparse/markup.h"

typedef enum {
    TYPE_INTEGER,
    TYPE_GIVEN,     // name, index: see type_formal
    TYPE_FREE,      // name, free
    TYPE_SET,       // element
    TYPE_TUPLE,     // count >= 2 parts
    TYPE_BINDING,   // count parts with their names, in strcmp order
    TYPE_PARAMETER, // name, index: a formal parameter, inside its generic paragraph only
    TYPE_UNKNOWN,   // index: the checker's own; none is left in a checked tree
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *payload; // NULL for a constant
} Branch;

// One for each free type, so its address is its identity.
typedef struct {
    VEC(Branch) branches;
    bool is_enumeration; // no branch has a payload
    bool is_recursive;   // a payload reaches this type, perhaps through others
} FreeType;

struct Type {
    TypeKind kind;
    uint64_t hash; // of the structure and names
    const char *name;
    const FreeType *free;
    const Type *element;
    size_t count;
    const Type *const *parts;
    const char *const *names;
    size_t index;
    uint32_t size;    // how many parts it has when written out in full, at most UINT32_MAX
    uint32_t depth;   // how deep they nest
    bool has_unknown; // a TYPE_UNKNOWN is among them
};

// The constructors copy their arrays, and keep the strings.
const Type *type_integer(void);
const Type *type_given(Arena *arena, const char *name);
const Type *type_free(Arena *arena, const char *name, const FreeType *free);
const Type *type_set(Arena *arena, const Type *element);
const Type *type_tuple(Arena *arena, const Type *const *parts, size_t count);
const Type *type_pair(Arena *arena, const Type *first, const Type *second);
const Type *type_parameter(Arena *arena, const char *name, size_t index);
const Type *type_unknown(Arena *arena, size_t index);

// A given set that stands for a generic parameter outside its paragraph. Unlike a declared one, it may be empty.
// Those of one name in different scopes are different types.
const Type *type_formal(Arena *arena, const char *name, size_t scope);

// Sorts the components by name. No name occurs twice.
const Type *type_binding(Arena *arena, const char *const *names, const Type *const *parts, size_t count);

static inline bool type_is_pair(const Type *type) {
    return type->kind == TYPE_TUPLE && type->count == 2;
}

static inline bool type_is_record(const Type *type) {
    return type->kind == TYPE_TUPLE || type->kind == TYPE_BINDING;
}

static inline bool type_is_formal(const Type *type) {
    return type->kind == TYPE_GIVEN && type->index > 0;
}

static inline bool type_is_enumeration(const Type *type) {
    return type->kind == TYPE_FREE && type->free->is_enumeration;
}

// NULL, the type of a predicate, equals only itself.
bool type_equal(const Type *a, const Type *b);

// The position of a binding's component, or `binding->count` if it has none of that name.
size_t type_component(const Type *binding, const char *name);

// Replaces each parameter with `actuals[index]`.
const Type *type_instantiate(Arena *arena, const Type *type, const Type *const *actuals);

// As a Z expression for the set of all its values.
void type_print(Text *out, const Type *type, Markup markup);
