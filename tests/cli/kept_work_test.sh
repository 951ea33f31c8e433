#!/usr/bin/env bash
# Work is kept where a run fails early, where a suite changes its format, and where it is only a drawing.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

gate=$ROOT/tests/verify/specs/gate.tex

test_a_run_that_fails_before_reading_keeps_an_included_file() {
    for part in part.zed part.tex; do
        cp "$gate" "$part"
        printf '\\input{%s}\n' "$part" >main.tex
        ttf 2 run main.tex --junit "$part" --force -- ./missing
        cmp "$part" "$gate" || fail "$part was replaced"
    done
    echo old >r.xml
    ttf 2 run main.tex --junit r.xml -- ./missing
    expect_in r.xml 'no such program'
}

test_a_suite_with_additions_is_converted_only_by_force() {
    ttf 0 gen "$gate" --strategy dnf -o bare.json
    ttf 0 gen "$gate" --strategy dnf -o bare.xml
    jq '.classes[1].ticket = "T-4"' bare.json >mine.json
    sed '2a <!-- reviewed -->' bare.xml >mine.xml
    for pair in json:xml xml:json; do
        local from=${pair%:*} to=${pair#*:}
        ttf 2 cover "$gate" --suite "mine.$from" --add "new.$to"
        expect_in err "would lack what was added to mine.$from"
        [[ ! -e new.$to ]] || fail "new.$to was written"
        ttf 0 cover "$gate" --suite "bare.$from" --add "new.$to"
        ttf 0 cover "$gate" --suite "mine.$from" --add "new.$to" --force
    done
}

test_a_drawing_with_cases_outlasts_a_solver_that_fails() {
    for format in dot dirtree; do
        ttf 0 gen "$gate" --format "$format" -o tree
        cp tree kept
        ttf 2 gen "$gate" --format "$format" -o tree --solver-command false
        expect_in err 'tree has test cases'
        cmp tree kept || fail "the $format was replaced"
    done
}

test_the_boxes_of_showsch_read_back() {
    printf '%s\n' "loadspec $gate" 'selop Knock' genalltt genalltca 'showsch Knock_VIS -o root.tex' \
        'showsch -tcl -o classes.tex' 'showsch -tca -o cases.tex' 'showsch -tca -u -1 -o whole.tex' | ttf 0 --fastest
    expect_in whole.tex TCASE
    ttf 0 check "$gate" root.tex classes.tex cases.tex
    ttf 0 check "$gate" whole.tex
}

run_tests
