#!/usr/bin/env bash
# `ttf run`, with an adapter that is right except where a test tells it to misbehave.
# shellcheck disable=SC2016 # the adapter expands these commands
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

counter=$ROOT/tests/verify/specs/counter.tex
adapter=$ROOT/tests/verify/counter-adapter
quick=(--strategy dnf --solver enum)

# fails_with COMMAND REASON: the first of three cases fails so, and the others pass.
fails_with() {
    rm -f starts
    ttf 1 run "$counter" "${quick[@]}" --format json -- "$adapter" Add_DNF_1 "$1"
    expect_json '[.classes[].run.result // empty]' '["failed","passed","passed"]'
    expect_in out "$2"
}

test_any_right_answer_passes() {
    ttf 0 run "$counter" -- "$adapter"
    expect_in out ', 0 failed'
    expect_equal "$(wc -l <starts)" 1 "the number of starts"
}

test_a_failure_shows_the_violated_conjunct() {
    ttf 1 run "$counter" "${quick[@]}" --markup latex -- "$adapter" Add_DNF_2 \
        'echo "{\"state\": {\"count\": 9}, \"outputs\": {\"old\": 9}}"'
    expect_in out "count' = 0"
    expect_in out 'counter.tex:10'
    expect_in out '2 passed, 1 failed'
}

test_a_loose_result_is_judged_by_its_predicate() {
    ttf 1 run "$counter" "${quick[@]}" --format json -- "$adapter" Pick_DNF_1 \
        'echo "{\"state\": {\"count\": $count}, \"outputs\": {\"below\": $count}}"'
    expect_json '[.classes[].run.violated[]?.line]' '[16]'
}

test_a_broken_adapter_fails_one_case_and_is_restarted() {
    local command reason
    while IFS='|' read -r command reason; do
        fails_with "$command" "$reason"
        expect_equal "$(wc -l <starts)" 2 "the number of starts after: $command"
    done <<'END'
exit 7|exited with status 7
kill -KILL $$|signal
echo hello|malformed JSON
echo '[1]'|must be a JSON object
echo '{"state": {"count": "many"}, "outputs": {"old": 1}}'|ill-typed
echo '{"state": {"cuont": 1}}'|did you mean state.count?
echo '{"id": "Other"}'|for another case
head -c 9000000 /dev/zero|longer than the limit
END
}

test_a_hanging_adapter_fails() {
    ttf 1 run "$counter" "${quick[@]}" --only Add_DNF_1 --reply-timeout 0.1 -- "$adapter" Add_DNF_1 'read -r'
    expect_in out 'timed out'
    expect_in out '0 passed, 1 failed'
}

test_a_refusal_fails_with_its_message_and_standard_error() {
    fails_with 'echo "{\"error\": \"disk on fire\"}"' 'disk on fire'
    fails_with 'echo "last words" >&2; exit 1' 'last words'
}

test_junit_keeps_an_adapters_text_as_text() {
    ttf 1 run "$counter" "${quick[@]}" --junit results.xml -- "$adapter" Add_DNF_2 'echo "{\"error\": \"<b>&]]>\"}"'
    expect_equal "$(xmllint --xpath 'count(//testcase)' results.xml)" 3 "the number of tests"
    expect_equal "$(xmllint --xpath 'string(//testcase[failure]/@name)' results.xml)" Add_DNF_2 "the failed test"
    expect_equal "$(xmllint --xpath 'contains(//failure/@message, "<b>&]]>")' results.xml)" true "the message"
}

test_a_saved_suite_runs_without_solvers() {
    mkdir empty
    for suite in suite.json suite.xml; do
        ttf 0 gen "$counter" "${quick[@]}" -o $suite
        PATH=$PWD/empty "$TTF" run "$counter" --suite $suite -- "$BASH" "$adapter" >out 2>err || fail "it failed"
        expect_in out '3 passed, 0 failed'
    done
}

test_a_case_that_no_longer_fits_is_stale() {
    ttf 0 gen "$counter" "${quick[@]}" -o suite.json
    sed "s/count' = 0/count' = 1/" "$counter" >changed.tex
    ttf 1 run changed.tex --suite suite.json --format json -- "$adapter"
    expect_json '[.classes[].run.result // empty]' '["passed","stale","passed"]'
}

test_what_cannot_be_run_is_refused() {
    ttf 2 run "$counter"
    expect_in err 'needs an adapter'
    ttf 2 run "$counter" -- ./missing
    expect_in err 'no such program'
    ttf 2 run "$counter" "${quick[@]}" --only Add_DNF_7 -- "$adapter"
    expect_in err 'matches no case'
}

run_tests
