// Run results as JUnit XML, which CI services read.
#pragma once

#include "export/format.h"

void write_junit(FILE *out, const Suite *suite, Look look);
