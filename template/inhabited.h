// Whether sets and types have members, as far as their form tells.
//
// A declared given set always has one. A generic parameter need not, and neither need a free type without a constant.
// So a variable may be dropped, or added, only where its type is evidently inhabited.
#pragma once

#include "template/term.h"

// Whether `set` is defined and has a member, whatever the values of its symbols and the sizes of the given sets.
bool set_is_inhabited(const Terms *terms, const Term *set);

// The same for all the values of a type.
bool type_is_inhabited(const Terms *terms, const Type *type);

// Whether a type evidently never has a value, as a recursive free type without a base case has none.
bool type_is_void(const Terms *terms, const Type *type);

// Whether `predicate` is a membership that says no more than that a total term has its type, which is inhabited.
bool membership_is_idle(const Terms *terms, const Term *predicate);
