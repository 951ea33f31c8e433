// What the parts of the machine share. For this layer only.
#pragma once

#include "machine/machine.h"

// The home of one variable: of the template, or of a quantifier.
typedef struct {
    const Term *symbol;
    const Value *value;      // or NULL
    VEC(Compiled *) readers; // the terms in which it is free
    size_t slot;             // of a variable of the template
    const Term *shape;       // may be NULL

    // For local search.
    size_t moved_at;
    bool is_quantified; // a move is inside a binder of this name
    bool is_held;       // and must leave its value alone
} Register;

typedef enum {
    FORM_VARIABLE,
    FORM_INTERPRETED, // it has no variables, or is a comprehension or the like
    FORM_ALIAS,       // it means its first operand
    FORM_ARITHMETIC,  // + - *, without boxing while the numbers are small
    FORM_ORDER,       // a comparison of integers, likewise
    FORM_STRICT,      // zeval works it out from the values of its operands
    FORM_CONDITIONAL,
    FORM_CONNECTIVE,
    FORM_QUANTIFIER, // \forall or \exists: a loop, where its sets are short
} CompiledForm;

struct Compiled {
    const Term *term;
    CompiledForm form;
    Compiled **operands; // as the term's args; each is NULL until it is needed
    Register *home;      // of a variable

    // The latest result.
    bool is_current;
    bool is_small; // it is the integer `small`, and `value` may be NULL
    Belief belief; // for an expression, BELIEF_TRUE says that it has a value
    int64_t small;
    const Value *value;
};

struct Machine {
    Arena *arena; // for what is compiled. Values are in the evaluator's
    Evaluator *e;
    const Template *template;
    const Witness *setting;
    Register **slots;
    Map registers; // symbol -> Register
    Map compiled;  // term -> Compiled
    VEC(Compiled *) all;

    // From these the evaluator knows the elements and numbers in play.
    TermList literals;
    Values roots; // what machine_set last gave each slot

    size_t runs; // of plans, one inside another
};

Register *register_of(Machine *machine, const Term *symbol);

static inline void register_assign(Register *home, const Value *value) {
    if (home->value != value) {
        home->value = value;
        for (size_t i = 0; i < home->readers.count; i++) {
            home->readers.items[i]->is_current = false;
        }
    }
}

// Binds the term's variables in the evaluator, where they have values. The caller unbinds.
void machine_publish(Machine *machine, const Term *term);

// Frees the values made since `mark`. No register may hold one.
void machine_release(Machine *machine, ArenaMark mark);
