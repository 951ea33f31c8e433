// The values of some variables, laid out as a list of their parts. Each part is a *site*, which can be changed.
#pragma once

#include "zeval/evaluator.h"

enum { NO_SITE = -1 };

typedef enum {
    SITE_ATOM,     // an integer, an element or a free type's constant
    SITE_COMPOUND, // a record or a constructor: its parts follow it
    SITE_SET,      // its members follow it
    SITE_SEQUENCE, // its items follow it, without their indices
    SITE_VAST,     // a set that is too large to take apart
} SiteKind;

typedef struct {
    const Value *value;
    const Type *type;
    const Term *shape; // may be NULL
    SiteKind kind;
    int parent;  // or NO_SITE
    int end;     // the first site that is not inside it
    bool is_key; // it tells a set's members apart, unlike a function's value or a sequence's item

    uint64_t column;  // the same for the sites that play one part in one variable
    uint64_t content; // a hash of its value
    uint64_t outline; // the same, but blind to which element is which
    int flaws;        // see merit.h
} Site;

// Each site comes before those inside it.
typedef VEC(Site) Sites;

// Lays out one value for each variable, reusing the room in `sites`. False if that takes too many.
// `earlier` is empty, or another layout of the same variables, from which it copies what is unchanged.
bool sites_collect(Sites *sites, const Sites *earlier, const Variables *variables, const Value *const *values,
                   Arena *arena);

// What a member of a set, or an item of a sequence, is to be. It has no value.
Site site_member(const Site *collection);

// The same for a part of a record.
Site site_part(const Site *record, size_t index);

bool sites_are_equal(const Site *a, const Site *b);
