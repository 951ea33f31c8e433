// The constants and axioms of a theory, and which of them matter to a template. For this layer only.
#pragma once

#include "template/theory.h"

typedef struct Axioms Axioms;

Axioms *axioms_new(Terms *terms);

// Adds constants, and the conjuncts of a marked predicate.
void axioms_add(Theory *theory, const Variables *constants, const Term *predicate);

// The same for an instance of a generic box.
void axioms_add_instance(Theory *theory, const Variables *constants, const Term *predicate);

// Notes the declared set of a constructor's payload.
void axioms_note_domain(Axioms *axioms, const Term *domain);

// Reads definitions off the axioms added since the last call, and indexes them.
void axioms_settle(Axioms *axioms);

// Whether an instance of a generic constant gets its value from an axiom outside its box, as in c[\nat] = 1.
bool axioms_pin_instance(const Axioms *axioms, const Term *instance);

void axioms_isolate(Axioms *axioms, const Conjuncts *inconsistent);

const Template *axioms_template(const Axioms *axioms);

// The constants and axioms that a witness of `template` must be checked against, in their order. It then extends to a
// model of all the axioms, if they have one, provided that it is finite only in given sets whose extents it reaches.
Template axioms_relevant(const Axioms *axioms, const Template *template, Arena *arena);
