// Parts of a template, as templates of their own. Whatever proves an excerpt empty proves the whole empty. A witness
// of an excerpt is only a candidate for the whole, even with those of all the groups: they share the given sets' sizes.
#pragma once

#include "template/template.h"

// Some of the template's conjuncts, in its order, with the variables that they reach. A constant keeps its
// definition only together with the axioms that it was read from.
const Template *template_excerpt(const Template *template, const Conjuncts *conjuncts, Arena *arena);

// The same, with those axioms added for every constant that the conjuncts reach.
const Template *template_defined_excerpt(const Template *template, const Conjuncts *conjuncts, Arena *arena);

// The template's conjuncts whose terms are among these, in its order.
Conjuncts template_select(const Template *template, const TermList *terms, Arena *arena);

// Excerpts that together hold every conjunct, and share nothing but the constants that types mention and their
// definitions.
Templates template_groups(const Template *template, Arena *arena);

const Term *conjunction_of(const Conjuncts *conjuncts, Terms *terms);

// The variable that `x \in S` is about, or NULL for any other predicate.
const Term *declared_symbol(const Term *predicate);
