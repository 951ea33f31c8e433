#!/usr/bin/env bash
# --each: many specifications in one command.
source tests/cli/harness.sh

folder_with_a_bad_file() {
    mkdir -p specs/more
    printf '%s\n' '\begin{zed} x == y \end{zed}' >specs/bad.tex
    cp "$SPECS/gate.tex" specs/gate.tex
    cp "$SPECS/switches.tex" 'specs/more/two words.zed'
    cp specs/bad.tex specs/.hidden.tex
    cp specs/bad.tex specs/notes.md
}

test_it_goes_on_past_a_bad_file_and_ends_with_a_table() {
    folder_with_a_bad_file
    ttf 2 gen --each specs/ -o results/ --strategy dnf
    expect_in err 'specs/bad.tex:1:18: error'
    diff - out <<'END' || fail "the table differs"
Specification             Operations  Cases  Infeasible  Unknown  Result
specs/bad.tex                      -      -           -        -  error
specs/gate.tex                     1      2           0        0  ok
specs/more/two words.zed           1     15           1        0  ok
Total                              2     17           1        0  2 of 3 ok
END
    expect_equal "$(find results -type f | sort | paste -sd ,)" 'results/gate.txt,results/more/two words.txt'
}

test_each_result_is_that_of_a_single_run() {
    cp "$SPECS/gate.tex" gate.tex
    cp "$SPECS/gate.tex" gate.zed
    ttf 0 gen --each gate.tex gate.zed -o results --format json
    ttf 0 gen gate.zed --format json
    cmp out results/gate.zed.json || fail "the result differs"
}

test_a_finding_outweighs_success() {
    ttf 1 gen --each "$SPECS/faults.tex" "$SPECS/gate.tex" --strategy dnf
    expect_in out "==> $SPECS/gate.tex <=="
    expect_in out 'Pay_DNF_2'
    expect_in out '1 of 2 ok'
}

test_an_error_in_an_option_names_its_specification() {
    ttf 2 gen --each "$SPECS/counter.tex" "$SPECS/gate.tex" --op Pay -o results
    expect_in err "that was for $SPECS/counter.tex"
    expect_in out '1 of 2 ok'
}

test_other_commands_take_it_too() {
    folder_with_a_bad_file
    ttf 2 check --each specs
    expect_in out '2 of 3 ok'
    ttf 0 solve --each "$SPECS/values.tex" -o results
    expect_equal "$(tail -n 1 out | tr -s ' ')" 'Total 3 2 1 0 1 of 1 ok'
    ttf 1 prove --each "$SPECS/conjectures.tex" -o results
    expect_in out 'Proved  Refuted'
}

test_shards_take_whole_specifications() {
    folder_with_a_bad_file
    ttf 0 gen --each specs --shard 2/2 -o results
    expect_equal "$(ls results)" gate.txt
    expect_not_in results/gate.txt shard
}

test_results_in_the_searched_folder_are_not_read_next_time() {
    cp "$SPECS/gate.tex" .
    ttf 0 gen --each . -o results --format latex
    ttf 0 gen --each . -o results --format latex
    expect_in out '1 of 1 ok'
}

test_what_cannot_work_is_refused_at_the_start() {
    mkdir a b empty
    cp "$SPECS/gate.tex" a
    cp "$SPECS/gate.tex" b
    ttf 2 gen --each a b -o results
    expect_in err 'would both go to results/'
    ttf 2 gen --each a -o a --format latex
    expect_in err 'would overwrite an input'
    ttf 2 gen --each empty
    expect_in err 'there is no specification in empty'
    ttf 2 gen --each a --format json
    expect_in err 'needs -o FOLDER'
    ttf 2 gen --each a -o b/gate.tex
    expect_in err 'cannot make the folder'
}

run_tests
