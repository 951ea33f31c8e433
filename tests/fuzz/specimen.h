// A small specification with variables of many shapes, and a schema that applies many operators to them.
#pragma once

#include "template/frame.h"

// The template of that schema, in a theory of its own that lives in `arena`.
const Template *specimen_template(Arena *arena, Theory **theory);
