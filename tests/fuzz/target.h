// What libFuzzer calls. Each NAME_fuzz.c defines it, and scripts/fuzz builds and runs that.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Always 0. A fault is a failed assertion, or a sanitizer's report.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
