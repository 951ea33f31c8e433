// Two versions of a specification as one theory, so that one template can speak of both.
//
// Given sets, free types and constants of the same name are the same thing in both, except as follows.
//   - A free type has the branches of both versions. Each version's terms range over its own.
//   - A constant that the versions define differently is two constants. The old one is called NAME_old.
// The joint theory has the axioms of both, so it may have fewer models than either, or none.
// What cannot be merged, such as a recursive type that has changed, becomes TERM_OPAQUE, so no verdict rests on it.
#pragma once

#include "template/theory.h"

typedef enum { VERSION_OLD, VERSION_NEW, VERSION_COUNT } Version;

// "old" or "new".
const char *version_word(Version version);

typedef struct Joint Joint;

// Flatten the schemas that are wanted first, since that may add constants to a theory. The constants that are named in
// `apart` are also kept as two. It lives in `arena`.
Joint *joint_new(Theory *old, Theory *new, const Strings *apart, Arena *arena);

// It can make templates and print terms, and cannot read phrases.
Theory *joint_theory(const Joint *joint);

// The same terms and constants, under the axioms of one version.
Theory *joint_own_theory(const Joint *joint, Version version);

// Whether a constant or an axiom of the joint theory comes from this version, or from both.
bool joint_has(const Joint *joint, Version version, const Term *term);
bool joint_is_shared(const Joint *joint, const Term *term);

// The one value that each version which has this constant allows it, if a definition says so. Otherwise NULL.
const Term *joint_definition(const Joint *joint, const Term *constant);

// A term or a schema of one version, in the joint theory. An abbreviation of the old version keeps its name only if
// the new one lacks that name or has brought in the same, so take the new version first.
const Term *joint_term(Joint *joint, Version version, const Term *term);
const Schema *joint_schema(Joint *joint, Version version, const Schema *schema);
