// From terms to forms and formulas. A scope is a FORM_SCOPE, or NULL.
#pragma once

#include "embed/sets/sets.h"

// When a predicate is true, and when it is false. Otherwise it is undefined.
typedef struct {
    Smt holds;
    Smt fails;
} Polarities;

Partial compile_expression(Embedder *e, const Term *term, const Form *scope);   // expressions.c
Polarities compile_predicate(Embedder *e, const Term *term, const Form *scope); // predicates.c

// As the operand of a membership or an application, which looks only at the bindings of a comprehension that match.
Partial compile_pointwise(Embedder *e, const Term *term, const Form *scope);

// An operator on operands that are defined (operators.c).
Partial compile_operator(Embedder *e, const Term *term, Forms operands);

// The form of a variable of the template (variables.c).
Partial compile_variable(Embedder *e, const Term *symbol);

// Whether a proof may use the variable's definition, and a witness must.
bool variable_is_defined(const Embedder *e, const Variable *variable);

// The conjunct `symbol \in S` that best says what the variable is, or NULL.
const Conjunct *variable_declaration(const Embedder *e, const Variable *variable);

// The closed term that a conjunct equates the variable with, or NULL. A bounded query needs no slots for it.
const Term *variable_fixed_value(const Embedder *e, const Term *symbol);

// Scopes and binders (bindings.c).
const Form *scope_value(const Form *scope, const Term *variable);
const Form *scope_set(const Form *scope, const Term *variable);          // in which it is declared
const Form *scope_for(Embedder *e, const Form *scope, const Term *term); // only what the term mentions

// That `pattern`, in a binder's variables, has this value.
typedef struct {
    const Term *pattern;
    const Form *value;
} PatternMatch;

// The elements are scopes, and the guards say only that the variables lie in their declared sets.
typedef struct {
    Generators scopes;
    Smt defined; // the declared sets are
    Smt settled; // in each binding that is left out, one of the three below is false, and not just undefined
} Bindings;

// At least those bindings in which the match, if it has a pattern, and the constraint are true, and the body of an
// existential is true or that of a universal false.
Bindings binder_bindings(Embedder *e, const Term *binder, const Form *scope, PatternMatch wanted);

// Binders (binders.c).
Polarities compile_quantifier(Embedder *e, const Term *binder, const Form *scope);
Polarities compile_comprehension_member(Embedder *e, const Term *binder, const Form *scope, const Form *value);
Partial compile_comprehension(Embedder *e, const Term *binder, const Form *scope, bool is_whole);
Partial compile_description(Embedder *e, const Term *binder, const Form *scope);

// The members of a FORM_COMPREHENSION: at least those whose column `side`, or whose whole for WHOLE_MEMBER, is
// `value`, which may be NULL.
enum { WHOLE_MEMBER = 2 };
Generators comprehension_members(Embedder *e, const Form *comprehension, size_t side, const Form *value);
