// Random changes to the values of some variables. They keep the types, and may break anything else.
#pragma once

#include "campaign/quality/sites.h"
#include "machine/machine.h"

typedef struct {
    Machine *machine; // whose slots hold the values that are to be changed
    TermList numbers; // integer terms whose values are worth coming near
    uint64_t random_state;
    size_t next_element; // no given set has an element of this index or above in use
} Variation;

// Sets one value for each variable, which is the old one unless it has changed. False if nothing came of it.
bool variation_propose(Variation *variation, const Sites *sites, const Value **values);

// A vast function with another value at `key`, or NULL.
const Value *variation_spot(Variation *variation, const Site *function, const Value *key);
