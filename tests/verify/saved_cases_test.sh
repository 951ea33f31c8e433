#!/usr/bin/env bash
# Cases count for just what they can show: with recursive functions, unsure negatives, and branches that share a guard.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

# alone STATUS ARGUMENT...: as `ttf`, where no solver can be found.
alone() {
    local wanted=$1 status=0
    PATH=/nonexistent "$TTF" "${@:2}" >out 2>err || status=$?
    expect_equal "$status" "$wanted" "the status without a solver of: ${*:2}"
}

# replying FILTER: sets `adapter` to one that replies with that jq filter.
replying() {
    adapter=(-- "$(command -v jq)" -c --unbuffered "$1")
}

write_sum() {
    cat >sum.tex <<'END'
\begin{axdef} sum : \nat \fun \nat \where sum~0 = 0 \\ \forall n : \nat | n > 0 @ sum~n = n + sum(n - 1) \end{axdef}
\begin{schema}{Sum} n? : 0 \upto 9 \\ r! : \nat \where r! = sum~n? \end{schema}
END
    ttf 0 gen sum.tex -o suite.json
    replying '{outputs: {r: (.inputs.n * (.inputs.n + 1) / 2)}}'
}

test_a_recursive_function_is_proved_once_for_all_cases() {
    write_sum
    ttf 0 run sum.tex --suite suite.json --only Sum_BV_1 --dump-smt one "${adapter[@]}"
    ttf 0 run sum.tex --suite suite.json --only 'Sum_BV_.*' --dump-smt all "${adapter[@]}"
    expect_equal "$(ls all)" "$(ls one)" "the list of queries"
}

test_a_saved_definition_needs_no_solver() {
    write_sum
    alone 0 run sum.tex --suite suite.json "${adapter[@]}"
    replying '{outputs: {r: 1000}}'
    alone 1 run sum.tex --suite suite.json "${adapter[@]}"
}

test_a_new_claim_about_a_recursive_function_is_not_taken_on_trust() {
    write_sum
    sed 's/sum~0 = 0/& \\\\ (\\forall n : \\nat @ sum~n \\neq 500500)/' sum.tex >new.tex
    alone 3 run new.tex --suite suite.json "${adapter[@]}"
    expect_in out 500500
}

# 100003 * 100019 = 10002200057, which no search without a solver finds.
test_a_negative_case_that_may_be_inside_the_precondition_is_not_sent() {
    cat >split.tex <<'END'
\begin{schema}{Split} n? : \{ 4, 10002200057 \} \\ a!, b! : \nat \where n? < 100 \\ a! > 1 \\ b! > 1 \\ a! * b! = n? \end{schema}
END
    ttf 0 gen split.tex --strategy dnf --negative -o suite.json
    replying 'if .negative then {error: "no"} else {outputs: {a: 2, b: 2}} end'
    alone 0 run split.tex --suite suite.json "${adapter[@]}"
    sed 's/n? < 100 \\\\//' split.tex >new.tex
    alone 3 run new.tex --suite suite.json "${adapter[@]}"
    expect_in out 'cannot tell whether it is still outside the precondition'
}

test_a_branch_with_the_guard_of_another_needs_a_case_that_allows_it() {
    printf '%s\n' '\begin{schema}{Pay} n? : \nat \\ r! : \nat \where r! = n? \end{schema}' >pay.tex
    ttf 0 gen pay.tex --strategy dnf -o suite.json
    replying '{outputs: {r: .inputs.n}}'
    sed 's/r! = n?/& \\lor r! = n? - 70000/' pay.tex >large.tex
    alone 3 run large.tex --suite suite.json "${adapter[@]}"
    expect_in out 'no case for its branch r! = n? - 70000'
    sed 's/r! = n?/& \\lor r! = n? + 1 \\lor r! = -1 - n?/' pay.tex >any.tex
    ttf 0 run any.tex --suite suite.json "${adapter[@]}"
}

test_a_negative_case_whose_results_run_out_needs_no_solver() {
    cat >seat.tex <<'END'
\begin{zed} [SEAT] \end{zed}
\begin{schema}{Hall} queue : \iseq SEAT \end{schema}
\begin{schema}{Book} \Delta Hall \\ s! : SEAT \where s! \notin \ran queue \\ queue' = queue \cat \langle s! \rangle \end{schema}
END
    ttf 0 gen seat.tex --strategy dnf --negative -o suite.json
    replying '{error: "sold out"}'
    alone 0 run seat.tex --suite suite.json --only Book_NEG_1 "${adapter[@]}"
}

test_a_negative_case_that_is_no_longer_valid_is_stale() {
    printf '%s\n' '\begin{zed} top == 10 \end{zed}' \
        '\begin{schema}{Put} n? : \{ 1, 15 \} \\ r! : \nat \where n? < top \\ r! = 0 \end{schema}' >put.tex
    ttf 0 gen put.tex --strategy dnf --negative -o suite.json
    replying '{error: "too large"}'
    alone 0 run put.tex --suite suite.json --only Put_NEG_1 "${adapter[@]}"
    for change in 's/1, 15/1, 16/' 's/== 10/== 20/'; do
        sed "$change" put.tex >new.tex
        alone 1 run new.tex --suite suite.json --only Put_NEG_1 "${adapter[@]}"
        expect_in out '1 stale'
    done
}

test_a_null_result_is_one_that_is_left_out() {
    printf '%s\n' '\begin{schema}{Get} n? : \nat \\ r!, spare! : \nat \where r! = n? \end{schema}' >get.tex
    replying '{outputs: {r: .inputs.n, spare: null}}'
    ttf 0 run get.tex --strategy dnf "${adapter[@]}"
    replying '{outputs: {r: null, spare: 1}}'
    ttf 1 run get.tex --strategy dnf "${adapter[@]}"
    expect_in out 'lacks outputs.r'
}

run_tests
