// Makes terms. Operands must be well typed; the result's type is worked out from theirs.
#pragma once

#include "template/term.h"

// Any operator, atom or connective whose type follows from its operands, and a display that is not empty.
const Term *term_make(Terms *terms, Op op, const Term *const *args, size_t count);
const Term *term_unary(Terms *terms, Op op, const Term *operand);
const Term *term_binary(Terms *terms, Op op, const Term *left, const Term *right);

// `term` with other operands, of the same number and types.
const Term *term_rebuild(Terms *terms, const Term *term, const Term *const *args);

const Term *term_variable(Terms *terms, const char *name, const Type *type);
const Term *term_number(Terms *terms, Integer number);
const Term *term_element(Terms *terms, const Type *given, size_t index);
const Term *term_naturals(Terms *terms, Op naturals_or_positives);

// The tuples or bindings of `type` whose parts lie in `sets`.
const Term *term_record_set(Terms *terms, const Type *type, const Term *const *sets);

// The set of all values of a type, built with \power, \cross and comprehension from TERM_CARRIER leaves.
const Term *term_carrier(Terms *terms, const Type *type);

// `payload` is NULL for a constant.
const Term *term_branch(Terms *terms, const Type *free_type, size_t index, const Term *payload);

// TERM_TUPLE or TERM_BINDING, as `type` has it.
const Term *term_record(Terms *terms, const Type *type, const Term *const *parts);
const Term *term_select(Terms *terms, const Term *record, size_t index);

// TERM_SET or TERM_SEQUENCE, perhaps empty. `type` is that of the whole.
const Term *term_display(Terms *terms, Op op, const Type *type, const Term *const *members, size_t count);

// The equation between a given set and the display of its first `size` elements.
const Term *term_carrier_equation(Terms *terms, const Type *given, size_t size);

typedef struct {
    const Term *variable;
    const Term *set;
} Declared;

const Term *term_binder(Terms *terms, Op op, const Declared *declared, size_t count, const Term *constraint,
                        const Term *body);

const Term *term_truth(Terms *terms, bool truth);

// TERM_AND or TERM_OR of any number of operands: flattened, without repeats, and with true and false folded.
const Term *term_junction(Terms *terms, Op op, const Term *const *operands, size_t count);
const Term *term_and(Terms *terms, const Term *left, const Term *right);
const Term *term_or(Terms *terms, const Term *left, const Term *right);

// Negation without a double \lnot: = and \neq swap, as do \in and \notin, < and \geq, and > and \leq.
const Term *term_not(Terms *terms, const Term *predicate);

// The opposite of a predicate: true where it is false or undefined. Plain negation if it is total.
const Term *term_not_true(Terms *terms, const Term *predicate);
