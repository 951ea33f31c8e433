// The expressions of Fastest's language for strategies.
#pragma once

#include "fastest-compat/strategies/offers.h"

typedef enum { DATUM_NONE, DATUM_NUMBER, DATUM_TRUTH, DATUM_TEXT, DATUM_NODE, DATUM_OFFER, DATUM_LIST } DatumKind;

typedef struct Datum Datum;

struct Datum {
    DatumKind kind;
    int64_t number; // also a truth
    const char *text;
    TreeSite node;
    Offer offer;
    VEC(Datum) items;
};

// A variable of FOREACH, and those around it.
typedef struct LoopVariable {
    const struct LoopVariable *outer;
    const char *name;
    Datum value;
} LoopVariable;

// One run of one strategy.
typedef struct {
    Call *call;
    TreeSite site;  // OP
    size_t budget;  // TI
    size_t applied; // APPLIED
    const LoopVariable *variables;
} Activation;

// Takes an expression from the start of `text`. `wanted` is DATUM_NONE to accept any kind. The result is DATUM_NONE if
// an error was reported.
Datum ftsdl_evaluate(const Activation *activation, Span *text, DatumKind wanted);

// Takes `symbol` if the text starts with it.
bool ftsdl_accept(Span *text, const char *symbol);

// Takes the letters and digits at the start, which may be none.
Span ftsdl_take_name(Span *text);
