#!/usr/bin/env bash
# What a reply must hold for its case to pass.
# shellcheck disable=SC2016 # the adapters expand these
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

specs=$ROOT/tests/verify/specs

# answers STATUS OPERATION REPLY [OPTION...]: runs the operation's cases, and gives each the same reply.
answers() {
    ttf "$1" run "$specs/replies.tex" --strategy dnf --op "$2" "${@:4}" -- \
        sh -c 'while read -r _; do printf "%s\n" "$0"; done' "$3"
}

test_a_loose_result_must_come_back() {
    answers 3 Between '{}'
    expect_in out 'lacks outputs.r, which Between constrains'
    answers 0 Between '{"outputs": {"r": 4}}'
}

test_a_result_that_only_an_invariant_or_a_hidden_variable_limits_must_come_back() {
    answers 3 Scramble '{}'
    expect_in out 'lacks state.level'
    answers 3 Even '{}'
    expect_in out 'lacks outputs.r'
}

test_a_result_with_only_a_declaration_may_be_left_out_and_is_judged_if_it_comes() {
    answers 0 Roll '{"outputs": {"done": 1}}'
    answers 1 Roll '{"outputs": {"done": 1, "die": 7}}'
}

test_a_second_declaration_is_a_constraint() {
    answers 3 Narrow '{"outputs": {"done": 1}}'
    expect_in out 'lacks outputs.die'
}

test_a_branch_that_says_nothing_of_a_result_needs_none() {
    answers 0 Try '{"outputs": {"report": "busy"}}'
    answers 3 Try '{"outputs": {"report": "ok"}}'
    expect_in out 'lacks outputs.r'
    answers 0 Unless '{}' --only Unless_DNF_1
    answers 3 Unless '{}' --only Unless_DNF_2
}

test_two_results_that_are_constrained_together_cannot_both_be_left_out() {
    answers 3 Either '{}'
    answers 0 Either '{"outputs": {"s": 1}}'
}

test_an_unknown_key_names_the_right_one() {
    local reply advice
    while IFS='|' read -r reply advice; do
        answers 1 Roll "$reply"
        expect_in out "$advice"
    done <<'END'
{"outputs": {"done": 1}, "sate": {}}|did you mean state?
{"outputs": {"done": 1, "dye": 9}}|did you mean outputs.die?
{"outputs": {"done": 1, "die!": 9}}|did you mean outputs.die?
{"outputs": {"done": 1}, "die": 9}|did you mean outputs.die?
{"outputs": {"done": 1, "colour": 9}}|the keys there are die, done
{"outputs": {"done": 1}, "state": {"x": 1}}|the operation has no state
{"outputs": {"done": 1}, "id": 7}|"id" must be a string
END
}

test_only_a_string_or_the_whole_state_refuses() {
    local only=(--negative --only 'Lower_NEG_1') reply
    answers 0 Lower '{"error": "empty"}' "${only[@]}"
    answers 0 Lower '{"state": {"level": 0}}' "${only[@]}"
    for reply in '{}' '{"error": false}' '{"error": {}}' '{"error": null}' '{"failure": "oops"}' \
        '{"error": "empty", "state": {"level": 1}}'; do
        answers 1 Lower "$reply" "${only[@]}"
    done
}

test_an_operation_without_state_must_refuse_in_words() {
    answers 1 Half '{"outputs": {"r": 0}}' --negative --only 'Half_NEG_.*'
    expect_in out 'it was not refused'
}

test_a_stub_refuses_only_on_purpose() {
    local status body run=(run "$specs/replies.tex" --suite suite.json --only Lower_NEG_1 --)
    ttf 0 gen "$specs/replies.tex" --op Lower --strategy dnf --negative -o suite.json
    ttf 0 stub "$specs/replies.tex" --op Lower -o stub.py
    ttf 0 stub "$specs/replies.tex" --op Lower -o stub.c
    while IFS='|' read -r status body; do
        sed "s/raise NotImplementedError(.*/$body/" stub.py >adapter.py
        ttf "$status" "${run[@]}" python3 adapter.py
    done <<'END'
1|&
1|raise ValueError("empty")
1|sys.exit(0)
0|raise Refusal("empty")
0|os.system("echo noise"); raise Refusal
END
    while IFS='|' read -r status body; do
        sed "s/return ttf_failure(\"run_.*/$body/" stub.c >adapter.c
        cc -o adapter adapter.c || fail "the adapter does not build"
        ttf "$status" "${run[@]}" ./adapter
    done <<'END'
1|&
1|abort();
0|return "empty";
END
}

test_a_value_written_as_z_is_sent_in_plain_form() {
    echo '{"format": 1, "classes": [{"operation": "Half", "name": "Mine", "case": {"inputs": {"n": {"z": "2 * 7"}}}}]}' >s.json
    ttf 0 run "$specs/replies.tex" --op Half --suite s.json -- sh -c 'head -n 1 >request; echo "{\"outputs\": {\"r\": 7}}"'
    expect_equal "$(jq .inputs.n request)" 14
}

test_a_case_with_a_finite_part_of_a_function_is_run() {
    local run=(run "$specs/parts.tex" --strategy dnf --format json --allow-unknown)
    local answer='{outputs: {r: ((.inputs.n as $n | .constants.above[] | select(.[0] == $n)[1]) + $off)}}'
    ttf 0 "${run[@]}" -- jq -c --unbuffered --argjson off 1 "$answer"
    expect_json '[.classes[].run.result // empty]' '["passed"]'
    "$TTF" "${run[@]}" -- jq -c --unbuffered --argjson off 0 "$answer" >out
    expect_json '[.classes[].run.violated[]?.line]' '[4]'
}

run_tests
