#!/usr/bin/env bash
# The table of tunables, and overriding its rows from CMake.
source tests/cli/harness.sh

# tuned ROWS: builds and runs a program that prints two rows, into the files out and err.
tuned() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(rows C)
include("$ROOT/cmake/Tunables.cmake")
include_directories("$ROOT")
add_executable(rows rows.c "$ROOT/support/tunables.c")
END
    cat >rows.c <<'END'
#include <stdio.h>
#include "support/tunables.h"
int main(void) {
    printf("%d %d\n", TUNE_RUNGS_OFF, TUNE_FLAW_ZERO);
}
END
    { cmake -S . -B build "-DTTF_TUNE=$1" && cmake --build build; } >err 2>&1 && build/rows >out
}

test_a_build_overrides_the_rows_that_it_names() {
    tuned 'RUNGS_OFF=0x11;TUNE_FLAW_ZERO=77' || fail "the build failed"
    expect_equal "$(<out)" "17 77"
    tuned 'FLAW_ZERO=0' || fail "the second build failed"
    expect_equal "$(<out)" "0 0"
}

# refused ROWS MESSAGE
refused() {
    ! tuned "$1" || fail "$1 was accepted"
    expect_in err "$2"
}

test_a_bad_override_stops_the_build() {
    refused FLAW_ZERO=-1 'TUNE_FLAW_ZERO must be from 0 to'
    refused FLAW_ZERO=4294967297 'TUNE_FLAW_ZERO must be from 0 to'
    refused FLAW=1 'has no row TUNE_FLAW'
    refused FLAW_ZERO=0.5 "'FLAW_ZERO=0.5' is not NAME=INTEGER"
    refused 'FLAW_ZERO=1;FLAW_ZERO=2' 'TUNE_FLAW_ZERO is given twice'
}

# Overriding a row that nothing reads would seem to show that it earns nothing.
test_every_row_is_used() {
    sed -n 's/^TUNABLE(\([A-Z0-9_]*\),.*/\1/p' "$ROOT/support/tunables.def" | sort >rows
    expect_in rows TUNE_RUNGS_OFF
    local layer
    sed -n 's/^add_layer(\([a-z-]*\).*/\1/p' "$ROOT/CMakeLists.txt" | while read -r layer; do
        grep -rhow --include='*.c' 'TUNE_[A-Z0-9_]*' "$ROOT/$layer"
    done | sort -u >used
    expect_equal "$(comm -23 rows used | xargs)" "" "the list of unused rows"
}

run_tests
