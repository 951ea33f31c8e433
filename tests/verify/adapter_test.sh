#!/usr/bin/env bash
# How an adapter starts and ends, and what signals do to a run.
# shellcheck disable=SC2016 # the adapters expand these
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

# Two cases, to each of which `ok` is the right reply.
knock=(run "$ROOT/tests/verify/specs/gate.tex" --op Knock --strategy dnf --junit r.xml)
prelude='ok() { echo "{\"outputs\": {\"r\": 0}}"; }; serve() { while read -r _; do ok; done; }; '

# runs STATUS SCRIPT [OPTION...]
runs() {
    ttf "$1" "${knock[@]}" "${@:3}" -- sh -c "$prelude$2"
}

test_a_bad_end_fails_the_run() {
    runs 1 'serve; echo "3 leaks" >&2; exit 23'
    expect_in out 'exited with status 23 after its last reply'
    expect_in err '3 leaks'
    expect_equal "$(xmllint --xpath 'count(//error)' r.xml)" 1 "the number of errors"
    runs 1 'serve; exec >&-; sleep 0.7; kill -TERM $$'
    expect_in out 'killed by signal 15'
}

test_extra_output_fails_the_run() {
    runs 1 'serve; printf goodbye'
    expect_in out 'goodbye'
    runs 1 'read -r _; ok; sleep 0.2; ok'
    runs 0 'serve; echo'
}

test_starting_and_finishing_are_not_part_of_a_reply() {
    runs 0 'sleep 2.2; serve; sleep 2.2; touch finished' --reply-timeout 2
    [[ -e finished ]] || fail "the adapter was stopped before its end"
}

test_an_adapter_may_serve_one_case_and_leave_slowly() {
    runs 0 'read -r _; ok; exec >&-; sleep 0.7'
}

test_a_process_that_the_adapter_leaves_behind_is_not_waited_for() {
    runs 0 'sleep 600 & serve'
}

test_an_ignored_sigchld_hides_no_ending() {
    local status script
    while IFS='|' read -r status script; do
        env --ignore-signal=CHLD "$TTF" "${knock[@]}" -- sh -c "$prelude$script" >out 2>err
        expect_equal $? "$status" "the status for: $script"
    done <<'END'
0|read -r _; ok
1|serve; exit 1
END
}

is_gone() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

test_each_signal_ends_the_run_and_all_of_the_adapter() {
    for signal in INT TERM HUP QUIT; do
        env --default-signal "$TTF" "${knock[@]}" -- sh -c "$prelude"'read -r _; ok; read -r _
            sleep 600 & echo $! >helper; kill -'$signal' $PPID; wait' >out 2>err
        expect_equal $? 3 "the status after SIG$signal"
        expect_in out '1 passed, 0 failed, 1 inconclusive'
        expect_in r.xml 'the run was interrupted'
        wait_for is_gone "$(cat helper)"
    done
}

test_a_hangup_stays_ignored_under_nohup() {
    nohup "$TTF" "${knock[@]}" -- sh -c "$prelude"'kill -HUP $PPID; serve' >out 2>err || fail "the run did not pass"
}

run_tests
