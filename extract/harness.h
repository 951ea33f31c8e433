// The adapter through which `ttf run` calls the real function.
#pragma once

#include "extract/behaviour.h"

// A C program that includes the function's file under the path `include`. NULL if an error was reported.
const char *harness_of(const Program *program, const Behaviour *behaviour, const Subject *subject, const char *include,
                       Diagnostics *diagnostics);
