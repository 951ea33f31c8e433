// Metamorphic tests: inputs for each call of a relation, whose real results the relation then judges.
#pragma once

#include "export/relations.h"
#include "verify/prove/relation.h"

// The relation's variables and calls at `witness`. Without `has_results`, only what is known before any call.
RelationInstance relation_instance(Reasoner *reasoner, const Relation *relation, const Witness *witness,
                                   bool has_results);

// Adds some tests at which `open` is true. The reasoner's topic is the relation's.
void add_metamorphic_tests(Reasoner *reasoner, const Relation *relation, const Term *open, RelationResult *outcome);
