// Run results as JUnit XML, which CI services read.
#pragma once

#include "export/format.h"

// A finding among the suite's notices is an error, and what was not tested is skipped.
void write_junit(FILE *out, const Suite *suite, Look look);
