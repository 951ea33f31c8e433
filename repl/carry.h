// Carries the steps of one project over to another, whose specification or constants differ.
#pragma once

#include "repl/project.h"

// Takes each step of `old` that still applies, and warns of the others. Returns how many those are.
size_t carry_steps(const Project *old, Project *fresh, Diagnostics *diagnostics);
