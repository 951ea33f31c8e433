#!/usr/bin/env bash
# --time-limit and signals in each phase. Every input would take hours, and a limit on CPU time ends a run that goes on.
source tests/cli/harness.sh

ulimit -t 30

# Twice is quick, and Tower composes 2^40 steps.
write_tower() {
    {
        printf '%s\n' '\begin{schema}{Tank} level : \nat \end{schema}' \
            "\\begin{schema}{Fill0} \\Delta Tank \\where level' = level + 3 \\end{schema}"
        for i in {1..40}; do
            printf '\\begin{zed} Fill%d \\defs Fill%d \\semi Fill%d \\end{zed}\n' "$i" $((i - 1)) $((i - 1))
        done
        printf '%s\n' '\begin{zed} Twice \defs Fill0 \semi Fill0 \end{zed}' \
            '\begin{zed} Tower \defs Fill40 \semi Fill0 \end{zed}' \
            "\\begin{theorem}{Rises} \\vdash? \\forall Tower @ level' > level \\end{theorem}"
    } >tower.tex
}

readonly CAUSE="the run's time limit came first"

test_gen_lists_an_operation_that_was_never_flattened() {
    write_tower
    ttf 3 gen tower.tex --op 'Twice|Tower' --time-limit 1 -o suite.json
    cp suite.json out
    expect_json '.cut_short' '"time-limit"'
    expect_json '[leaves | select(.operation == "Tower") | .status, .reason]' "[\"unknown\",\"$CAUSE\"]"
    expect_json '.summary.operations' 2
    for format in xml html latex dot dirtree; do
        ttf 3 gen tower.tex --op Tower --time-limit 0.1 --format "$format"
        expect_in out Tower
    done
}

test_solve_and_prove_leave_it_unknown() {
    write_tower
    ttf 3 solve tower.tex --schema Tower --time-limit 0.3 --format json
    expect_json '[leaves | .name, .status]' '["Tower","unknown"]'
    ttf 3 prove tower.tex --time-limit 0.3 --format json
    expect_json '[.conjectures[] | .name, .reason]' "[\"Rises\",\"$CAUSE\"]"
    ttf 3 prove tower.tex --relation 'Tower() = Tower()' --time-limit 0.3
}

test_diff_calls_nothing_equivalent() {
    write_tower
    sed 's/+ 3/+ 4/' tower.tex >new.tex
    ttf 3 diff tower.tex new.tex --op Tower --time-limit 0.3 --format json
    expect_json '[.operations[].reason]' "[\"$CAUSE\"]"
}

test_cover_never_reads_as_complete() {
    write_tower
    ttf 0 gen tower.tex --op Twice -o suite.json
    ttf 3 cover tower.tex --suite suite.json --op Tower --criterion decision,mcdc --time-limit 0.3 --format json
    expect_json '[.labels[] | .criterion, .status]' '["decision","unknown","mcdc","unknown"]'
}

test_run_passes_no_case_that_it_could_not_judge() {
    write_tower
    sed 's/Tower \\defs Fill40/Tower \\defs Fill0/' tower.tex >low.tex
    ttf 0 gen low.tex --op Tower --strategy dnf -o suite.json
    ttf 3 run tower.tex --suite suite.json --time-limit 0.3 --junit results.xml -- cat
    expect_in out "$CAUSE"
    expect_in results.xml '<skipped'
}

test_labels_are_abandoned() {
    {
        printf '%s\n' '\begin{schema}{Sieve} in?, out! : \num \where out! = in?'
        for i in {1..20000}; do printf '\\\\ in? \\neq %d\n' $((7 * i)); done
        printf '%s\n' '\end{schema}'
    } >sieve.tex
    ttf 3 gen sieve.tex --strategy mcdc --time-limit 2 -j 2
}

test_each_goes_on_with_the_next_specification() {
    mkdir specs
    write_tower
    mv tower.tex specs/a.tex
    printf '%s\n' '\begin{schema}{Copy} in?, out! : \nat \where out! = in? \end{schema}' >specs/b.tex
    ttf 3 gen --each specs --strategy dnf --solver enum --time-limit 2 -o results
    expect_in out '1 of 2 ok'
}

test_reading_that_blocks_is_ended() {
    mkfifo silent.tex
    exec 3<>silent.tex
    ttf 3 check silent.tex --time-limit 0.2
    expect_in err "$CAUSE, so the command was not finished"
    echo old >suite.json
    ttf 3 gen silent.tex --time-limit 0.2 -o suite.json
    expect_equal "$(cat suite.json)" old
    expect_equal "$(find . -name '.ttf-*')" ''
}

test_writing_that_blocks_is_ended() {
    mkfifo unread
    exec 3<>unread
    head -c 60000 /dev/zero >&3
    local status=0
    "$TTF" gen "$ROOT/casestudies/savings.tex" --format html --solver enum --time-limit 2 >&3 2>err || status=$?
    expect_equal "$status" 3
    expect_in err 'so the command was not finished'
}

test_a_signal_stops_flattening_at_the_prompt() {
    write_tower
    mkfifo commands
    "$TTF" <commands >out 2>err &
    local id=$! status=0
    exec 3>commands
    printf 'loadspec tower.tex\nselop Twice\nselop Tower\n' >&3
    wait_for grep -q 'Twice: 1 DNF class' out
    kill -TERM "$id"
    wait "$id" || status=$?
    expect_equal "$status" 3
}

test_a_signal_stops_flattening() {
    write_tower
    mkfifo piped.tex
    "$TTF" gen piped.tex --op Tower --allow-unknown >out 2>err &
    local id=$! status=0
    cat tower.tex >piped.tex
    kill -TERM "$id"
    wait "$id" || status=$?
    expect_equal "$status" 3
    expect_in out 'the run was interrupted'
}

test_the_prompt_goes_on_after_a_command_was_abandoned() {
    write_tower
    printf '%s\n' 'loadspec tower.tex' 'selop Twice' 'selop Tower' 'suggest Tower' 'showsch Tower' \
        'eval \exists Tower @ true' genalltca showselops 'export suite.json' >commands
    ttf 3 --solver enum --time-limit 1 <commands
    expect_in err "$CAUSE, so nothing was changed"
    expect_in err "$CAUSE, so the command was not finished"
    expect_in out "unknown: $CAUSE"
    cp suite.json out
    expect_json '[cases | .after.level.value - .state.level.value]' '[6]'
    expect_json '.summary.operations' 1
}

test_fastest_forgets_a_half_made_tree() {
    write_tower
    printf '%s\n' '\begin{zed} Guarded \defs Tower \land Tank \end{zed}' >>tower.tex
    printf '%s\n' 'loadspec tower.tex' 'selop Guarded' genalltt showtt >commands
    ttf 3 --fastest --time-limit 1 <commands
    expect_in out 'the specification must be loaded again'
    expect_in out 'There is no specification loaded.'
}

run_tests
