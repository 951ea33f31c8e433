// Evaluates the terms of one template again and again, while its variables change.
//
// Each variable has a *slot*, which is its position in the template. A term is compiled once, and is worked out again
// only after a slot that it reads has changed. The constants are given at the start, so a term without variables is
// worked out once. Answers are those of the interpreter, whose operators the machine calls, and to which it hands
// whatever it does not compile. plan.h lists the solutions of conjuncts.
#pragma once

#include "zeval/evaluator.h"
#include "zeval/witness.h"

typedef struct Machine Machine;
typedef struct Compiled Compiled;

// `setting` gives the carriers, and a value for each constant of the template that has no definition. Its other values
// are ignored. Both must outlive the machine. No variable has a value yet.
Machine *machine_new(const Template *template, const Witness *setting, Terms *terms, Deadline deadline);
void machine_free(Machine *machine);

// For making values and limiting work. It has the constants bound, and no variable.
Evaluator *machine_evaluator(const Machine *machine);

// `value` must last as long as the slot holds it. Not while a plan runs.
void machine_set(Machine *machine, size_t slot, const Value *value);
const Value *machine_get(const Machine *machine, size_t slot);

// The same term gives the same result, which lasts as long as the machine. It names no element of a given set that the
// template does not name, or else a quantifier over that set may miss the element.
Compiled *machine_compile(Machine *machine, const Term *term);

// As value_of and belief_in, but they leave no cause.
const Value *machine_value(Machine *machine, Compiled *expression);
Belief machine_belief(Machine *machine, Compiled *predicate);
