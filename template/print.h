// Terms as Z text, on one line, which reads back as the same term.
//
// The exception is TERM_NOT_TRUE, which Z cannot say. It prints as \lnot, of its operand and of what that
// evidently needs to have a value.
#pragma once

#include "template/theory.h"

// A name for one element of a given set, such as that of the constant whose value it is.
typedef struct {
    const Type *type;
    size_t index;
    const char *name;
} ElementName;

typedef VEC(ElementName) ElementNames;

typedef struct {
    const Theory *theory; // names the elements; without one they are called after their type
    Markup markup;
    ElementNames elements; // these take precedence
    bool shows_types;      // writes the parameters of \emptyset and of generic constants, which context may not fix
} Notation;

// The canonical name of an element.
const char *notation_element_name(const Notation *notation, const Type *given, size_t index, Arena *arena);

const char *term_string(Arena *arena, const Term *term, const Notation *notation);

// The toolkit's name for an operator, as in "_ \cup _", or NULL if it has none.
const char *op_name(Op op);
