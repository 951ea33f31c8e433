// Tells the integers that may count or index a collection from mere amounts. A large amount costs a solver nothing,
// but a large count asks for a large collection.
#pragma once

#include "support/map.h"
#include "template/template.h"

// A zeroed one with an arena knows of no counts.
typedef struct {
    Arena *arena;
    Map seen;
    Map links; // from a symbol towards the one that stands for all that it is compared with
} Counts;

// Takes note of a predicate, which may be marked.
void counts_read(Counts *counts, const Term *predicate);

bool counts_include(const Counts *counts, const Term *symbol);
