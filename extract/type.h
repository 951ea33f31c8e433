// The types of C that can be extracted. Each exists once, so equal types are the same pointer. Qualifiers are gone,
// and an enumeration is the integer type that the compiler gives it.
#pragma once

#include "support/integer.h"
#include "support/map.h"
#include "support/text.h"

// A float or a double is *ordered*: it stands for its rank among the numbers of its type, with 0 for both zeros.
typedef enum { TYPE_VOID, TYPE_INTEGER, TYPE_ORDERED, TYPE_POINTER, TYPE_ARRAY, TYPE_STRUCT } TypeKind;

typedef struct {
    Integer low, high;
} Range;

typedef struct Type Type;

typedef struct {
    const char *name;
    const char *z_name;
    const Type *type;
} Field;

struct Type {
    TypeKind kind;
    const char *name; // of a number or a struct: what Z would like to call it
    unsigned bits;    // of a number; 1 for bool
    Range range;      // of a number
    const Type *element;
    size_t length; // of an array
    VEC(Field) fields;
    size_t scalars; // how many it holds in all
    bool holds_pointer;
};

typedef struct {
    Arena *arena;
    Map known;
} Types;

const Type *type_void(void);
const Type *type_integer(Types *types, unsigned bits, bool is_signed);
const Type *type_ordered(Types *types, unsigned bits);
const Type *type_pointer(Types *types, const Type *element);
const Type *type_array(Types *types, const Type *element, size_t length);

// The integer promotions, and the usual arithmetic conversions.
const Type *type_promoted(Types *types, const Type *type);
const Type *type_common(Types *types, const Type *a, const Type *b);

bool type_is_signed(const Type *type);
bool type_is_aggregate(const Type *type);

// The members of an array or a struct.
size_t type_member_count(const Type *type);
const Type *type_member(const Type *type, size_t index);

// The index of a field, or the number of fields if there is none of that name.
size_t type_field(const Type *type, const char *name);

// `value` is no NaN.
Integer type_rank(const Type *ordered, double value);

Integer power_of_two(Arena *arena, unsigned exponent);
