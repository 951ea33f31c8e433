// Turns parts of one schema's marked predicate into conjuncts, and conjuncts into templates.
//
// A frame knows the schema's variables, and the hidden ones that opening its existentials has added. Like its
// theory, it is read by any thread through a const pointer, and changed by one only.
#pragma once

#include "template/theory.h"

typedef struct Frame Frame;

// What the marks around a predicate say about it. A zeroed Origin is the top of a schema.
typedef struct {
    Span span;
    const char *schema;
    bool in_invariant;
    bool is_declaration;
    bool in_frame; // among the equations of \Xi
} Origin;

// Looks through the marks around `predicate`, and updates `origin` with them.
const Term *origin_enter(Origin *origin, const Term *predicate);

// The frame lives as long as the theory.
Frame *frame_new(Theory *theory, const Schema *schema);

// The schema's variables, then the hidden ones so far.
const Variables *frame_variables(const Frame *frame);

// For a TERM_EXISTS that is to be true: a marked predicate over hidden variables in place of the bound ones, with
// their declarations. For a TERM_FORALL that is to be false: the same, with the body negated. The same quantifier
// always gets the same variables.
const Term *frame_open(Frame *frame, const Term *quantifier);

// Rewinding forgets the quantifiers opened since the mark, and frees the names of their hidden variables.
size_t frame_mark(const Frame *frame);
void frame_rewind(Frame *frame, size_t mark);

// Whether a term's value is known before the operation runs: it mentions no after-state, no output, and no hidden
// variable whose quantifier did.
bool frame_knows(const Frame *frame, const Term *term);

// The set of those after-states, outputs and hidden variables.
const Map *frame_results(const Frame *frame);

// One conjunct for a predicate that may be marked. Its role is invariant, guard or effect.
Conjunct frame_conjunct(Frame *frame, const Term *predicate, Origin origin);

// Appends conjuncts that together say that `predicate` is true. It splits conjunctions and opens existentials,
// also negated universals, and leaves disjunctions whole.
void frame_split(Frame *frame, const Term *predicate, Origin origin, Arena *arena, Conjuncts *conjuncts);

// The template of these conjuncts: all the schema's variables, the hidden ones that are mentioned, and the
// constants and axioms that matter. Repeated and trivially true conjuncts are dropped.
const Template *frame_template(const Frame *frame, const Conjuncts *conjuncts, Arena *arena);

// The template of a whole schema.
const Template *schema_template(Theory *theory, const Schema *schema, Arena *arena);
