// The places in an operation where a strategy might apply a tactic.
#pragma once

#include "fastest-compat/dialogue.h"

// The range that applystrategy gives to NR.
#define INT_POINTS "-2147483648, 2147483647"

typedef struct {
    const Term *subject;
    const char *symbol; // the operator, for SP; otherwise empty
    const char *text;   // of the subject
} Offer;

typedef VEC(Offer) Offers;

// For the tactic SP, FT, NR or ISE, in source order. All are known before the operation runs.
Offers offers_for(const Fastest *fastest, const Design *design, const char *tactic, Arena *arena);

// As typed after `addtactic OP`. `points` is NULL except for NR.
const char *offer_text(const Offer *offer, const char *tactic, const char *points, Arena *arena);

// Reads such a text. One that makes no rows is passed over with a warning.
bool offer_read(Call *call, const Design *design, const char *text, Split *split);
