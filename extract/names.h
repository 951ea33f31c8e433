// Chooses Z names that clash with no other.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    Map taken;
    Map chosen;
    Map defined; // those of the taken ones that an earlier extraction in the same document has defined
} Names;

// `wish`, or failing that the first of wish_2, wish_3, ... that is free. It is then taken. A Z name cannot start
// with _, so such a wish gets a c in front.
const char *names_take(Names *names, const char *wish);

// The same, but a `wish` for the same `owner`, which may be NULL, always gets the same name.
const char *names_of(Names *names, const void *owner, const char *wish);

// The name in LaTeX.
const char *name_markup(Arena *arena, const char *name);
