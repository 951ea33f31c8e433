// Lists the values of some variables that make some conjuncts true, given the values of all the others.
//
// A plan fixes the order once: test a conjunct, compute a variable from an equation, draw one from a set, or take each
// branch of a disjunction. What is left when none of these applies goes to the interpreter's search.
#pragma once

#include "machine/machine.h"

typedef struct Plan Plan;

// Every other variable of the conjuncts must have a value whenever the plan runs. It lasts as long as the machine.
Plan *plan_new(Machine *machine, const Variables *sought, const TermList *conjuncts);

typedef struct {
    size_t width;   // the most values to list for one choice
    size_t samples; // how many to try where there are more

    // Called for each solution, perhaps more than once, with a value for each sought variable. The machine's variables
    // have them too. Returns whether to stop. The values last until it returns, or if it stops, as long as the machine.
    bool (*visit)(void *context, const Value *const *values);
    void *context;
} Visitor;

typedef enum {
    PLAN_EXHAUSTED, // every solution was visited
    PLAN_STOPPED,   // by the visitor
    PLAN_PARTIAL,   // some may be missing: a choice was endless or too wide, or something could not be told
} PlanEnd;

// The sought variables get their earlier values back.
PlanEnd plan_run(Plan *plan, const Visitor *visitor);
