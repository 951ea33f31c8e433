// Tells a state schema, whose predicate is an invariant, from a schema that only adds a condition to a state.
//
// A state is *changed* where it is included both before and after, as by \Delta S, \Xi S or S; S', and so are the
// schemas that it is built from. A schema that is not changed itself, over components that changed states have, is only
// a condition. So is a box that adds no component to a schema that it includes. Any other schema without decorated
// components is a state.
#pragma once

#include "template/theory.h"

typedef struct States States;

// Worked out at the first call.
States *theory_states(Theory *theory);

// Whether the schema expression is a name without decorated components. As the operand of \Delta or \Xi it is a state.
bool may_be_state(const Node *schema);

// Whether an included schema expression names a state. `text` is the one that includes it, or NULL. What that text
// changes decides first, and then what the whole specification does.
bool states_hold(States *states, const Node *schema, const SchemaText *text);
