#!/usr/bin/env bash
# The case studies' implementations meet their specifications.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

passes() {
    TTF=$TTF "$ROOT/casestudies/build-adapter" "$1" built || fail "the adapter of $1 does not build"
    ttf 0 run "$ROOT/casestudies/$1.tex" "${@:2}" --format json -- built/adapter
    expect_json '[.classes[] | select(.case) | .run.result] | [length > 30, unique]' '[true,["passed"]]'
}

test_satellite() {
    passes satellite
}

test_scheduler() {
    passes scheduler --negative
}

test_joint() {
    passes joint
}

run_tests
