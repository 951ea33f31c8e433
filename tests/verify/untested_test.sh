#!/usr/bin/env bash
# `ttf run` exits with 0 only if all that was selected had a case.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

gate=$ROOT/tests/verify/specs/gate.tex
adapter=(-- "$BASH" -c 'while read -r _; do echo "{\"outputs\": {\"r\": 0}}"; done')

# saved STATUS FILE [OPTION...]: runs suite.json where no solver can be found.
saved() {
    local status=0
    PATH=/nonexistent "$TTF" run "$2" --suite suite.json --junit r.xml "${@:3}" "${adapter[@]}" >out 2>err || status=$?
    expect_equal "$status" "$1" "the status for: ${*:2}"
}

save() {
    ttf 0 gen "$gate" --strategy dnf -o suite.json "$@"
}

edit_suite() {
    jq "$1" suite.json >edited.json && mv edited.json suite.json
}

expect_junit() {
    expect_equal "$(xmllint --xpath "$1" r.xml)" "$2" "$1"
}

test_no_case_is_an_error() {
    ttf 2 run "$gate" --op Force --int-range 0..9 --junit r.xml "${adapter[@]}"
    expect_in err 'no case to run'
    expect_junit 'count(//testsuite[@name="Force"]//skipped)' 1
    expect_junit 'string(/testsuites/@errors)' 1
    echo '{"format": 1, "classes": []}' >suite.json
    saved 2 "$gate"
}

test_an_operation_or_a_branch_that_a_range_leaves_out_is_named() {
    ttf 3 run "$gate" --strategy dnf --int-range 0..99 --junit r.xml "${adapter[@]}"
    expect_in out 'Force has no case'
    expect_in out 'Knock has no case for its branch Knock_DNF_2'
    expect_junit 'count(//skipped)' 2
    ttf 0 run "$gate" --strategy dnf --int-range 0..99 --op Open "${adapter[@]}"
    save --int-range 0..99
    saved 3 "$gate" --op 'Open|Force'
    saved 3 "$gate" --op Knock
    saved 0 "$gate" --op Open
}

test_an_unchanged_suite_passes_in_any_markup_and_with_any_number_of_classes() {
    for option in --markup=latex --markup=unicode --max-classes=1 --cases=2; do
        save "$option"
        saved 0 "$gate"
    done
}

test_a_new_branch_is_named() {
    save
    sed 's/n? > 700/& \\lor n? = 333/' "$gate" >new.tex
    saved 3 new.tex
    expect_in out 'Knock has no case for its branch Knock_DNF_3 (n? = 333)'
    expect_in err 'new.tex:11:'
    saved 0 new.tex --op Open
    saved 0 new.tex --only Knock_DNF_1
    saved 3 new.tex --only Knock_VIS
}

test_a_branch_that_is_no_longer_empty_is_named() {
    save
    sed 's/iron | brass/& | glass/' "$gate" >new.tex
    saved 3 new.tex
    expect_in out 'Open has no case for its branch Open_DNF_3'
}

test_a_branch_that_is_only_rewritten_or_moved_keeps_its_case() {
    save
    sed 's/n? < 5 \\lor n? > 700/701 \\leq n? \\lor n? \\leq 4 \\lor n? < 0/' "$gate" >new.tex
    saved 0 new.tex
}

test_a_branch_that_was_filtered_out_is_named() {
    save
    edit_suite 'del(.classes[] | select(.name == "Knock_DNF_1"))'
    saved 3 "$gate"
    expect_in out 'its branch Knock_DNF_1'
}

test_an_operation_that_the_suite_never_had_is_a_warning_unless_it_is_asked_for() {
    save --op Open
    saved 0 "$gate"
    expect_in err 'the suite has no case for Force'
    expect_junit 'count(//testsuite[@name="Force"]//skipped)' 1
    saved 3 "$gate" --op 'Open|Force'
}

test_unknown_classes_count_only_where_they_are_selected() {
    save
    edit_suite '(.classes[] | select(.name == "Knock_DNF_2")) |= (del(.case) | .status = "unknown" | .reason = "hard")'
    saved 3 "$gate"
    expect_in out 'Knock_DNF_2 is unknown'
    saved 0 "$gate" --allow-unknown
    saved 0 "$gate" --op Open
    expect_not_in out unknown
}

test_a_pattern_without_a_case_is_named() {
    save
    saved 3 "$gate" --only Open_DNF_1 --only Open_DNF_3
    expect_in out "'Open_DNF_3' names no class that has a case"
}

test_a_case_that_assumes_an_axiom_settles_nothing() {
    save --op Force
    edit_suite '(.classes[].case // empty).assumed = ["P = NP"]'
    saved 3 "$gate"
    expect_in out 'P = NP'
    ttf 3 run "$gate" --suite suite.json --allow-unknown -- sh -c 'echo "{\"outputs\": {\"r\": 1}}"'
    expect_in out '0 passed, 0 failed, 1 inconclusive'
}

test_junit_has_times_and_never_outlasts_its_run() {
    save
    saved 0 "$gate"
    expect_junit 'count(//*[@name and not(@time >= 0)])' 0
    cp r.xml passed.xml
    printf '%s\n' '\begin{zed} x == \end{zed}' >broken.tex
    for words in broken.tex missing.tex "$gate --only Nothing" "$gate --suite missing.json" "$gate --no-such-option"; do
        cp passed.xml r.xml
        # shellcheck disable=SC2086 # several words
        ttf 2 run $words --strategy auto --junit r.xml "${adapter[@]}"
        expect_junit 'concat(/testsuites/@tests, " ", count(//error))' '1 1'
    done
    cp passed.xml r.xml
    # shellcheck disable=SC2016 # the adapter expands it
    ttf 137 run "$gate" --suite suite.json --junit r.xml -- sh -c 'kill -KILL $PPID'
    expect_junit 'string(//error/@message)' 'the run did not finish'
}

run_tests
