// The places in an operation where a strategy might apply a tactic.
#pragma once

#include "fastest-compat/dialogue.h"

typedef struct {
    const Term *subject;
    const char *text; // as typed after `addtactic OP`. For NR the points are still to be added
} Offer;

typedef VEC(Offer) Offers;

// For the tactic SP, FT, NR or ISE, in source order. All are known before the operation runs.
Offers offers_for(const Fastest *fastest, const Design *design, const char *tactic, Arena *arena);
