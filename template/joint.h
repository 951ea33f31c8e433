// Two versions of a specification as one theory, so that one template can speak of both.
//
// Given sets, free types and constants of the same name are the same thing in both, except as follows.
//   - A free type has the branches of both versions. Each version's terms range over its own.
//   - A constant that the versions define differently is two constants. The old one is called NAME_old.
//   - An axiom about shared constants that only one version has is *disputed*. It is no axiom of the joint theory,
//     but a guard of that version's schemas.
// What cannot be merged, such as a recursive type that has changed, becomes TERM_OPAQUE, so no verdict rests on it.
#pragma once

#include "template/theory.h"

typedef enum { VERSION_OLD, VERSION_NEW, VERSION_COUNT } Version;

typedef struct Joint Joint;

// Flatten the schemas that are wanted first, since that may add constants to a theory. It lives in `arena`.
Joint *joint_new(Theory *old, Theory *new, Arena *arena);

// It can make templates and print terms, and cannot read phrases.
Theory *joint_theory(const Joint *joint);

// A term or a schema of one version, in the joint theory. An abbreviation of the old version keeps its name only if
// the new one lacks that name or has brought in the same, so take the new version first.
const Term *joint_term(Joint *joint, Version version, const Term *term);
const Schema *joint_schema(Joint *joint, Version version, const Schema *schema);
