// Which results of an operation its equations fix.
#pragma once

#include "support/map.h"
#include "template/template.h"

// A set of symbols: the constants, state and inputs, and each variable that the template equates with an expression
// over others in the set.
Map determined_variables(const Template *template, Arena *arena);
