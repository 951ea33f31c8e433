#!/usr/bin/env bash
# ttf doctor.
source tests/cli/harness.sh

test_it_gives_the_versions_that_the_solvers_give() {
    ttf 0 doctor
    expect_in out "z3       $(z3 --version | grep -oE '[0-9]+(\.[0-9]+)+') at $(command -v z3)"
    expect_in out "cvc5     $(cvc5 --version | head -n 1 | grep -oE '[0-9]+(\.[0-9]+)+')"
}

test_one_solver_is_enough() {
    ln -s "$(command -v z3)" z3
    PATH=$PWD "$TTF" doctor >out || fail "one solver should do"
    expect_in out "cvc5     missing"
    expect_in out "apt install cvc5"
}

test_a_solver_that_crashes_or_errs_is_broken() {
    printf '#!/bin/sh\nexit 7\n' >z3
    printf '#!/bin/sh\necho '\''(:version "1")'\''\necho sat\n' >cvc5
    chmod +x z3 cvc5
    PATH=$PWD "$TTF" doctor >out
    expect_equal $? 2 "the status"
    expect_in out "z3       broken: $PWD/z3 exited with status 7"
    expect_in out "cvc5     broken: $PWD/cvc5 gave a wrong answer"
    expect_in out "No solver works"
}

test_it_takes_no_files() {
    ttf 2 doctor bank.tex
    expect_in err "takes no files"
}

run_tests
