// Describes all the inputs for which a predicate can be made true, as a list of conditions with an example each.
//
// The *unknowns* are the results and hidden variables of the reasoner's frame. A condition mentions none of them.
#pragma once

#include "verify/reasoner.h"

// What is looked for is the conjunction of the first three.
typedef struct {
    TermList main;   // each region keeps to one path through these, or at least to that path's results
    TermList aside;  // what mostly follows from such a path, and is only taken apart where it does not
    TermList follow; // like those, but true wherever the rest and the support are, so it needs no search

    TermList support; // gives an example its remaining results, and has no part in a condition
    TermList
        *found;     // what the regions so far hold. Region searches may share it, so that they do not repeat each other
    bool is_coarse; // a region may hold paths with different results
} RegionSearch;

typedef struct {
    Status status;          // infeasible: the regions so far hold all that is looked for
    const char *reason;     // unknown only
    TermList condition;     // covered only: wherever these and the context are true, so is what is looked for
    const Witness *witness; // covered only: one such place
} Region;

// Finds a further region, with an example at which the `pins` (may be NULL) are true.
Region region_search_next(Reasoner *reasoner, const RegionSearch *sought, const TermList *pins);

// Whether a region so far evidently holds the inputs of `witness`.
bool region_search_has_found(const Reasoner *reasoner, const RegionSearch *sought, const Witness *witness);
