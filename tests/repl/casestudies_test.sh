#!/usr/bin/env bash
# No case study leaves a class unknown, by its script or by `ttf gen`.
source tests/cli/harness.sh

test_each_script_decides_every_class() {
    local study
    for study in joint launcher payload satellite savings scheduler security sensors; do
        ttf 0 script "$ROOT/casestudies/$study.ttf" -j 1 --timeout 200
        expect_in out "Coverage: 100% of the feasible classes"
        expect_not_in out "Nothing there"
        expect_not_in out "waiting for genalltca"
        expect_equal "$(cat err)" "" "what $study wrote to standard error"
    done
}

# tests/cli/gen_test.sh has the other three.
test_gen_decides_every_class() {
    local study
    for study in joint launcher payload satellite security; do
        ttf 0 gen "$ROOT/casestudies/$study.tex" -j 1 --timeout 200
        expect_in out "Coverage: 100% of the feasible classes"
    done
}

run_tests
