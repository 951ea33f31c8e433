// From a value's declared set to the declared sets of its parts. NULL, in or out, is a shape that says nothing.
#pragma once

#include "template/term.h"

// A wider set: the one that a name stands for, or that `shape` only narrows. Otherwise `shape`, which is not NULL.
const Term *declared_wider(const Term *shape);

// What kind of collection the value is declared to be.
const Space *declared_space(const Term *shape);

// Of a tuple's or binding's component.
const Term *declared_part(const Term *shape, size_t index);

// Of a set's members.
const Term *declared_member(const Term *shape);

// Of the first and second parts of a relation's pairs. A sequence's items are its targets.
const Term *declared_source(const Term *shape);
const Term *declared_target(const Term *shape);
