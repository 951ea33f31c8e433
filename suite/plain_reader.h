// From the plain form of a value (suite/plain.h) back to a term.
#pragma once

#include <jansson.h>

#include "support/map.h"
#include "template/print.h"

// Reads the values of one case and its reply, in which one name is one element throughout.
// `PlainReader reader = {.terms = terms, .arena = arena};`
typedef struct {
    Terms *terms; // may be replaced by a table on top of it
    Arena *arena;
    ElementNames names; // of the elements met so far, which are numbered in that order
    Carriers carriers;  // the given sets that have no other elements
    Map sets;
} PlainReader;

// NULL if `given` is among the carriers and has no such member.
const Term *plain_element(PlainReader *reader, const Type *given, const char *name);

// A term for `json` as a value of `type`, whose declared set is `shape` (may be NULL). Otherwise NULL, and `*fault`
// says what is wrong and where, such as `balance[0][1] must be an integer, and is "x"` for the `name` balance.
const Term *plain_read(PlainReader *reader, json_t *json, const Type *type, const Term *shape, const char *name,
                       const char **fault);
