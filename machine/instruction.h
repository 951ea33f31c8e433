// A plan is a tree of instructions. Each is chosen when a run first gets there. For this layer only.
#pragma once

#include "machine/plan.h"
#include "machine/state.h"

typedef enum {
    DO_UNPLANNED,
    DO_VISIT,
    DO_TEST,    // go on if all of `terms` are true
    DO_COMPUTE, // give `target` the value of `terms[0]`
    DO_DRAW,    // give `target` each member of the smallest of `terms`, or search if none is small
    DO_BRANCH,  // go on with each of `next`
    DO_SEARCH,  // the interpreter finds the values of `unknown`
} Action;

typedef struct Instruction {
    // What is left to do on arrival.
    TermList pending;
    Variables unknown;

    Action action;
    Register *target;
    VEC(Compiled *) terms;
    VEC(struct Instruction *) next;
} Instruction;

struct Plan {
    Machine *machine;
    VEC(Register *) sought;
    const Value **values; // room for theirs
    const Value **outer;  // and for those that they had before
    Instruction first;
};

// Chooses the action of an unplanned instruction.
void instruction_plan(Machine *machine, Instruction *instruction);
